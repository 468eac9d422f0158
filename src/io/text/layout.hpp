#pragma once

/// What the lines above the data are, and what they say of its columns.

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "io/columns.hpp"
#include "io/text/head.hpp"

namespace penta::io {

struct Layout {
  Outline outline;
  std::size_t first_row = 0;  ///< in Head::lines
  bool single_row = false;
  std::int64_t title_lines = 0;
  std::vector<std::string> warnings;
};

/// `asked` holds the words of --columns. Throws InputError for a header that does not fit the rows.
Layout find_layout(const Head& head, char separator, const Names& asked);

}  // namespace penta::io
