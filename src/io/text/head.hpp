#pragma once

/// The opening lines of a text file, from which its dialect and layout are worked out.

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "io/input.hpp"

namespace penta::io {

struct HeadLine {
  std::string_view text;
  std::size_t offset = 0;         ///< in the input's unread bytes
  std::int64_t number = 0;        ///< in the file, from 1
  std::string_view comment = {};  ///< the nearest comment line since the line before
};

/// It points into the input, so it is valid until the input is next used.
struct Head {
  std::string source;
  std::vector<HeadLine> lines;    ///< neither blank nor comments; at least one
  std::size_t sample_size = 0;    ///< how many of them are enough to judge by
  std::optional<char> separator;  ///< from a line such as sep=;
  bool is_whole_file = false;
  bool last_is_cut = false;  ///< the last line is the start of one longer than line_limit

  [[nodiscard]] std::span<const HeadLine> sample() const { return {lines.data(), sample_size}; }
};

/// Consumes a byte-order mark and `skip_rows` lines, and looks at what follows. Throws InputError
/// for a file that is empty or is not text.
Head read_head(Input& input, std::int64_t skip_rows);

/// Consumes up to `count` lines, of any length, and returns how many there were.
std::int64_t skip_lines(Input& input, std::int64_t count);

}  // namespace penta::io
