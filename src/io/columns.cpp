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
std::string describe_columns(const FileColumns& file) {
  constexpr std::size_t most_shown = 12;
  std::string text = counted(static_cast<std::int64_t>(file.width), "column");
  if (!file.named) return text;
  Names shown;
  for (const std::string& name : file.headers.front()) {
    if (shown.size() < most_shown) shown.push_back(name.empty() ? "unnamed" : printable(name));
  }
  return fmt::format("{} ({}{})", text, fmt::join(shown, ", "),
                     file.width > most_shown ? ", ..." : "");
}

/// "2 columns (x and y)", as a workload wants them.
std::string describe_wanted(const TableShape& shape, std::size_t found) {
  const bool too_few = found < shape.min_columns;
  const auto bound = static_cast<std::int64_t>(too_few ? shape.min_columns : shape.max_columns);
  const char* side = too_few ? "at least " : "at most ";
  return fmt::format("{}{}{}", shape.min_columns == shape.max_columns ? "" : side,
                     counted(bound, "column"),
                     shape.meaning.empty() ? "" : " (" + shape.meaning + ")");
}

std::size_t find_column(const FileColumns& file, const std::string& word) {
  if (word.empty()) throw InputError("--columns has an empty entry");
  if (const auto column = column_by_number(word, file.width)) return *column;
  for (const Names& header : file.headers) {
    const ColumnList found = columns_named(header, word);
    if (found.size() == 1) return found.front();
    if (found.size() > 1) {
      throw InputError(fmt::format("{}: columns {} and {} are both named '{}'; give a number",
                                   file.source, found[0] + 1, found[1] + 1, word));
    }
  }
  throw InputError(fmt::format("{} has no column '{}': it has {}, numbered from 1{}", file.source,
                               word, describe_columns(file),
                               file.named ? "" : ", and no header that names them"));
}

ColumnList asked_columns(const FileColumns& file, const TableShape& shape, const Names& asked) {
  if (asked.size() < shape.min_columns || asked.size() > shape.max_columns) {
    throw InputError(fmt::format("--columns names {}, but should name {}",
                                 counted(static_cast<std::int64_t>(asked.size()), "column"),
                                 describe_wanted(shape, asked.size())));
  }
  ColumnList columns;
  for (const std::string& word : asked) {
    const std::size_t column = find_column(file, word);
    if (std::count(columns.begin(), columns.end(), column) > 0) {
      throw InputError(
          fmt::format("--columns names column {} of {} twice", column + 1, file.source));
    }
    columns.push_back(column);
  }
  return columns;
}

/// "columns 1 (site) and 4", or nothing. Empty columns without a name are not worth a word.
std::string columns_in_role(const FileColumns& file, ColumnRole role) {
  Names listed;
  for (std::size_t column = 0; column < file.roles.size(); ++column) {
    const std::string name = file.named ? printable(file.headers.front()[column]) : "";
    if (file.roles[column] != role || (role == ColumnRole::empty && name.empty())) continue;
    listed.push_back(std::to_string(column + 1) + (name.empty() ? "" : " (" + name + ")"));
  }
  if (listed.empty()) return {};
  return (listed.size() == 1 ? "column " : "columns ") + join_words(listed, "and");
}

/// The columns that hold numbers or dates, which must be as many as the workload wants.
ColumnList data_columns(const FileColumns& file, const TableShape& shape, Table& table) {
  ColumnList columns;
  for (std::size_t column = 0; column < file.width && columns.size() <= shape.max_columns;
       ++column) {
    if (file.role(column) == ColumnRole::data) columns.push_back(column);
  }
  if (file.role(0) == ColumnRole::unnamed) {
    throw InputError(
        fmt::format("{} has {}, and column 1 may be data or only an index; choose with --columns",
                    file.source, describe_columns(file)));
  }
  const bool has_index = file.role(0) == ColumnRole::row_label;
  if (has_index && file.is_date[0] && columns.size() < shape.min_columns) {
    columns.insert(columns.begin(), 0);  // a time series from pandas
  } else if (has_index) {
    table.warnings.push_back(
        fmt::format("left out column 1 of {}, which only labels the rows", file.source));
  }
  const std::string text = columns_in_role(file, ColumnRole::text);
  const std::string empty = columns_in_role(file, ColumnRole::empty);
  if (!text.empty()) {
    table.warnings.push_back(
        shape.keep_labels
            ? fmt::format("took the text in {} of {} as labels", text, file.source)
            : fmt::format("left out {} of {}, for holding only text", text, file.source));
  }
  if (!empty.empty()) {
    table.warnings.push_back(fmt::format("left out {} of {}, for being empty", empty, file.source));
  }
  if (columns.size() >= shape.min_columns && columns.size() <= shape.max_columns) return columns;

  std::string message = fmt::format("{} has {}, but should have {}", file.source,
                                    describe_columns(file), describe_wanted(shape, columns.size()));
  if (columns.size() > shape.max_columns) {
    message += "; choose with --columns";
    if (file.commas_in_doubt) message += "; give --decimal comma if its commas are decimal marks";
  } else if (!text.empty() || !empty.empty()) {
    message += "; there are no numbers in " + (text.empty() ? empty : text);
  } else if (has_index) {
    message += "; column 1 only labels the rows, unless --columns names it";
  }
  throw InputError(message);
}

/// Columns named y, x or z, x, y are meant by their names, not by their places.
void order_axes(const FileColumns& file, ColumnList& columns, Table& table) {
  const Names axes{"x", "y", "z"};
  if (file.headers.empty() || columns.size() > axes.size()) return;
  ColumnList ordered;
  for (std::size_t axis = 0; axis < columns.size(); ++axis) {
    const auto found = std::find_if(columns.begin(), columns.end(), [&](std::size_t column) {
      return same_name(file.headers.front()[column], axes[axis]);
    });
    if (found == columns.end()) return;
    ordered.push_back(*found);
  }
  if (ordered == columns) return;
  columns = ordered;
  table.warnings.push_back(
      fmt::format("took the columns of {} by their names, as {}; --columns sets another order",
                  file.source, fmt::join(axes.begin(), axes.begin() + columns.size(), ", ")));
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

void choose_columns(const FileColumns& file, const TableShape& shape, const Names& asked,
                    Table& table) {
  table.positions =
      asked.empty() ? data_columns(file, shape, table) : asked_columns(file, shape, asked);
  if (asked.empty() && shape.axes_by_name) order_axes(file, table.positions, table);
  for (const std::size_t column : table.positions) {
    const std::string name = file.headers.empty() ? "" : escaped(file.headers.front()[column]);
    table.names.push_back(file.named ? name : "");
    table.likely_names.push_back(name);
    table.is_date.push_back(!file.is_date.empty() && file.is_date[column]);
    table.rounding.push_back(0);
    if (column + 1 < file.width && file.role(column + 1) == ColumnRole::time) {
      table.warnings.push_back(fmt::format("took column {} of {} as the time of day of column {}",
                                           column + 2, file.source, column + 1));
    }
  }
}

}  // namespace penta::io
