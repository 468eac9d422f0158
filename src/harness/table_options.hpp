#pragma once

/// What the workloads that read tables share: their options, and what they say of a table.

#include <string>
#include <vector>

#include "harness/options.hpp"
#include "harness/workload.hpp"
#include "io/table.hpp"

namespace penta {

/// Adds the options of docs/files.md, such as `--columns`, which need `file_option`.
/// Those of a second table have a `prefix`, as in `--query-columns`.
std::vector<Option> with_table_options(std::vector<Option> options, const std::string& file_option,
                                       const std::string& prefix = {});

io::TableOptions table_options(const Arguments& arguments, const std::string& prefix = {});

/// Makes a message of the table reader name the options that have `prefix`.
std::string with_option_prefix(std::string message, const std::string& prefix);

/// Says, under `label`, what was read, and warns of rows that were dropped. Call it while the
/// table still has its columns.
void remark_on_table(const io::Table& table, const std::string& label, Remarks& remarks);

/// Reads a point such as "0.5,2024-01-31": numbers, or dates as a table has them. Errors name
/// `option`.
std::vector<double> parse_coordinates(const std::string& text, const std::string& option);

}  // namespace penta
