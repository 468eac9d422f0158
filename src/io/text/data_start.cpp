#include "io/text/data_start.hpp"

#include <fmt/format.h>

#include <array>
#include <bit>
#include <iterator>
#include <map>
#include <span>
#include <string_view>
#include <utility>

#include <penta/error.hpp>

#include "core/text.hpp"
#include "io/dates.hpp"
#include "io/text/number.hpp"
#include "io/wording.hpp"

namespace penta::io {
namespace {

/// A word for a missing value, a spreadsheet's error, or signs, brackets and currencies followed
/// by nothing or by a digit of any common script. Na is a name, that of sodium.
bool is_meant_as_value(std::string_view cell) {
  constexpr std::array absent{"na", "n/a", "n.a.", "<na>", "n.d.", "null", "none", "missing"};
  if (cell != "Na" && std::ranges::count(absent, lower_case(cell)) > 0) return true;
  if (cell.starts_with('#') && cell.size() > 2) return !is_comment(cell);
  constexpr std::string_view signs = "+-.,<>=~*?([{'\"$€£¥−–—±≈≤≥＋－．";
  constexpr std::string_view digits = "0123456789０１２３４５６７８９٠١٢٣٤٥٦٧٨٩۰۱۲۳۴۵۶۷۸۹";
  while (!cell.empty()) {
    const int bytes = std::countl_one(static_cast<unsigned char>(cell[0]));  // as UTF-8 says
    const std::string_view character = cell.substr(0, std::max(bytes, 1));
    if (bytes == 1 || std::ssize(character) < bytes) return false;
    if (signs.find(character) == std::string_view::npos) {
      return digits.find(character) != std::string_view::npos;
    }
    cell.remove_prefix(character.size());
  }
  return true;
}

char kind_of(std::string_view cell) {
  const Fault fault = read_number(cell).fault;
  if (fault != Fault::not_a_number) return fault == Fault::empty ? kind::empty : kind::number;
  if (read_date(cell)) return kind::date;
  return is_meant_as_value(cell) ? kind::bad_value : kind::word;
}

/// Nothing but separators, or a rule under a header. A lone - is a missing value instead.
bool is_decoration(std::string_view text) {
  return text.find_first_not_of("-=_+|,; \t") == std::string_view::npos &&
         (text.find("--") != std::string_view::npos ||
          text.find_first_of("-+") == std::string_view::npos);
}

[[noreturn]] void refuse_without_values(const Preview& preview,
                                        const std::vector<PreviewRow>& rows) {
  const std::string advice =
      preview.rows_in_comments ? "; --no-comments reads lines that start with #, % or //" : "";
  if (rows.empty()) {
    throw InputError(preview.source + " is empty, apart from blank rows and comments" + advice);
  }
  for (const PreviewRow& row : rows) {
    const std::size_t column = row.pattern.find(kind::bad_value);
    if (column == std::string::npos) continue;
    const std::string_view cell = row.cells[column].text;
    throw InputError(fmt::format(
        "{}, line {}, column {}: '{}' {}", preview.source, row.line->start.line, column + 1,
        printable(cell), date_problem(cell).value_or("is not a number, and no line has one")));
  }
  const PreviewLine& last = *rows.back().line;
  const auto problem = date_problem(last.text);
  throw InputError(fmt::format("{} has no rows of numbers; line {} is '{}'{}", preview.source,
                               last.start.line, printable(last.text),
                               problem ? ", which " + *problem : advice));
}

/// Whether a line right above the data is a row of it, and not a header or a title.
bool holds_values(const PreviewRow& row, const std::string& usual, bool below_header) {
  if (const std::size_t numbers = row.count(kind::number); numbers > 0) {
    const std::size_t size = row.pattern.size();
    const bool sentence = row.pattern.front() == kind::word && size != usual.size() &&
                          2 * numbers < size + (size > usual.size() ? 1 : 0);
    return below_header || !sentence;
  }
  bool has_value = false;
  bool has_word = false;
  for (std::size_t column = 0; column < usual.size(); ++column) {
    if (usual[column] != kind::number && usual[column] != kind::date) continue;
    if (row.kind_at(column) == kind::date && usual[column] == kind::date) return true;
    has_word = has_word || row.kind_at(column) == kind::word;
    has_value = has_value || row.kind_at(column) != kind::empty;
  }
  return has_value && !has_word;
}

}  // namespace

PreviewRow::PreviewRow(const PreviewLine& source, Dialect dialect) : line(&source) {
  has_comment = split_cells(source.text, dialect, cells);
  for (const Cell& cell : std::span(cells).first(filled_width(cells)))
    pattern += kind_of(cell.text);
  if (pattern.empty() && !is_empty_row(cells)) pattern = kind::bad_value;  // a lone ""
}

bool PreviewRow::counts_columns(std::size_t first) const {
  for (std::size_t column = first; column < pattern.size(); ++column) {
    if (cells[column].text != std::to_string(column - first)) return false;
  }
  return pattern.size() > first;
}

bool PreviewRow::has_any_name(const Names& names) const {
  return std::ranges::any_of(names, [&](const std::string& name) {
    return !name.empty() && !column_by_number(name, cells.size()) &&
           std::ranges::any_of(cells, [&](const Cell& cell) { return same_name(cell.text, name); });
  });
}

PreviewRows split_at_data(const Preview& preview, const Names& asked) {
  std::vector<PreviewRow> rows;
  std::map<std::string, std::size_t> values_with;
  for (const PreviewLine& line : preview.opening()) {
    PreviewRow row(line, preview.dialect);
    if (row.pattern.empty() || is_decoration(line.text)) continue;
    values_with[row.pattern] += 2 * row.count(kind::number) + row.count(kind::date);
    rows.push_back(std::move(row));
  }
  auto first = std::ranges::max_element(
      rows, {}, [&](const PreviewRow& row) { return values_with[row.pattern]; });
  if (rows.empty() || values_with[first->pattern] == 0) refuse_without_values(preview, rows);
  const std::string usual = first->pattern;

  first = std::find_if(rows.begin(), first, [](const PreviewRow& row) {
    return row.count(kind::number) + row.count(kind::empty) == row.pattern.size();
  });
  for (; first != rows.begin(); --first) {
    const bool below_header =
        first - 1 != rows.begin() && first[-2].pattern == std::string(usual.size(), kind::word);
    if (!holds_values(first[-1], usual, below_header)) break;
  }

  // A header made of numbers shows itself only by --columns, or by the corner that pandas leaves.
  if (first + 1 != rows.end()) {
    const auto is_named = [&](const PreviewRow& row) { return row.has_any_name(asked); };
    const bool from_pandas = first == rows.begin() && first->kind_at(0) == kind::empty &&
                             first[1].cells[0].text == "0" && first->counts_columns(1);
    if (from_pandas || std::find_if(rows.begin(), first + 1, is_named) == first) ++first;
  }
  return {{std::make_reverse_iterator(first), rows.rend()}, {first, rows.end()}, usual};
}

}  // namespace penta::io
