#pragma once

/// Rule 4: the header is the line above the data that has a name for each column, or for each but
/// R's row names. Units may lie below it, and titles above. Failing that, it is the comment there.
///
/// Rule 5: a column with words and no numbers is text, and one with more dates than numbers is
/// dates, to which times of day in the next column are added. An unnamed first column that labels
/// or counts the rows is an index.

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "io/columns.hpp"
#include "io/table.hpp"
#include "io/text/preview.hpp"

namespace penta::io {

struct Layout {
  FileColumns columns;
  std::size_t first_row = 0;  ///< in Preview::lines
  bool single_row = false;
  std::int64_t title_lines = 0;
  std::vector<std::string> warnings;
};

/// `asked` holds the words of --columns. Throws InputError if no line has a value, or the header
/// does not fit the rows.
Layout find_layout(const Preview& preview, const TableShape& shape, const Names& asked);

}  // namespace penta::io
