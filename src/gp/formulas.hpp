#pragma once

/// One entry of a kernel expression and its derivatives, on any back end.

#include <cmath>

#include "core/kokkos.hpp"
#include "gp/covariance.hpp"

namespace penta::gp {

template <class T>
inline constexpr T pi = static_cast<T>(3.14159265358979323846);

/// What one coordinate adds to a factor's r², between a point and a fixed point.
template <class T>
KOKKOS_INLINE_FUNCTION T scaled_square(const Covariance<T>& covariance, Index factor, Index axis,
                                       const MatrixRef<const T>& points, Index row, Index column) {
  const T scaled =
      (covariance.axes(axis, column) - points(row, axis)) * covariance.inverse_scales(factor, axis);
  return scaled * scaled > largest_square<T> ? T{largest_square<T>} : scaled * scaled;
}

/// The part of r that is left after whole periods, within ±1/2.
template <class T>
KOKKOS_INLINE_FUNCTION T phase_of(T r) {
  return r - std::rint(r);
}

/// Multiplies polynomial · exp(exponent) by a factor at r² = `squared`.
template <class T>
KOKKOS_INLINE_FUNCTION void multiply_by(const Factor<T>& factor, T squared, T& polynomial,
                                        T& exponent) {
  T drop = squared;
  if (factor.kind == KernelKind::matern12) {
    drop = std::sqrt(squared);
  } else if (factor.kind == KernelKind::matern32) {
    drop = std::sqrt(3 * squared);
    polynomial *= 1 + drop;
  } else if (factor.kind == KernelKind::matern52) {
    drop = std::sqrt(5 * squared);
    polynomial *= 1 + drop + T{5} / 3 * squared;
  } else if (factor.kind == KernelKind::periodic) {
    const T sine = std::sin(pi<T> * phase_of(std::sqrt(squared)));
    drop = factor.shape * sine * sine;
  } else if (factor.kind == KernelKind::rq) {
    drop = factor.shape * std::log1p(squared / (2 * factor.shape));
  }
  exponent -= drop;
}

template <class T>
struct Evaluation {
  T value = 0;
  T squared_distance = 0;  ///< r² of the factor that was asked for
};

template <class T>
KOKKOS_INLINE_FUNCTION Evaluation<T> evaluate_expression(const Covariance<T>& covariance,
                                                         const MatrixRef<const T>& points,
                                                         Index row, Index column, Index keep = -1) {
  Evaluation<T> result;
  T polynomial = 1;
  T exponent = 0;
  for (Index f = 0; f < covariance.inverse_scales.rows; ++f) {
    T squared = 0;
    for (Index axis = 0; axis < points.cols; ++axis) {
      squared += scaled_square(covariance, f, axis, points, row, column);
    }
    if (f == keep) result.squared_distance = squared;
    const Factor<T> factor = covariance.factors[f];
    multiply_by(factor, squared, polynomial, exponent);
    if (!factor.ends_term) continue;
    if (!(exponent < -negligible_beyond<T>)) {
      result.value += factor.signal * (polynomial * std::exp(exponent));
    }
    polynomial = 1;
    exponent = 0;
  }
  return result;
}

/// Of the logarithm of a factor. Times the whole term, they are derivatives of K.
template <class T>
struct LogDerivatives {
  T scale;  ///< times a coordinate's scaled_square(): by the logarithm of its scale
  T shape;  ///< by the logarithm of alpha, or of periodic's length scale
};

template <class T>
KOKKOS_INLINE_FUNCTION LogDerivatives<T> log_derivatives(const Factor<T>& factor, T squared) {
  if (factor.kind == KernelKind::matern12) return {squared > 0 ? 1 / std::sqrt(squared) : 0, 0};
  if (factor.kind == KernelKind::matern32) return {3 / (1 + std::sqrt(3 * squared)), 0};
  if (factor.kind == KernelKind::matern52) {
    const T linear = 1 + std::sqrt(5 * squared);
    return {5 * linear / (3 * linear + 5 * squared), 0};
  }
  if (factor.kind == KernelKind::periodic) {
    const T r = std::sqrt(squared);
    const T angle = pi<T> * phase_of(r);
    const T sine = std::sin(angle);
    return {r > 0 ? factor.shape * pi<T> * std::sin(2 * angle) / r : 0,
            2 * factor.shape * sine * sine};
  }
  if (factor.kind == KernelKind::rq) {
    const T b = squared / (2 * factor.shape);
    return {1 / (1 + b), factor.shape * (b / (1 + b) - std::log1p(b))};
  }
  return {2, 0};
}

}  // namespace penta::gp
