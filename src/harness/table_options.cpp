#include "harness/table_options.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <penta/error.hpp>

#include "io/dates.hpp"
#include "io/wording.hpp"

namespace penta {

std::vector<Option> with_table_options(std::vector<Option> options, const std::string& file_option,
                                       const std::string& prefix) {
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

io::TableOptions table_options(const Arguments& arguments, const std::string& prefix) {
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

std::string with_option_prefix(std::string message, const std::string& prefix) {
  for (const Option& option : with_table_options({}, "")) {
    const std::string flag = " --" + option.name;
    for (auto at = message.find(flag); at != std::string::npos; at = message.find(flag, at + 1)) {
      message.insert(at + flag.size() - option.name.size(), prefix);
    }
  }
  return message;
}

void remark_on_table(const io::Table& table, const std::string& label, Remarks& remarks) {
  remarks.lines.emplace_back(label, table.summary());
  remarks.warnings.insert(remarks.warnings.end(), table.warnings.begin(), table.warnings.end());
  if (const auto invalid = table.dropped - table.missing; invalid > 0) {
    remarks.warnings.push_back("dropped " + io::counted(invalid, "invalid row") + " of " +
                               table.source);
  }
}

std::vector<double> parse_coordinates(const std::string& text, const std::string& option) {
  const auto refuse_other_date = [&](const std::string& cell) {
    if (const auto problem = io::date_problem(cell)) {
      throw InputError(fmt::format("--{} '{}' {}", option, io::escaped(cell), *problem));
    }
  };
  if (text.find_first_of("0123456789") > 2) refuse_other_date(text);  // Jan 5, 2024
  std::vector<std::string> parts = io::split_names(text);
  bool has_date = false;
  for (std::string& part : parts) {
    refuse_other_date(part);
    if (const auto years = io::read_date(part)) {
      part = fmt::to_string(*years);
      has_date = true;
    }
  }
  return parse_number_list(has_date ? fmt::to_string(fmt::join(parts, ",")) : text, option);
}

}  // namespace penta
