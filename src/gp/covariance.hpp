#pragma once

#include <algorithm>
#include <limits>
#include <type_traits>

#include <penta/gp_options.hpp>
#include <penta/matrix_ref.hpp>

namespace penta::gp {

/// Rows are padded to a multiple of this many elements: whole SIMD vectors and GPU transactions.
inline constexpr Index row_alignment = 16;

/// The distance between rows of `count` elements. On a CPU it is an odd number of units, since
/// rows that lie a large power of two apart all fall into the same few cache sets.
constexpr Index padded(Index count, bool host) {
  const Index units = (count + row_alignment - 1) / row_alignment;
  return (host ? units | 1 : units) * row_alignment;
}

/// Past this squared distance, in length scales, a covariance is taken as zero. Its square would
/// be a subnormal number, on which a CPU is a hundred times slower.
template <class T>
inline constexpr T negligible_beyond = std::is_same_v<T, float> ? 43 : 350;

/// The covariance between any point and each of a fixed set.
template <class T>
struct Covariance {
  MatrixRef<const T> axes;  ///< a padded row for each coordinate, a column for each fixed point
  T inverse_length;
  T signal;
};

template <class T>
Covariance<T> covariance_with(MatrixRef<const T> axes, double length_scale, double signal) {
  const double inverse = std::min<double>(1 / length_scale, std::numeric_limits<T>::max());
  return {axes, static_cast<T>(inverse), static_cast<T>(signal)};
}

}  // namespace penta::gp
