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

/// `--accept-rounding`, for a workload that refuses input whose digits its precision cannot hold.
Option rounding_option(const std::string& file_option);

/// `--sigma`, which read_observations() reads.
Option sigma_option();

/// io::read_table(), which then refuses summary rows and codes for missing values, unless the
/// options say what to do with them.
io::Table read_checked_table(io::Input input, io::TableShape shape,
                             const io::TableOptions& options);

/// Makes a message of the table reader name the options that have `prefix`.
std::string with_option_prefix(std::string message, const std::string& prefix);

/// Says, under `label`, what was read and what the reader decided, and warns of rows that were
/// dropped as invalid. Call it while the table still has its columns.
void remark_on_table(const io::Table& table, const std::string& label, Remarks& remarks);

/// Reads a point such as "0.5,2024-01-31": numbers, or dates that have one meaning or are in
/// `date_format`. Errors name `option`.
std::vector<double> parse_coordinates(const std::string& text, const std::string& option,
                                      const std::string& date_format = {});

/// A number given where the data has dates: a year such as 2024.5, or a date such as 20240131.
/// Throws InputError, naming `place`, for any other.
double as_date(double number, const std::string& place, const std::string& date_format = {});

}  // namespace penta
