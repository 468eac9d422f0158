#pragma once

/// The fast path of the table reader. It finds the cells of a batch of plain, short lines, and then
/// converts them a column at a time. Whatever it declines, the general path reads or refuses.

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "io/text/arch/short_decimals.hpp"
#include "io/text/rows.hpp"

namespace penta::io {

class QuickRows {
 public:
  /// `targets` says where the values of each column of the file go; null if it is not read.
  QuickRows(const RowFormat& format, const std::vector<double*>& targets);

  /// Reads the lines from `text` on into the rows from `row` on, up to the first that it declines,
  /// as it does the padding after a block. Returns how many it read.
  std::int64_t read(const char* text, std::int64_t row);

  [[nodiscard]] const char* last_row() const { return last_row_; }
  [[nodiscard]] const char* rest() const { return rest_; }

 private:
  template <bool ByBlanks>
  std::size_t gather(std::size_t most);
  std::size_t convert(std::size_t count, std::int64_t row);
  [[nodiscard]] const char* cell_at(std::size_t line, std::size_t column) const;

  const RowFormat& format_;
  const std::vector<double*>& targets_;
  std::vector<ShortCells> columns_;  ///< none if no line can take this path
  std::array<const char*, ShortCells::capacity + 1> lines_ = {};
  std::array<std::uint64_t, ShortCells::capacity> starts_ = {};
  const char* last_row_ = nullptr;
  const char* rest_ = nullptr;
};

}  // namespace penta::io
