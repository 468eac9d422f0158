#include "io/text/sample.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <iterator>
#include <map>
#include <utility>

#include <penta/error.hpp>

#include "core/text.hpp"
#include "io/text/number.hpp"
#include "io/wording.hpp"

namespace penta::io {
namespace {

using SampleRows = std::vector<SampleRow>;

/// A word that stands for a missing value. Na is a name, that of sodium.
bool means_absent(std::string_view cell) {
  constexpr std::array words{"na", "n/a", "n.a.", "<na>", "n.d.", "null", "none", "missing"};
  return cell != "Na" && std::find(words.begin(), words.end(), lower_case(cell)) != words.end();
}

/// Signs, brackets and currencies, followed by nothing, or by a digit of any common script.
bool starts_like_number(std::string_view cell) {
  constexpr std::array<std::string_view, 13> wide_signs{
      "\u20ac", "\u00a3", "\u00a5", "\u2212", "\u2013", "\u2014", "\u00b1",
      "\u2248", "\u2264", "\u2265", "\uff0b", "\uff0d", "\uff0e"};
  constexpr std::array<std::pair<std::string_view, std::string_view>, 4> digits{
      {{"0", "9"}, {"\uff10", "\uff19"}, {"\u0660", "\u0669"}, {"\u06f0", "\u06f9"}}};
  while (true) {
    cell.remove_prefix(std::min(cell.find_first_not_of("+-.,<>=~*?([{'\"$"), cell.size()));
    const auto* sign = std::find_if(wide_signs.begin(), wide_signs.end(),
                                    [&](std::string_view text) { return cell.starts_with(text); });
    if (sign == wide_signs.end()) break;
    cell.remove_prefix(sign->size());
  }
  return cell.empty() || std::any_of(digits.begin(), digits.end(), [&](const auto& range) {
           const std::string_view first = cell.substr(0, range.first.size());
           return first >= range.first && first <= range.second;
         });
}

char look_of(std::string_view cell) {
  const Fault fault = read_number(cell).fault;
  if (fault == Fault::missing) return look::empty;
  if (fault != Fault::not_a_number) return look::number;
  const bool spreadsheet_error = cell.starts_with('#') && cell.size() > 2 && !is_comment(cell);
  return spreadsheet_error || means_absent(cell) || starts_like_number(cell) ? look::broken
                                                                             : look::word;
}

std::size_t numbers_in(const std::string& looks) {
  return std::count(looks.begin(), looks.end(), look::number);
}

/// Nothing but separators, or a rule under a header. A lone - is a missing value instead.
bool is_decoration(std::string_view text) {
  return text.find_first_not_of("-=_+|,; \t") == std::string_view::npos &&
         (text.find("--") != std::string_view::npos ||
          text.find_first_of("-+") == std::string_view::npos);
}

SampleRows split_rows(const Head& head, char separator) {
  SampleRows rows;
  for (std::size_t index = 0; index < head.sample_size; ++index) {
    SampleRow row{.index = index};
    split_cells(head.lines[index].text, separator, row.cells);
    if (is_empty_row(row.cells) || is_decoration(head.lines[index].text)) continue;
    for (std::size_t column = 0; column < filled_width(row.cells); ++column) {
      row.looks += look_of(row.cells[column].text);
    }
    if (row.looks.empty()) row.looks = look::broken;  // a lone ""
    rows.push_back(std::move(row));
  }
  return rows;
}

/// The first of the rows whose looks account for the most numbers.
SampleRows::const_iterator first_typical_row(const SampleRows& rows) {
  std::map<std::string, std::size_t> numbers;
  for (const SampleRow& row : rows) numbers[row.looks] += numbers_in(row.looks);
  return std::max_element(rows.begin(), rows.end(), [&](const SampleRow& a, const SampleRow& b) {
    return numbers[a.looks] < numbers[b.looks];
  });
}

[[noreturn]] void refuse_without_numbers(const Head& head, const SampleRows& rows) {
  if (rows.empty()) throw InputError(head.source + " is empty, apart from separators");
  for (const SampleRow& row : rows) {
    const std::size_t column = row.looks.find(look::broken);
    if (column == std::string::npos) continue;
    throw InputError(fmt::format(
        "{}, line {}, column {}: '{}' is not a number, and no line has one", head.source,
        head.lines[row.index].number, column + 1, printable(row.cells[column].text)));
  }
  const HeadLine& last = head.lines[rows.back().index];
  throw InputError(fmt::format("{} has no rows of numbers; line {} is '{}'", head.source,
                               last.number, printable(last.text)));
}

/// Whether a line just above the data is a faulty row of it, and not a header or a title.
bool is_faulty_data(const SampleRow& row, const std::string& typical, bool below_header) {
  const std::size_t numbers = numbers_in(row.looks);
  if (numbers > 0) {
    const bool sentence = row.looks.front() == look::word && row.looks.size() != typical.size() &&
                          2 * numbers < row.looks.size() + (row.looks.size() > typical.size());
    return below_header || !sentence;
  }
  bool broken = false;
  for (std::size_t column = 0; column < typical.size(); ++column) {
    if (typical[column] != look::number) continue;
    if (row.look_at(column) == look::word) return false;
    broken = broken || row.look_at(column) == look::broken;
  }
  return broken;
}

bool holds_asked_name(const SampleRow& row, const Names& asked) {
  return std::any_of(asked.begin(), asked.end(), [&](const std::string& name) {
    return !name.empty() && !column_by_number(name, row.cells.size()) &&
           std::any_of(row.cells.begin(), row.cells.end(),
                       [&](const Cell& cell) { return same_name(cell.text, name); });
  });
}

}  // namespace

bool counts_columns(const SampleRow& row, std::size_t first) {
  for (std::size_t column = first; column < row.looks.size(); ++column) {
    if (row.cells[column].text != std::to_string(column - first)) return false;
  }
  return row.looks.size() > first;
}

Sample split_sample(const Head& head, char separator, const Names& asked) {
  const SampleRows rows = split_rows(head, separator);
  auto first = first_typical_row(rows);
  if (rows.empty() || numbers_in(first->looks) == 0) refuse_without_numbers(head, rows);
  const std::string& typical = first->looks;

  first = std::find_if(rows.begin(), first, [](const SampleRow& row) {
    return row.looks.find_first_of({look::word, look::broken}) == std::string::npos;
  });
  for (; first != rows.begin(); --first) {
    const auto row = std::prev(first);
    const bool below_header =
        row != rows.begin() && std::prev(row)->looks == std::string(typical.size(), look::word);
    if (!is_faulty_data(*row, typical, below_header)) break;
  }

  // A header made of numbers shows itself only by --columns, or by the corner that pandas leaves.
  if (std::next(first) != rows.end()) {
    const bool named_above = std::any_of(
        rows.begin(), first, [&](const SampleRow& row) { return holds_asked_name(row, asked); });
    const bool from_pandas = first == rows.begin() && first->look_at(0) == look::empty &&
                             std::next(first)->cells[0].text == "0" && counts_columns(*first, 1);
    if (from_pandas || (!named_above && holds_asked_name(*first, asked))) ++first;
  }
  return {.above = {std::make_reverse_iterator(first), rows.rend()},
          .data = {first, rows.end()},
          .typical = typical};
}

}  // namespace penta::io
