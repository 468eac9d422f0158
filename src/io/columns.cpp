#include "io/columns.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>

#include <penta/error.hpp>

#include "core/text.hpp"
#include "io/wording.hpp"

namespace penta::io {
namespace {

using ColumnList = std::vector<std::size_t>;

/// "3 columns (id, x, y)".
std::string columns_on_offer(const Outline& outline) {
  constexpr std::size_t most_shown = 12;
  std::string text = counted(static_cast<std::int64_t>(outline.width), "column");
  if (!outline.named) return text;
  Names shown;
  for (const std::string& name : outline.headers.front()) {
    if (shown.size() < most_shown) shown.push_back(name.empty() ? "unnamed" : printable(name));
  }
  return fmt::format("{} ({}{})", text, fmt::join(shown, ", "),
                     outline.width > most_shown ? ", ..." : "");
}

/// "2 columns (x and y)", as a workload wants them.
std::string columns_wanted(const TableShape& shape, std::size_t found) {
  const bool too_few = found < shape.min_columns;
  const auto bound = static_cast<std::int64_t>(too_few ? shape.min_columns : shape.max_columns);
  const char* side = too_few ? "at least " : "at most ";
  return fmt::format("{}{}{}", shape.min_columns == shape.max_columns ? "" : side,
                     counted(bound, "column"),
                     shape.meaning.empty() ? "" : " (" + shape.meaning + ")");
}

std::size_t find_column(const Outline& outline, const std::string& word) {
  if (word.empty()) throw InputError("--columns has an empty entry");
  if (const auto column = column_by_number(word, outline.width)) return *column;
  for (const Names& header : outline.headers) {
    const ColumnList found = columns_named(header, word);
    if (found.size() == 1) return found.front();
    if (found.size() > 1) {
      throw InputError(fmt::format("{}: columns {} and {} are both named '{}'; give a number",
                                   outline.source, found[0] + 1, found[1] + 1, word));
    }
  }
  throw InputError(fmt::format("{} has no column '{}': it has {}, numbered from 1{}",
                               outline.source, word, columns_on_offer(outline),
                               outline.named ? "" : ", and no header that names them"));
}

ColumnList asked_columns(const Outline& outline, const TableShape& shape, const Names& asked) {
  if (asked.size() < shape.min_columns || asked.size() > shape.max_columns) {
    throw InputError(fmt::format("--columns names {}, but should name {}",
                                 counted(static_cast<std::int64_t>(asked.size()), "column"),
                                 columns_wanted(shape, asked.size())));
  }
  ColumnList columns;
  for (const std::string& word : asked) {
    const std::size_t column = find_column(outline, word);
    if (std::count(columns.begin(), columns.end(), column) > 0) {
      throw InputError(
          fmt::format("--columns names column {} of {} twice", column + 1, outline.source));
    }
    columns.push_back(column);
  }
  return columns;
}

ColumnList data_columns(const Outline& outline, const TableShape& shape, Table& table) {
  ColumnList columns;
  for (std::size_t column = 0; column < outline.width && columns.size() <= shape.max_columns;
       ++column) {
    const ColumnRole role = outline.roles.empty() ? ColumnRole::data : outline.roles[column];
    if (role == ColumnRole::data) columns.push_back(column);
    if (role == ColumnRole::row_label) {
      table.warnings.push_back(fmt::format("left out column {} of {}, which only labels the rows",
                                           column + 1, outline.source));
    }
    if (role == ColumnRole::unnamed) {
      throw InputError(fmt::format(
          "{} has {}, and column {} may be data or only an index; choose with --columns",
          outline.source, columns_on_offer(outline), column + 1));
    }
  }
  if (columns.size() >= shape.min_columns && columns.size() <= shape.max_columns) return columns;

  const bool too_many = columns.size() > shape.max_columns;
  const bool some_left_out = !too_many && columns.size() < outline.width;
  throw InputError(
      fmt::format("{} has {}{}, but should have {}{}{}", outline.source, columns_on_offer(outline),
                  some_left_out ? fmt::format(", {} of them data", columns.size()) : "",
                  columns_wanted(shape, columns.size()),
                  too_many || some_left_out ? "; choose with --columns" : "",
                  too_many && outline.commas_in_doubt
                      ? ", or give --decimal comma if its commas are decimal marks"
                      : ""));
}

/// Columns named y, x or z, x, y are meant by their names, not by their places.
void order_axes(const Outline& outline, ColumnList& columns, Table& table) {
  const Names axes{"x", "y", "z"};
  if (outline.headers.empty() || columns.size() > axes.size()) return;
  ColumnList ordered;
  for (std::size_t axis = 0; axis < columns.size(); ++axis) {
    const auto found = std::find_if(columns.begin(), columns.end(), [&](std::size_t column) {
      return same_name(outline.headers.front()[column], axes[axis]);
    });
    if (found == columns.end()) return;
    ordered.push_back(*found);
  }
  if (ordered == columns) return;
  columns = ordered;
  table.warnings.push_back(
      fmt::format("took the columns of {} by their names, as {}; --columns sets another order",
                  outline.source, fmt::join(axes.begin(), axes.begin() + columns.size(), ", ")));
}

}  // namespace

std::optional<std::size_t> column_by_number(std::string_view word, std::size_t width) {
  std::size_t number = 0;
  const char* end = word.data() + word.size();
  if (std::from_chars(word.data(), end, number).ptr != end || number < 1 || number > width) {
    return std::nullopt;
  }
  return number - 1;
}

bool same_name(std::string_view a, std::string_view b) {
  const auto bare = [](std::string_view name) {
    std::string letters = lower_case(name);
    std::erase_if(letters, [](char c) { return c == ' ' || c == '_' || c == '\n' || c == '\r'; });
    return letters;
  };
  const auto without_unit = [](const std::string& name) {
    const bool has_unit = name.ends_with(')') || name.ends_with(']');
    return has_unit ? name.substr(0, name.find_first_of("([", 1)) : name;
  };
  const std::string first = bare(a);
  const std::string second = bare(b);
  return first == second || without_unit(first) == second || first == without_unit(second);
}

std::vector<std::size_t> columns_named(const Names& header, const std::string& name) {
  ColumnList exact;
  ColumnList similar;
  for (std::size_t column = 0; column < header.size(); ++column) {
    if (header[column] == name) exact.push_back(column);
    if (same_name(header[column], name)) similar.push_back(column);
  }
  return exact.empty() ? similar : exact;
}

std::vector<std::size_t> choose_columns(const Outline& outline, const TableShape& shape,
                                        const Names& asked, Table& table) {
  ColumnList columns =
      asked.empty() ? data_columns(outline, shape, table) : asked_columns(outline, shape, asked);
  if (asked.empty()) order_axes(outline, columns, table);
  for (const std::size_t column : columns) {
    const std::string name =
        outline.headers.empty() ? "" : escaped(outline.headers.front()[column]);
    table.names.push_back(outline.named ? name : "");
    table.likely_names.push_back(name);
  }
  return columns;
}

}  // namespace penta::io
