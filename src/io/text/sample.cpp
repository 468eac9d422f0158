#include "io/text/sample.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <iterator>
#include <map>
#include <utility>

#include <penta/error.hpp>

#include "io/text/number.hpp"
#include "io/wording.hpp"

namespace penta::io {
namespace {

using SampleRows = std::vector<SampleRow>;

char look_of(std::string_view cell) {
  const Fault fault = read_number(cell).fault;
  if (fault == Fault::missing) return look::empty;
  if (fault != Fault::not_a_number) return look::number;
  constexpr std::array absent{"NA",   "N/A",  "n/a",  "n.a.",   "<NA>",
                              "null", "NULL", "None", "missing"};
  if (std::find(absent.begin(), absent.end(), cell) != absent.end()) return look::broken;
  if (cell.starts_with('#') && cell.size() > 2 && !is_comment(cell)) return look::broken;
  // Signs, brackets and currencies, followed by a digit or by nothing.
  const std::size_t core = cell.find_first_not_of("+-.,<>~*?([{'\"$\u20ac\u00a3\u2212");
  const bool numeric = core == std::string_view::npos || (cell[core] >= '0' && cell[core] <= '9');
  return numeric ? look::broken : look::word;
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
