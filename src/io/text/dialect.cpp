#include "io/text/dialect.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <set>

#include "io/text/lines.hpp"

namespace penta::io {
namespace {

/// How well a separator explains the sample.
struct Trial {
  char separator = blanks;
  int with_numbers = 0;  ///< lines that it splits, leaving a number in some cell
  int only_numbers = 0;  ///< those with nothing else
};

/// A number that would not be better explained by another separator, as "1," or "5 200" would.
bool stands_as_number(const Cell& cell, char separator) {
  if (cell.text.starts_with(',') || cell.text.ends_with(',')) return false;
  if (separator == ',' && !cell.quoted && cell.text.find(' ') != std::string_view::npos)
    return false;
  const Fault fault = read_number(cell.text).fault;
  return fault == Fault::none || fault == Fault::not_finite;
}

Trial try_separator(const Head& head, char separator, Decimal stated) {
  Trial trial{.separator = separator};
  std::vector<Cell> cells;
  for (const HeadLine& line : head.sample()) {
    const auto has = [&](char c) { return line.text.find(c) != std::string_view::npos; };
    if (separator != blanks && !has(separator)) continue;
    if (separator == ',' && stated == Decimal::comma && !has('"')) continue;
    split_cells(line.text, separator, cells);
    if (cells.size() < 2) continue;
    std::erase_if(cells, [](const Cell& cell) { return cell.text.empty(); });
    const auto numbers = std::count_if(cells.begin(), cells.end(), [&](const Cell& cell) {
      return stands_as_number(cell, separator);
    });
    if (numbers > 0) ++trial.with_numbers;
    if (numbers > 0 && numbers == std::ssize(cells)) ++trial.only_numbers;
  }
  return trial;
}

/// Whether runs of tabs only line the columns up. Otherwise two tabs enclose an empty cell.
bool tabs_only_align(const Head& head) {
  std::set<std::size_t> with_empty_cells;
  std::set<std::size_t> without;
  std::vector<Cell> cells;
  for (const HeadLine& line : head.sample()) {
    split_cells(line.text, '\t', cells);
    const std::size_t width = cells.size();
    std::erase_if(cells, [](const Cell& cell) { return cell.text.empty(); });
    if (cells.size() < 2) continue;
    without.insert(cells.size());
    if (stands_as_number(cells.back(), '\t')) with_empty_cells.insert(width);
  }
  return with_empty_cells.size() > 1 && without.size() == 1;
}

/// What the numbers seen so far show of one decimal mark.
struct MarkCount {
  int sure = 0;
  int doubtful = 0;
};

/// Whether the likes of 1.234 in one column may be thousands.
class ColumnHints {
 public:
  void note(std::string_view cell, const Number& number) {
    const bool whole = number.mark == Decimal::unknown;
    integers_ = integers_ || whole;
    hundreds_ = hundreds_ || (whole && std::abs(number.value) >= 100);
    doubts_ = doubts_ || number.doubtful;
    final_zero_ = final_zero_ || (number.doubtful && cell.ends_with('0'));
  }

  /// Between semicolons a whole number beside them is enough. Between blanks it takes a pair such
  /// as 500 and 1.500, which no format with decimal points would write.
  [[nodiscard]] bool like_thousands(char separator) const {
    if (separator == ';') return integers_ && doubts_;
    return separator != ',' && hundreds_ && final_zero_;
  }

 private:
  bool integers_ = false;
  bool hundreds_ = false;
  bool doubts_ = false;
  bool final_zero_ = false;
};

}  // namespace

char find_separator(const Head& head, Decimal stated) {
  if (head.separator) return *head.separator;
  // The rarer a character is inside cells, the earlier it comes.
  constexpr std::array candidates{';', '\t', '|', ',', blanks};
  std::vector<Trial> trials;
  int most_lines = 0;
  Trial cleanest;
  for (const char separator : candidates) {
    const Trial trial = trials.emplace_back(try_separator(head, separator, stated));
    most_lines = std::max(most_lines, trial.with_numbers);
    if (trial.only_numbers > cleanest.only_numbers) cleanest = trial;
  }
  if (most_lines == 0) return blanks;

  // A table of numbers alone shows its separator plainly. With text in it, the order decides.
  const auto is_plausible = [&](const Trial& trial) { return 2 * trial.with_numbers > most_lines; };
  Trial best = cleanest;
  if (!is_plausible(cleanest) || 4 * cleanest.only_numbers <= most_lines) {
    best = *std::find_if(trials.begin(), trials.end(), is_plausible);
  }
  return best.separator == '\t' && tabs_only_align(head) ? blanks : best.separator;
}

NumberStyle find_number_style(std::span<const HeadLine> lines, char separator,
                              const std::vector<std::size_t>& columns, Decimal stated) {
  if (stated != Decimal::unknown) return {.mark = stated, .grouped = true};
  constexpr int enough = 200;
  MarkCount point;
  MarkCount comma;
  bool grouped = false;
  std::map<std::size_t, ColumnHints> hints;
  std::vector<Cell> cells;
  for (const HeadLine& line : lines) {
    if (point.sure + comma.sure > enough) break;
    split_cells(line.text, separator, cells);
    for (const std::size_t column : columns) {
      const std::string_view cell = column < cells.size() ? cells[column].text : "";
      const Number number = read_number(cell);
      if (number.fault != Fault::none) continue;
      hints[column].note(cell, number);
      if (number.mark == Decimal::unknown) continue;
      MarkCount& count = number.mark == Decimal::point ? point : comma;
      ++(number.doubtful ? count.doubtful : count.sure);
      grouped = grouped || number.grouped;
    }
  }
  if (point.sure + comma.sure > 0) {
    return {.mark = comma.sure > point.sure ? Decimal::comma : Decimal::point, .grouped = grouped};
  }

  // Only whole numbers and the likes of 1.234 were seen. Semicolons come with decimal commas.
  if (separator == ';' && point.doubtful == 0) {
    return {.mark = comma.doubtful > 0 ? Decimal::comma : Decimal::unknown};
  }
  const bool like_thousands = std::any_of(hints.begin(), hints.end(), [&](const auto& column) {
    return column.second.like_thousands(separator);
  });
  return {.mark = like_thousands || comma.doubtful > 0 ? Decimal::unknown : Decimal::point};
}

}  // namespace penta::io
