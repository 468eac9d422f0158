#include "harness/input/observations.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <cstddef>
#include <iterator>
#include <sstream>

#include <penta/error.hpp>

#include "core/text.hpp"
#include "core/word_set.hpp"
#include "harness/table_options.hpp"
#include "io/wording.hpp"

namespace penta {
namespace {

using Columns = std::vector<std::size_t>;

/// Whether people give this name to standard errors, as with sd, y_err or "sigma (mm)".
bool names_an_error(const std::string& name) {
  static const WordSet known(
      "sigma σ sd std stdev stddev se sem errs errors dy ey unc uncert uncertainty variance ±");
  std::string spaced;
  for (const unsigned char letter : name) {
    if (std::isupper(letter) != 0 && !spaced.empty() &&
        std::islower(static_cast<unsigned char>(spaced.back())) != 0)
      spaced += ' ';
    spaced += std::ispunct(letter) != 0 ? ' ' : static_cast<char>(letter);
  }
  std::istringstream words(lower_case(spaced));
  return std::any_of(std::istream_iterator<std::string>(words), {}, [](const std::string& word) {
    return known.has(word) || word.ends_with("err") || word.ends_with("error");
  });
}

void refuse_errors_as_data(const io::FileColumns& file, const Columns& columns, std::size_t least) {
  // Of only two columns, the one named `error` is what was measured.
  if (file.width <= least) return;
  for (const std::size_t column : columns) {
    if (!names_an_error(file.name(column))) continue;
    throw InputError(fmt::format(
        "{}: column {} ('{}') is named like a standard error; {}if it is data, name it in "
        "--columns",
        file.source, column + 1, io::printable(file.name(column)),
        columns.size() > least ? fmt::format("if it is one, give --sigma {}; ", column + 1) : ""));
  }
}

/// Without an empty column, another would take its role.
void refuse_empty_columns(const io::FileColumns& file, const Columns& columns, bool any_width) {
  static const WordSet remarks(
      "remark remarks note notes comment comments flag flags memo description bemerkung");
  for (std::size_t column = 0; file.named && column < file.width; ++column) {
    const std::string name = io::bare_name(file.name(column));
    if (file.at(column).role != io::ColumnRole::empty || name.empty() || remarks.has(name))
      continue;
    if (!any_width && (columns.empty() || column > columns.back())) continue;
    throw InputError(fmt::format(
        "{}: column {} ('{}') has no values; to do without it, name the others in --columns",
        file.source, column + 1, io::printable(file.name(column))));
  }
}

/// Puts columns that are named x and y, or x, y and z, in that order. Returns whether they are.
bool order_axes(const io::FileColumns& file, Columns& columns) {
  constexpr std::array axes{"x", "y", "z"};
  if (columns.size() > axes.size()) return false;
  Columns ordered;
  for (std::size_t axis = 0; axis < columns.size(); ++axis) {
    const auto found = std::ranges::find_if(
        columns, [&](std::size_t column) { return io::same_name(file.name(column), axes[axis]); });
    if (found == columns.end()) return false;
    ordered.push_back(*found);
  }
  columns = ordered;
  return true;
}

/// The value is the last column, unless another is named as the value, or the last is a date or is
/// named as a coordinate.
void move_value_last(const io::FileColumns& file, Columns& columns) {
  static const WordSet values("value target response");
  static const WordSet places(
      "lon long lng longitude lat latitude east easting north northing year date x1 x2 x3 x4 x5 x6 "
      "x7 x8 x9");
  static const WordSet axes("t time x y");
  const auto name_of = [&](std::size_t column) { return io::bare_name(file.name(column)); };
  const auto is_value = [&](std::size_t column) { return values.has(name_of(column)); };
  const auto is_coordinate = [&](std::size_t column) {
    return !file.at(column).date_format.empty() || places.has(name_of(column));
  };
  auto value = std::ranges::find_if(columns, is_value);
  if (value == columns.end() || is_value(columns.back())) {
    const auto last_other = std::find_if_not(columns.rbegin(), columns.rend(), is_coordinate);
    value = last_other == columns.rend() ? columns.end() - 1 : std::prev(last_other.base());
  }
  std::rotate(value, value + 1, columns.end());

  // Below elev, x, y the value is first, and below dose, x, y it is last.
  const auto is_named = [&](const char* name) {
    return std::ranges::count(columns, name, name_of) > 0;
  };
  const auto other = std::ranges::find_if_not(columns, [&](std::size_t column) {
    return axes.has(name_of(column)) || is_coordinate(column);
  });
  const std::string last = name_of(columns.back());
  if (is_named("x") && is_named("y") && (last == "x" || last == "y") && other != columns.end()) {
    throw InputError(fmt::format(
        "{}: either '{}' or '{}' may be the value; give --columns, with the value last",
        file.source, io::printable(file.name(*other)), io::printable(file.name(columns.back()))));
  }
}

}  // namespace

ObservationTable read_observations(const Arguments& arguments, io::TableShape shape,
                                   const io::TableOptions& options, bool keep_gaps) {
  const bool has_errors = arguments.given("sigma");
  const std::size_t least = shape.min_columns;
  const bool any_width = shape.max_columns > least;
  if (has_errors) {
    ++shape.min_columns;
    shape.max_columns = std::min(shape.max_columns + 1, io::column_limit);
    shape.meaning += ", and the standard error";
  }
  ObservationTable read;
  bool reordered = false;
  shape.assign_roles = [&](const io::FileColumns& file, io::Selection& selection) {
    Columns& columns = selection.columns;
    const std::size_t errors = has_errors ? file.find(arguments.text("sigma")) : file.width;
    std::erase(columns, errors);
    if (options.columns.empty() && columns.size() >= least) {
      if (!has_errors) refuse_errors_as_data(file, columns, least);
      refuse_empty_columns(file, columns, any_width);
      if (!order_axes(file, columns)) move_value_last(file, columns);
      reordered = !std::ranges::is_sorted(columns);
    }
    if (keep_gaps && !columns.empty()) selection.required = columns.size() - 1;
    if (has_errors) columns.push_back(errors);
    for (const std::size_t column : columns) {
      io::Names& names = read.aliases.emplace_back();
      for (const io::Names& header : file.headers) names.push_back(io::escaped(header[column]));
    }
  };
  io::Table& table = read.table =
      read_checked_table(io::Input(arguments.text("data")), shape, options);
  if (!options.date_format.empty() && options.date_format != "none" &&
      std::ranges::count(table.is_date, true) == 0) {
    throw InputError(fmt::format("no column that is read from {} fits --date-format '{}'",
                                 table.source, io::escaped(options.date_format)));
  }
  if (reordered) {
    table.notes.push_back(fmt::format(
        "took column {} as the value, and the others by their names; --columns sets another order",
        table.positions[table.positions.size() - (has_errors ? 2 : 1)] + 1));
  }
  if (!has_errors) return read;

  read.errors.assign(table.columns.back().begin(), table.columns.back().end());
  const auto drop_last = [](auto&... lists) { (lists.pop_back(), ...); };
  drop_last(table.columns, table.names, table.positions, table.is_date, table.rounding);
  const auto negative = std::ranges::find_if(read.errors, [](double error) { return error < 0; });
  if (negative != read.errors.end()) {
    throw InputError(
        fmt::format("{0}: the standard error {1} is below zero; if it stands for a missing value, "
                    "give --missing {1}",
                    table.place_of(negative - read.errors.begin()), *negative));
  }
  return read;
}

}  // namespace penta
