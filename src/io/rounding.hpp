#pragma once

/// Digits that a double cannot hold, such as the last three of a time in nanoseconds.

#include <cmath>
#include <cstddef>

namespace penta::io {

/// Whether a number of this many characters may be a count or a time stamp that lost digits.
inline bool may_lose_digits(double value, std::size_t length) {
  return length >= 16 && std::abs(value) >= 1e6;
}

/// How far the nearest double is. Past 2^64 `exact` is rounded itself, so this gives a bound.
inline double rounding_of(long double exact) {
  const auto rounded = static_cast<double>(exact);
  return std::abs(rounded) > 0x1p64 ? std::abs(rounded) * 0x1p-53
                                    : static_cast<double>(std::abs(exact - rounded));
}

}  // namespace penta::io
