#pragma once

/// Finds the cells of a line of under 64 bytes with no quote, comment or empty cell. The lengths of
/// numbers vary at random, and a loop over their bytes would be mispredicted on every other line.
/// So this is arithmetic on bit masks.

#include <bit>
#include <cstdint>

#include "io/text/arch/byte_masks.hpp"

namespace penta::io {

/// Bit i stands for byte i of the line.
struct QuickLine {
  std::uint64_t starts = 0;    ///< the first byte of each cell; none if the line is declined
  std::uint64_t ends = 0;      ///< the byte after each cell
  const char* next = nullptr;  ///< the following line
};

/// Reads up to 65 bytes from `line`. With `ByBlanks`, `separator` must be a tab.
template <bool ByBlanks>
inline QuickLine scan_line(const char* line, char separator) {
  ByteMasks masks = byte_masks(line, separator);
  std::uint64_t stops = masks.special & ~(masks.space | masks.separator);
  if (stops == 0) {
    const ByteMasks more = byte_masks(line + mask_bytes, separator);
    masks.space |= more.space << mask_bytes;
    masks.separator |= more.separator << mask_bytes;
    stops = (more.special & ~(more.space | more.separator)) << mask_bytes;
    if (stops == 0) return {};
  }
  const char* next = line + std::countr_zero(stops) + 1;
  if (next[-1] != '\n') {
    if (next[-1] != '\r') return {};
    if (*next == '\n') ++next;
  }
  const std::uint64_t inside = (stops - 1) & ~stops;
  const std::uint64_t filled = inside & ~(masks.space | masks.separator);
  const std::uint64_t starts = filled & ~(filled << 1U);
  if constexpr (!ByBlanks) {
    // Cells and separators must take turns. A carry runs from the line's start, and from after
    // each separator, to the next of either kind.
    const std::uint64_t separators = masks.separator & inside;
    const std::uint64_t either = starts | separators;
    if (((~either + (separators << 1U | 1U)) & either) != starts) return {};
  }
  return {.starts = starts, .ends = ~filled & (filled << 1U), .next = next};
}

}  // namespace penta::io
