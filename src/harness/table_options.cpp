#include "harness/table_options.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <iterator>
#include <utility>

#include <penta/error.hpp>

#include "harness/input/missing_codes.hpp"
#include "harness/input/summary_rows.hpp"
#include "io/dates.hpp"
#include "io/wording.hpp"

namespace penta {

namespace {

/// "data.csv: 52 rows of x, y, z".
std::string summary_of(const io::Table& table) {
  constexpr std::size_t most_names = 12;
  const io::Names& names = table.names;
  std::string text = fmt::format("{}: {} of ", table.source, io::counted(table.rows(), "row"));
  if (names.size() <= most_names && std::ranges::count(names, "") == 0) {
    io::Names shown;
    std::ranges::transform(names, std::back_inserter(shown), io::printable);
    text += fmt::to_string(fmt::join(shown, ", "));
  } else {
    text += io::counted(std::ssize(names), "column");
  }
  if (table.missing > 0)
    text += ", without " + io::counted(table.missing, "row") + " with a missing value";
  if (std::ranges::count(table.is_date, true) > 0)
    text += "; dates are read as 1970 plus years of 365.2425 days";
  return text;
}

}  // namespace

std::vector<Option> with_table_options(std::vector<Option> options, const std::string& file_option,
                                       const std::string& prefix) {
  std::vector<Option> added = {
      {.name = "columns",
       .help = "The columns to read, in order, by name or by number from 1: A,B"},
      {.name = "skip-rows",
       .kind = OptionKind::integer,
       .help = "Lines to pass over at the top of the file",
       .default_value = "0",
       .min = 0},
      flag_option("header", "The first row names the columns, even if with numbers",
                  {prefix + "no-header"}),
      flag_option("no-header", "No line names the columns"),
      {.name = "decimal",
       .kind = OptionKind::choice,
       .help = "The decimal mark, for a file that leaves it in doubt",
       .choices = {"point", "comma"}},
      {.name = "date-format",
       .help = "The form of the dates, such as %d/%m/%Y; excel for serial numbers, or none"},
      flag_option("drop-invalid",
                  "Leave out totals, and rows with a missing, unreadable or non-finite value"),
      {.name = "missing",
       .help = "A code for a missing value, such as -9999; none if no other number is one",
       .repeatable = true},
      flag_option("keep-totals", "Read rows that look like totals or means as data"),
      flag_option("comments", "Every line that starts with #, % or // is a comment",
                  {prefix + "no-comments"}),
      flag_option("no-comments", "Read #, % and // as text, not as the start of a comment")};
  for (Option& option : added) {
    option.name.insert(0, prefix);
    if (!prefix.empty()) option.help.insert(0, "(--" + file_option + ") ");
    option.needs = {file_option};
    options.push_back(std::move(option));
  }
  return options;
}

io::TableOptions table_options(const Arguments& arguments, const std::string& prefix) {
  io::TableOptions options;
  if (arguments.given(prefix + "columns")) {
    options.columns = io::split_names(arguments.text(prefix + "columns"));
  }
  options.skip_rows = arguments.integer(prefix + "skip-rows");
  options.drop_invalid = arguments.given(prefix + "drop-invalid");
  options.keep_totals = arguments.given(prefix + "keep-totals");
  for (const auto& [name, choice] :
       {std::pair{"comments", &options.comments}, {"header", &options.header}}) {
    if (arguments.given(prefix + name)) *choice = true;
    if (arguments.given(prefix + "no-" + name)) *choice = false;
  }
  if (arguments.given(prefix + "date-format"))
    options.date_format = arguments.text(prefix + "date-format");
  if (arguments.given(prefix + "missing")) options.missing = arguments.texts(prefix + "missing");
  if (arguments.given(prefix + "decimal")) {
    options.decimal =
        arguments.text(prefix + "decimal") == "comma" ? io::Decimal::comma : io::Decimal::point;
  }
  return options;
}

Option rounding_option(const std::string& file_option) {
  return {.name = "accept-rounding",
          .kind = OptionKind::flag,
          .help = "Go on although the precision cannot hold the digits of the input",
          .needs = {file_option}};
}

Option sigma_option() {
  return {.name = "sigma",
          .help = "The column of --data, by name or number, that holds each value's standard error",
          .needs = {"data"}};
}

io::Table read_checked_table(io::Input input, io::TableShape shape,
                             const io::TableOptions& options) {
  if (!options.keep_totals) shape.marks_row = may_name_statistic;
  io::Table table = io::read_table(std::move(input), shape, options);
  if (!options.keep_totals && table.is_text) check_summary_rows(table, options.drop_invalid);
  // `--missing none` says that no other number is a code for a missing value.
  if (std::ranges::count(options.missing, "none") > 0) return table;
  for (std::size_t k = 0; k < table.columns.size(); ++k) {
    if (table.is_date[k]) continue;
    refuse_missing_codes<double>(table.columns[k], table.precision, [&](std::int64_t index) {
      return fmt::format("{}, column {}", table.place_of(index / table.stride),
                         table.positions[k + index % table.stride] + 1);
    });
  }
  return table;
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
  remarks.lines.emplace_back(label, summary_of(table));
  for (const std::string& note : table.notes) remarks.lines.emplace_back("", note);
  if (const auto invalid = std::ssize(table.gaps) - table.missing; invalid > 0) {
    remarks.warnings.push_back("dropped " + io::counted(invalid, "invalid row") + " of " +
                               table.source);
  }
}

std::vector<double> parse_coordinates(const std::string& text, const std::string& option,
                                      const std::string& date_format) {
  const auto date_in = [&](const std::string& cell) {
    // Whether a plain number is a date depends on the data, so that is left to as_date().
    const bool plain =
        cell.find_first_not_of("0123456789") == std::string::npos || date_format == "excel";
    const std::optional<double> years = plain ? std::nullopt : io::read_date(cell, date_format);
    return years ? years : io::read_date(cell);
  };
  if (const auto years = date_in(text)) return {*years};  // Jan 5, 2024
  std::vector<std::string> parts = io::split_names(text);
  bool has_date = false;
  for (std::string& part : parts) {
    if (const auto years = date_in(part)) {
      part = fmt::to_string(*years);
      has_date = true;
    } else if (const auto problem = io::date_problem(part)) {
      throw InputError(fmt::format("--{} '{}' {}", option, io::escaped(part), *problem));
    }
  }
  return parse_number_list(has_date ? fmt::to_string(fmt::join(parts, ",")) : text, option);
}

double as_date(double number, const std::string& place, const std::string& date_format) {
  if (number >= 1000 && number < 10000) return number;
  const std::string text = fmt::to_string(number);
  for (const std::string& given : {date_format, std::string()}) {
    for (const std::string& format : io::date_formats(text, given)) {
      if (const auto years = io::read_date(text, format)) return *years;
    }
  }
  throw InputError(fmt::format(
      "{}: the data has dates there, but {} is neither a date nor a year; write it as 2024-01-31",
      place, text));
}

}  // namespace penta
