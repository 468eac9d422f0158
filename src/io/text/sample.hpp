#pragma once

/// The opening lines split into cells, and where among them the data starts.

#include <cstddef>
#include <string>
#include <vector>

#include "io/columns.hpp"
#include "io/text/head.hpp"
#include "io/text/lines.hpp"

namespace penta::io {

/// What a cell looks like, as one letter of SampleRow::looks.
namespace look {
inline constexpr char empty = ' ';
inline constexpr char number = 'n';
inline constexpr char broken = 'b';  ///< meant as a value, such as NA or 1.2.3
inline constexpr char word = 'w';
}  // namespace look

struct SampleRow {
  std::size_t index = 0;  ///< in Head::lines
  std::vector<Cell> cells;
  std::string looks;  ///< a letter for each cell, up to the last that is not empty

  [[nodiscard]] char look_at(std::size_t column) const {
    return column < looks.size() ? looks[column] : look::empty;
  }
};

struct Sample {
  std::vector<SampleRow> above;  ///< titles and headers, the nearest to the data first
  std::vector<SampleRow> data;   ///< at least one row
  std::string typical;           ///< the looks of a typical row of data
};

/// When in doubt a line counts as data, so that it gives an error and is not passed over.
/// `asked` holds the words of --columns. Throws InputError if no line has a number.
Sample split_sample(const Head& head, char separator, const Names& asked);

/// Whether the cells from `first` on are 0, 1, 2 and so on, the names that pandas gives by default.
bool counts_columns(const SampleRow& row, std::size_t first);

}  // namespace penta::io
