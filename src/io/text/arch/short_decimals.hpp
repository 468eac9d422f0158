#pragma once

/// Converts short numbers with no branch on their sign or length: an optional minus, then up to
/// eight ASCII bytes, all digits but for one optional decimal mark. The digits as an integer and
/// the power of ten that divides them are both exact, so the value is correctly rounded.

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>

#ifdef __AVX2__
#include <immintrin.h>
#endif

namespace penta::io {

/// Cells of one column, each as two 64-bit words and a length.
struct ShortCells {
  static constexpr std::size_t capacity = 64;
  using Words = std::array<std::uint64_t, capacity>;

  Words from_first = {};   ///< bytes 0 to 7
  Words from_second = {};  ///< bytes 1 to 8
  Words length = {};

  /// Reads nine bytes, whatever the cell's size.
  void set(std::size_t i, const char* cell, std::uint64_t size) {
    std::memcpy(&from_first[i], cell, sizeof(std::uint64_t));
    std::memcpy(&from_second[i], cell + 1, sizeof(std::uint64_t));
    length[i] = size;
  }
};

inline constexpr std::uint64_t each_byte = 0x0101010101010101;
inline constexpr std::array<std::int32_t, 8> powers_of_ten{1,     10,     100,     1000,
                                                           10000, 100000, 1000000, 10000000};

inline bool convert_one_decimal(const ShortCells& cells, std::size_t i, char mark, double& value) {
  const bool negative = (cells.from_first[i] & 0xffU) == '-';
  const std::uint64_t length = cells.length[i] - (negative ? 1 : 0);
  if (length - 1 >= 8) return false;

  // One digit in each byte, the last in the highest, with zeros in front.
  std::uint64_t digits = negative ? cells.from_second[i] : cells.from_first[i];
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
  value = static_cast<double>(digits) / powers_of_ten[std::countl_zero(at_mark) / 8 % 8];
  value = negative ? -value : value;
  return true;
}

/// Returns a bit for each of the cells from `first` to `count` that is no short number.
inline std::uint64_t portable_convert_decimals(const ShortCells& cells, std::size_t first,
                                               std::size_t count, char mark, double* values) {
  std::uint64_t declined = 0;
  for (std::size_t i = first; i < count; ++i) {
    if (!convert_one_decimal(cells, i, mark, values[i])) declined |= std::uint64_t{1} << i;
  }
  return declined;
}

#ifdef __AVX2__
/// The same steps for cells i to i + 3. A true comparison gives a lane of ones, which is -1.
inline unsigned convert_four_decimals(const ShortCells& cells, std::size_t i, char mark,
                                      double* values) {
  const auto load = [](const auto* from) {
    return _mm256_loadu_si256(reinterpret_cast<const __m256i*>(from));
  };
  const auto all = [](std::uint64_t word) {
    return _mm256_set1_epi64x(static_cast<long long>(word));
  };
  const auto to_double = [&](__m256i small) {
    const __m256d shift = _mm256_set1_pd(0x1p52);
    return _mm256_castsi256_pd(small | _mm256_castpd_si256(shift)) - shift;
  };
  const __m256i zero = all(0);

  const __m256i from_first = load(&cells.from_first[i]);
  const __m256i negative = _mm256_cmpeq_epi64(from_first & all(0xff), all('-'));
  const __m256i length = load(&cells.length[i]) + negative;
  __m256i digits = _mm256_blendv_epi8(from_first, load(&cells.from_second[i]), negative);
  digits = _mm256_sllv_epi64(digits ^ all('0' * each_byte), all(64) - _mm256_slli_epi64(length, 3));

  const __m256i on_mark =
      _mm256_cmpeq_epi8(digits, _mm256_set1_epi8(static_cast<char>(mark ^ '0')));
  const __m256i at_mark = on_mark & all(each_byte);
  const __m256i has_mark = ~_mm256_cmpeq_epi64(at_mark, zero);
  const __m256i before_mark = at_mark + has_mark;
  digits &= ~on_mark;
  const __m256i faults = _mm256_cmpgt_epi8(digits, _mm256_set1_epi8(9)) | (at_mark & before_mark) |
                         _mm256_cmpgt_epi64(length, all(8)) |
                         _mm256_cmpeq_epi64(length + has_mark, zero);

  digits = (digits & ~before_mark) | _mm256_slli_epi64(digits & before_mark, 8);
  digits = _mm256_maddubs_epi16(digits, _mm256_set1_epi16(1 << 8 | 10));
  digits = _mm256_madd_epi16(digits, _mm256_set1_epi32(1 << 16 | 100));
  digits = _mm256_mul_epu32(digits, all(10000)) + _mm256_srli_epi64(digits, 32);

  const __m256i decimals =
      _mm256_sad_epu8(has_mark & ~(before_mark | on_mark) & all(each_byte), zero);
  const __m256i power =
      _mm256_permutevar8x32_epi32(load(powers_of_ten.data()), decimals) & all(0xffffffff);
  const __m256d sign = _mm256_castsi256_pd(_mm256_slli_epi64(negative, 63));
  _mm256_storeu_pd(values + i, _mm256_or_pd(to_double(digits) / to_double(power), sign));
  return 0xf ^ _mm256_movemask_pd(_mm256_castsi256_pd(_mm256_cmpeq_epi64(faults, zero)));
}
#endif

/// Returns a bit for each of the first `count` cells that is no short number.
inline std::uint64_t convert_decimals(const ShortCells& cells, std::size_t count, char mark,
                                      double* values) {
  std::uint64_t declined = 0;
  std::size_t i = 0;
#ifdef __AVX2__
  for (; i + 4 <= count; i += 4)
    declined |= std::uint64_t{convert_four_decimals(cells, i, mark, values)} << i;
#endif
  return declined | portable_convert_decimals(cells, i, count, mark, values);
}

}  // namespace penta::io
