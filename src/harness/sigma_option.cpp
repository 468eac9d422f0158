#include "harness/sigma_option.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <cstddef>
#include <optional>
#include <sstream>
#include <string_view>
#include <utility>

#include <penta/error.hpp>

#include "core/text.hpp"
#include "io/columns.hpp"

namespace penta {
namespace {

/// Among the table's columns. A number counts the file's.
std::size_t find_error_column(const io::Table& table, const std::string& word) {
  const std::vector<std::size_t> named = io::columns_named(table.likely_names, word);
  if (named.size() == 1) return named.front();
  if (const std::optional<std::size_t> position = io::column_by_number(word, io::column_limit)) {
    const auto found = std::ranges::find(table.positions, *position);
    if (found != table.positions.end()) return found - table.positions.begin();
  }
  throw InputError(fmt::format("--sigma {} must give one column of numbers, by name or number; {}",
                               word, table.summary()));
}

void remove_column(io::Table& table, std::size_t column) {
  const auto remove = [column](auto&... lists) { (lists.erase(lists.begin() + column), ...); };
  remove(table.columns, table.names, table.likely_names, table.positions, table.is_date,
         table.rounding);
}

/// With no column to spare, `--sigma` is no remedy: the column that was meant is missing, or text.
void warn_of_error_as_value(io::Table& table) {
  const std::string& name = table.likely_names.back();
  if (!names_an_error(name)) return;
  table.warnings.push_back(
      fmt::format("took '{}' in {} as the value, though it is named like a standard error; if that "
                  "is meant, name it in --columns",
                  name, table.source));
}

}  // namespace

Option sigma_option() {
  return {.name = "sigma",
          .help = "The column of --data, by name or number, that holds each value's standard error",
          .needs = {"data"}};
}

TableWithErrors read_with_errors(const Arguments& arguments, io::TableShape shape,
                                 io::TableOptions options) {
  if (!arguments.given("sigma")) {
    io::Table table = io::read_table(arguments.text("data"), shape, options);
    if (options.columns.empty() && std::cmp_equal(table.columns.size(), shape.min_columns)) {
      warn_of_error_as_value(table);
    }
    return {std::move(table)};
  }
  const std::string& word = arguments.text("sigma");
  const auto same = [&](const std::string& listed) { return io::same_name(listed, word); };
  const bool append = !options.columns.empty() && std::ranges::none_of(options.columns, same);
  if (append) options.columns.push_back(word);
  ++shape.min_columns;
  shape.max_columns = std::min(shape.max_columns + 1, io::column_limit);
  shape.meaning += ", and the standard error";

  TableWithErrors read{io::read_table(arguments.text("data"), shape, options)};
  io::Table& table = read.table;
  const std::size_t column = append ? table.columns.size() - 1 : find_error_column(table, word);
  read.errors.assign(table.columns[column].begin(), table.columns[column].end());
  read.error_name = table.likely_names[column];
  const auto negative = std::ranges::find_if(read.errors, [](double error) { return error < 0; });
  if (negative != read.errors.end()) {
    throw InputError(
        fmt::format("{0}: the standard error {1} is below zero; if it stands for a missing value, "
                    "give --missing {1}",
                    table.place_of(negative - read.errors.begin()), *negative));
  }
  remove_column(table, column);
  return read;
}

bool names_an_error(const std::string& name) {
  constexpr std::array<std::string_view, 15> known = {
      "sigma",  "σ",   "sd",    "std",    "stdev", "stddev", "se",         "sem",
      "stderr", "err", "error", "errors", "yerr",  "unc",    "uncertainty"};
  std::string spaced = lower_case(name);
  std::ranges::replace_if(
      spaced, [](unsigned char c) { return std::ispunct(c) != 0; }, ' ');
  std::istringstream words(spaced);
  for (std::string word; words >> word;) {
    if (std::ranges::count(known, word) > 0) return true;
  }
  return false;
}

}  // namespace penta
