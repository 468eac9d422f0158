#include "io/text/quick_rows.hpp"

#include <algorithm>
#include <bit>

#include "io/text/quick_line.hpp"

namespace penta::io {

QuickRows::QuickRows(const RowFormat& format, const std::vector<double*>& targets)
    : format_(format), targets_(targets) {
  if (format.width <= mask_bytes && format.margins.empty()) columns_.resize(format.width);
}

std::int64_t QuickRows::read(const char* text, std::int64_t row) {
  if (columns_.empty()) return 0;
  rest_ = text;
  std::int64_t done = 0;
  // Batches start small, so that little is wasted in a file with many faulty rows.
  for (std::size_t batch = 4;; batch = std::min(2 * batch, ShortCells::capacity)) {
    const std::size_t gathered =
        format_.separator == blanks ? gather<true>(batch) : gather<false>(batch);
    const std::size_t count = convert(gathered, row + done);
    if (count > 0) last_row_ = lines_[count - 1];
    rest_ = lines_[count];
    done += static_cast<std::int64_t>(count);
    if (count < batch) return done;
  }
}

/// Finds the cells of up to `most` lines, and returns how many lines that was.
template <bool ByBlanks>
std::size_t QuickRows::gather(std::size_t most) {
  const char separator = ByBlanks ? '\t' : format_.separator;
  const auto width = static_cast<int>(format_.width);
  // Only in a column that is not read could the start of a comment go unnoticed.
  const bool watch_for_comments = targets_.front() == nullptr;
  ShortCells* const columns = columns_.data();
  const char* line = rest_;
  std::size_t count = 0;
  for (; count < most; ++count) {
    auto [starts, ends, next] = scan_line<ByBlanks>(line, separator);
    if (std::popcount(starts) != width) break;
    if (watch_for_comments && is_comment({line, next})) [[unlikely]]
      break;
    lines_[count] = line;
    starts_[count] = starts;
    for (ShortCells* column = columns; starts != 0; ++column) {
      const auto start = static_cast<unsigned>(std::countr_zero(starts));
      column->set(count, line + start, std::countr_zero(ends) - start);
      starts &= starts - 1;
      ends &= ends - 1;
    }
    line = next;
  }
  lines_[count] = line;
  return count;
}

/// Returns how many of the gathered lines come before the first with a faulty cell.
std::size_t QuickRows::convert(std::size_t count, std::int64_t row) {
  // No cell holds a zero byte, so while the mark is unknown only whole numbers are short.
  const char mark = std::array{'\0', '.', ','}[static_cast<std::size_t>(format_.style.mark)];
  for (const std::size_t column : format_.columns) {
    const ShortCells& cells = columns_[column];
    double* values = targets_[column] + row;
    for (std::uint64_t rest = convert_decimals(cells, count, mark, values); rest != 0;
         rest &= rest - 1) {
      const auto line = static_cast<std::size_t>(std::countr_zero(rest));
      const std::string_view cell(cell_at(line, column), cells.length[line]);
      if (read_value(cell, format_.style, values[line]) != Fault::none) {
        count = line;
        break;
      }
    }
  }
  return count;
}

const char* QuickRows::cell_at(std::size_t line, std::size_t column) const {
  std::uint64_t starts = starts_[line];
  for (; column > 0; --column) starts &= starts - 1;
  return lines_[line] + std::countr_zero(starts);
}

}  // namespace penta::io
