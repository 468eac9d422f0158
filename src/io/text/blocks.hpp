#pragma once

/// Cuts the input into blocks of whole lines, small enough to be parsed while still in cache.

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "io/input.hpp"

namespace penta::io {

inline constexpr std::size_t block_bytes = std::size_t{256} << 10U;

/// A block has this many readable zero bytes after its text, for loads that run past a line.
inline constexpr std::size_t block_padding = 128;

struct TextBlock {
  std::vector<char> buffer;
  std::string_view text;  ///< ends with a line end; empty where a line is longer than line_limit
};

class BlockReader {
 public:
  explicit BlockReader(Input& input) : input_(input) {}

  /// Returns false at the end of the input.
  bool next(TextBlock& block);

 private:
  Input& input_;
  std::string unfinished_;  ///< what followed the last block's last line
  bool ended_ = false;
};

}  // namespace penta::io
