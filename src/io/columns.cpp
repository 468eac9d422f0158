#include "io/columns.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include <penta/error.hpp>

#include "core/text.hpp"
#include "io/table.hpp"
#include "io/text/cells.hpp"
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

/// "columns 1 (site) and 4": those in this role that are not read, or nothing.
std::string columns_in_role(const FileColumns& file, const std::vector<bool>& read,
                            ColumnRole role) {
  constexpr std::size_t most_shown = 8;
  Names listed;
  for (std::size_t column = 0; column < file.columns.size(); ++column) {
    const std::string name = file.named ? printable(file.name(column)) : "";
    if (read[column] || file.at(column).role != role || (role == ColumnRole::empty && name.empty()))
      continue;
    listed.push_back(std::to_string(column + 1) + (name.empty() ? "" : " (" + name + ")"));
  }
  if (listed.size() > most_shown) return counted(std::ssize(listed), "column");
  if (listed.empty()) return {};
  return (listed.size() == 1 ? "column " : "columns ") + join_words(listed, "and");
}

/// The columns that hold numbers or dates.
ColumnList data_columns(const FileColumns& file, const TableShape& shape) {
  if (file.at(0).role == ColumnRole::unnamed) {
    throw InputError(
        fmt::format("{} has {}, and column 1 may be data or only an index; choose with --columns",
                    file.source, describe_columns(file)));
  }
  ColumnList columns;
  for (std::size_t k = 0; k < file.width && columns.size() <= shape.max_columns; ++k) {
    if (file.at(k).role == ColumnRole::data) columns.push_back(k);
  }
  // Where a column is lacking, it is the record number, or the index of a time series from pandas.
  for (std::size_t k = 0; k < file.columns.size() && columns.size() < shape.min_columns; ++k) {
    const FileColumn& column = file.columns[k];
    if (column.role == ColumnRole::identifier ||
        (column.role == ColumnRole::row_label && !column.date_format.empty())) {
      columns.insert(std::ranges::lower_bound(columns, k), k);
    }
  }
  return columns;
}

/// Says which columns are left out, and refuses too many or too few.
void account_for_columns(const FileColumns& file, const TableShape& shape, Table& table) {
  std::vector<bool> read(file.columns.size());
  for (std::size_t k = 0; k < table.positions.size() && !read.empty(); ++k)
    read[table.positions[k]] = true;
  for (const auto& [role, why] : {std::pair{ColumnRole::text, "text"},
                                  {ColumnRole::empty, "empty"},
                                  {ColumnRole::row_label, "an index"},
                                  {ColumnRole::identifier, "an identifier"}}) {
    const std::string listed = columns_in_role(file, read, role);
    if (!listed.empty()) table.notes.push_back(fmt::format("no data in {}: {}", listed, why));
  }
  const std::size_t count = table.positions.size();
  if (count >= shape.min_columns && count <= shape.max_columns) return;
  std::string message = fmt::format("{} has {}, but should have {}", file.source,
                                    describe_columns(file), describe_wanted(shape, count));
  if (count > shape.max_columns) {
    message += "; choose with --columns";
    if (file.commas_in_doubt) message += "; give --decimal comma if its commas are decimal marks";
  } else if (!table.notes.empty()) {
    message += fmt::format("; {}", fmt::join(table.notes, "; "));
  }
  throw InputError(message);
}

}  // namespace

std::size_t FileColumns::find(const std::string& word) const {
  if (word.empty()) throw InputError("--columns has an empty entry");
  if (const auto column = column_by_number(word, width)) return *column;
  for (const Names& header : headers) {
    const ColumnList found = columns_named(header, word);
    if (found.size() == 1) return found.front();
    if (found.size() > 1) {
      throw InputError(fmt::format("{}: columns {} and {} are both named '{}'; give a number",
                                   source, found[0] + 1, found[1] + 1, word));
    }
  }
  throw InputError(fmt::format("{} has no column '{}': it has {}, numbered from 1{}", source, word,
                               describe_columns(*this),
                               named ? "" : ", and no header that names them"));
}

Names split_names(const std::string& list) {
  std::vector<Cell> cells;
  split_cells(list, {.separator = ',', .comments = false}, cells);
  return texts_of(cells);
}

std::optional<std::size_t> column_by_number(std::string_view word, std::size_t width) {
  const std::size_t number = parse_exactly<std::size_t>(word).value_or(0);
  if (number < 1 || number > width) return std::nullopt;
  return number - 1;
}

std::string bare_name(std::string_view name, bool with_unit) {
  std::string letters = lower_case(name);
  std::erase_if(letters, [](char c) { return c == ' ' || c == '_' || c == '\n' || c == '\r'; });
  const bool has_unit = letters.ends_with(')') || letters.ends_with(']');
  return has_unit && !with_unit ? letters.substr(0, letters.find_first_of("([", 1)) : letters;
}

bool same_name(std::string_view a, std::string_view b) {
  const std::string first = bare_name(a, true);
  const std::string second = bare_name(b, true);
  return first == second || bare_name(a) == second || first == bare_name(b);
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

Selection choose_columns(const FileColumns& file, const TableShape& shape, const Names& asked,
                         Table& table) {
  Selection selection{asked.empty() ? data_columns(file, shape) : ColumnList()};
  for (const std::string& word : asked) {
    const std::size_t column = file.find(word);
    if (std::ranges::count(selection.columns, column) > 0) {
      throw InputError(
          fmt::format("--columns names column {} of {} twice", column + 1, file.source));
    }
    selection.columns.push_back(column);
  }
  for (std::size_t k = 0; k < file.columns.size() && shape.keep_labels; ++k) {
    const ColumnRole role = file.columns[k].role;
    const bool is_label =
        role == ColumnRole::text || role == ColumnRole::row_label || role == ColumnRole::identifier;
    if (is_label && std::ranges::count(selection.columns, k) == 0) selection.labels.push_back(k);
  }
  if (shape.assign_roles) shape.assign_roles(file, selection);
  table.positions = selection.columns;
  if (const std::size_t count = table.positions.size(); asked.empty()) {
    account_for_columns(file, shape, table);
  } else if (count < shape.min_columns || count > shape.max_columns) {
    throw InputError(fmt::format("--columns names {}, but should name {}",
                                 counted(std::ssize(asked), "column"),
                                 describe_wanted(shape, count)));
  }
  for (const std::size_t k : table.positions) {
    const FileColumn column = file.at(k);
    if (!column.ambiguity.empty())
      throw InputError(fmt::format("{}, column {}: {}", file.source, k + 1, column.ambiguity));
    table.names.push_back(file.named ? escaped(file.name(k)) : "");
    table.is_date.push_back(!column.date_format.empty());
    table.rounding.push_back(0);
    if (column.span > 1 || (table.is_date.back() && !column.date_format.starts_with("%Y-%m"))) {
      table.notes.push_back(
          fmt::format("dates of the form {} in {}", escaped(column.date_format),
                      column.span > 1 ? fmt::format("columns {} to {}", k + 1, k + column.span)
                                      : fmt::format("column {}", k + 1)));
    }
  }
  for (const std::size_t k : selection.labels) {
    table.labels.push_back(
        {file.name(k).empty() ? fmt::format("label{}", k + 1) : escaped(file.name(k))});
  }
  return selection;
}

}  // namespace penta::io
