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

/// Squared offsets are capped here, so that no derivative is zero times infinity.
template <class T>
inline constexpr T largest_square = static_cast<T>(std::is_same_v<T, float> ? 1e24 : 1e280);

/// A factor of a kernel expression. Each is a function of a scaled distance r, and has the form
/// polynomial · exp(exponent), so a product of them takes one exponential. For periodic the scale
/// is the period.
template <class T>
struct Factor {
  KernelKind kind;
  bool ends_term;
  T signal;  ///< of its term
  T shape;   ///< alpha for rq; 2 / l² for periodic
};

/// The covariance between any point and each of a fixed set. One rbf with one length scale, the
/// benchmark's model, has no factors and shorter code of its own.
template <class T>
struct Covariance {
  MatrixRef<const T> axes;  ///< a padded row for each coordinate, a column for each fixed point
  T inverse_length;         ///< of that rbf
  T signal;                 ///< the covariance of a point with itself
  const Factor<T>* factors = nullptr;
  MatrixRef<const T> inverse_scales = {};  ///< a row for each factor, a column for each coordinate

  /// The factors from `first` on, which must be whole terms.
  [[nodiscard]] Covariance part(Index first, Index count) const {
    return {axes, inverse_length, signal, factors + first,
            inverse_scales.block(first, 0, count, inverse_scales.cols)};
  }
};

/// What a row of Σ G_ij ∂K_ij / ∂ log θ has a sum for, given one factor: θ is the signal variance
/// of its term; its alpha, or periodic's length scale; its scale along each coordinate.
enum GradientSum : Index { signal_sum, shape_sum, first_axis_sum };

template <class T>
T finite_inverse(double number) {
  return static_cast<T>(std::min<double>(1 / number, std::numeric_limits<T>::max()));
}

template <class T>
Covariance<T> covariance_with(MatrixRef<const T> axes, double length_scale, double signal) {
  return {axes, finite_inverse<T>(length_scale), static_cast<T>(signal)};
}

}  // namespace penta::gp
