#pragma once

/// What the workloads that read tables share: their options, and what they say of a table.

#include <string>
#include <vector>

#include "harness/options.hpp"
#include "harness/workload.hpp"
#include "io/table.hpp"
#include "io/wording.hpp"

namespace penta {

/// Adds the options of docs/files.md, such as `--columns`, which need `file_option`.
/// Those of a second table have a `prefix`, as in `--query-columns`.
inline std::vector<Option> with_table_options(std::vector<Option> options,
                                              const std::string& file_option,
                                              const std::string& prefix = {}) {
  const std::string scope = prefix.empty() ? "" : "(--" + file_option + ") ";
  options.push_back(
      {.name = prefix + "columns",
       .kind = OptionKind::text,
       .help = scope + "The columns to read, in order, by name or by number from 1: A,B",
       .needs = {file_option}});
  options.push_back({.name = prefix + "skip-rows",
                     .kind = OptionKind::integer,
                     .help = scope + "Lines to pass over at the top of the file",
                     .default_value = "0",
                     .min = 0,
                     .needs = {file_option}});
  options.push_back({.name = prefix + "decimal",
                     .kind = OptionKind::choice,
                     .help = scope + "The decimal mark, for a file that leaves it in doubt",
                     .choices = {"point", "comma"},
                     .needs = {file_option}});
  options.push_back(
      {.name = prefix + "drop-invalid",
       .kind = OptionKind::flag,
       .help = scope + "Leave out rows with a missing, unreadable or non-finite value",
       .needs = {file_option}});
  options.push_back(
      {.name = prefix + "missing",
       .kind = OptionKind::text,
       .help = scope + "Leave out rows that hold this code for no value, such as -9999",
       .repeatable = true,
       .needs = {file_option}});
  options.push_back({.name = prefix + "no-comments",
                     .kind = OptionKind::flag,
                     .help = scope + "Read #, % and // as text, not as the start of a comment",
                     .needs = {file_option}});
  return options;
}

inline io::TableOptions table_options(const Arguments& arguments, const std::string& prefix = {}) {
  io::TableOptions options;
  if (arguments.given(prefix + "columns")) {
    options.columns = io::split_names(arguments.text(prefix + "columns"));
  }
  options.skip_rows = arguments.integer(prefix + "skip-rows");
  options.drop_invalid = arguments.given(prefix + "drop-invalid");
  options.comments = !arguments.given(prefix + "no-comments");
  if (arguments.given(prefix + "missing")) options.missing = arguments.texts(prefix + "missing");
  if (arguments.given(prefix + "decimal")) {
    options.decimal =
        arguments.text(prefix + "decimal") == "comma" ? io::Decimal::comma : io::Decimal::point;
  }
  return options;
}

/// Makes a message of the table reader name the options that have `prefix`.
inline std::string with_option_prefix(std::string message, const std::string& prefix) {
  for (const Option& option : with_table_options({}, "")) {
    const std::string flag = " --" + option.name;
    for (auto at = message.find(flag); at != std::string::npos; at = message.find(flag, at + 1)) {
      message.insert(at + flag.size() - option.name.size(), prefix);
    }
  }
  return message;
}

/// Says, under `label`, what was read, and warns of rows that were dropped. Call it while the
/// table still has its columns.
inline void remark_on_table(const io::Table& table, const std::string& label, Remarks& remarks) {
  remarks.lines.emplace_back(label, table.summary());
  remarks.warnings.insert(remarks.warnings.end(), table.warnings.begin(), table.warnings.end());
  if (const auto invalid = table.dropped - table.missing; invalid > 0) {
    remarks.warnings.push_back("dropped " + io::counted(invalid, "invalid row") + " of " +
                               table.source);
  }
}

}  // namespace penta
