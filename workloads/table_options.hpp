#pragma once

/// What the workloads that read tables share: their options, and what they say of a table.

#include <string>
#include <vector>

#include "io/table.hpp"
#include "workload/options.hpp"
#include "workload/workload.hpp"

namespace penta {

/// Adds `--columns`, `--skip-rows`, `--decimal` and `--drop-invalid`, which need `file_option`.
inline std::vector<Option> with_table_options(std::vector<Option> options,
                                              const std::string& file_option) {
  options.push_back({.name = "columns",
                     .kind = OptionKind::text,
                     .help = "The columns to read, in order, by name or by number from 1: A,B",
                     .needs = {file_option}});
  options.push_back({.name = "skip-rows",
                     .kind = OptionKind::integer,
                     .help = "Lines to pass over at the top of the file",
                     .fallback = "0",
                     .min = 0,
                     .needs = {file_option}});
  options.push_back({.name = "decimal",
                     .kind = OptionKind::choice,
                     .help = "The decimal mark, for a file that leaves it in doubt",
                     .choices = {"point", "comma"},
                     .needs = {file_option}});
  options.push_back({.name = "drop-invalid",
                     .kind = OptionKind::flag,
                     .help = "Leave out rows with a missing, unreadable or non-finite value",
                     .needs = {file_option}});
  return options;
}

inline io::TableOptions table_options(const Arguments& arguments) {
  io::TableOptions options;
  if (arguments.given("columns")) options.columns = io::split_names(arguments.text("columns"));
  options.skip_rows = arguments.integer("skip-rows");
  options.drop_invalid = arguments.given("drop-invalid");
  if (arguments.given("decimal")) {
    options.decimal =
        arguments.text("decimal") == "comma" ? io::Decimal::comma : io::Decimal::point;
  }
  return options;
}

/// Says, under `label`, what was read, and warns of rows that were dropped. Call it while the
/// table still has its columns.
inline void remark_on_table(const io::Table& table, const std::string& label, Remarks& remarks) {
  remarks.lines.emplace_back(label, table.summary());
  remarks.warnings.insert(remarks.warnings.end(), table.warnings.begin(), table.warnings.end());
  if (table.dropped > 0) {
    remarks.warnings.push_back("dropped " + std::to_string(table.dropped) + " invalid " +
                               (table.dropped == 1 ? "row" : "rows") + " of " + table.source);
  }
}

}  // namespace penta
