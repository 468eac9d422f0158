#pragma once

/// The opening lines of a text file, from which everything about its form is decided.
///
/// Rule 2: the separator is the one that splits the most lines into nothing but numbers. In a
/// table with text, it is the first of ; tab | , and blanks that sets off a number in most lines.

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "io/input.hpp"
#include "io/table.hpp"
#include "io/text/cells.hpp"

namespace penta::io {

struct Position {
  std::size_t offset = 0;  ///< in the input's unread bytes
  std::int64_t line = 0;   ///< in the file, from 1
};

struct PreviewLine {
  std::string_view text;
  Position start;
  Position comments_start;   ///< of the comments and blank lines right above it
  std::string_view comment;  ///< the nearest of those comments
};

/// It points into the input, so it is valid until the input is next used.
struct Preview {
  std::string source;
  Dialect dialect;
  std::vector<PreviewLine> lines = {};  ///< neither blank nor comments
  std::size_t opening_size = 0;         ///< how many of them it takes to have 200 with a digit
  bool is_whole_file = false;
  bool last_is_cut = false;       ///< the last line is the start of one longer than line_limit
  bool rows_in_comments = false;  ///< some comment looks like a row

  [[nodiscard]] std::span<const PreviewLine> opening() const {
    return {lines.data(), opening_size};
  }
};

/// Consumes a byte-order mark and the lines to skip, and looks at what follows. Throws InputError
/// for a file that is not text.
Preview read_preview(Input& input, const TableOptions& options);

/// Consumes up to `count` lines, of any length, and returns how many there were.
std::int64_t skip_lines(Input& input, std::int64_t count);

}  // namespace penta::io
