#pragma once

/// The fast path of the table reader, for lines of under 64 bytes with no quote, comment or empty
/// cell. Signs and lengths of numbers vary at random, and a branch on either would be mispredicted
/// on every other line. So cells are found by arithmetic on bit masks, and a short number is
/// converted as one 64-bit word. Whatever this path declines, the general one reads or refuses.

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>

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
QuickLine scan_line(const char* line, char separator) {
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

/// Converts an optional minus and up to eight ASCII bytes, all digits but for one optional `mark`.
/// Both sides of the division are exact, so the value is correctly rounded. Reads up to nine bytes.
inline bool read_short_decimal(const char* cell, unsigned length, char mark, double& value) {
  constexpr std::uint64_t each_byte = 0x0101010101010101;
  // By the byte that holds the mark, or 8 without one; then the same for negative numbers.
  static constexpr std::array<double, 18> divisors{
      1e7, 1e6, 1e5, 1e4, 1e3, 1e2, 1e1, 1, 1, -1e7, -1e6, -1e5, -1e4, -1e3, -1e2, -1e1, -1, -1};
  const unsigned negative = *cell == '-' ? 1 : 0;
  length -= negative;
  if (length - 1 >= 8) return false;

  // One digit in each byte, the last in the highest, with zeros in front.
  std::uint64_t digits = 0;
  std::memcpy(&digits, cell + negative, sizeof digits);
  digits = (digits ^ ('0' * each_byte)) << (64 - 8 * length);
  const std::uint64_t at_mark = ((digits + (0x80 - 10) * each_byte) >> 7U) & each_byte;
  digits ^= at_mark * static_cast<unsigned char>(mark ^ '0');
  const std::uint64_t has_mark = at_mark != 0 ? 1 : 0;
  const std::uint64_t before_mark = at_mark - has_mark;
  if (((digits & (at_mark * 0xff)) | (at_mark & before_mark)) != 0 || length == has_mark)
    return false;

  // Move the digits before the mark up into its place, then join them in twos, fours and eights.
  digits += (digits & before_mark) * 0xff;
  digits = ((digits * (10 << 8 | 1)) >> 8U) & 0x00ff00ff00ff00ff;
  digits = ((digits * (100 << 16 | 1)) >> 16U) & 0x0000ffff0000ffff;
  digits = (digits * (std::uint64_t{10000} << 32U | 1U)) >> 32U;
  value = static_cast<double>(static_cast<std::int64_t>(digits)) /
          divisors[static_cast<unsigned>(std::countr_zero(at_mark)) / 8 + 9 * negative];
  return true;
}

}  // namespace penta::io
