#pragma once

/// Classifies 32 bytes of text at once. Bit i of each mask stands for byte i.

#include <cstdint>

#ifdef __AVX2__
#include <immintrin.h>
#endif

namespace penta::io {

inline constexpr int mask_bytes = 32;

struct ByteMasks {
  std::uint64_t space = 0;
  std::uint64_t separator = 0;
  std::uint64_t special = 0;  ///< below '$' or beyond ASCII: blanks, line ends, quotes and #

  bool operator==(const ByteMasks&) const = default;
};

inline ByteMasks portable_byte_masks(const char* text, char separator) {
  ByteMasks masks;
  for (unsigned i = 0; i < mask_bytes; ++i) {
    masks.space |= static_cast<std::uint64_t>(text[i] == ' ') << i;
    masks.separator |= static_cast<std::uint64_t>(text[i] == separator) << i;
    masks.special |= static_cast<std::uint64_t>(static_cast<signed char>(text[i]) < '$') << i;
  }
  return masks;
}

inline ByteMasks byte_masks(const char* text, char separator) {
#ifdef __AVX2__
  const __m256i bytes = _mm256_loadu_si256(reinterpret_cast<const __m256i*>(text));
  const auto bits = [](__m256i flags) {
    return static_cast<std::uint32_t>(_mm256_movemask_epi8(flags));
  };
  return {.space = bits(_mm256_cmpeq_epi8(bytes, _mm256_set1_epi8(' '))),
          .separator = bits(_mm256_cmpeq_epi8(bytes, _mm256_set1_epi8(separator))),
          .special = bits(_mm256_cmpgt_epi8(_mm256_set1_epi8('$'), bytes))};
#else
  return portable_byte_masks(text, separator);
#endif
}

}  // namespace penta::io
