#include "gp/arch/simd_rows.hpp"

#include <algorithm>
#include <numbers>

// Nothing older than AVX2 is worth the time to compile; other CPUs have Highway's baseline.
#define HWY_DISABLED_TARGETS (HWY_SSSE3 | HWY_SSE4)
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "gp/arch/simd_rows.cpp"
#include <hwy/foreach_target.h>

#include <hwy/contrib/math/math-inl.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace penta::gp::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

template <class T>
using Tag = hn::CappedTag<T, row_alignment>;

template <class T>
using Vector = hn::Vec<Tag<T>>;

constexpr Index stretch = 256;  ///< short sums in T, gathered in double

template <class T>
HWY_INLINE Vector<T> all(T number) {
  return hn::Set(Tag<T>(), number);
}

template <class T>
HWY_INLINE double total_of(Vector<T> sum) {
  return hn::GetLane(hn::SumOfLanes(Tag<T>(), sum));
}

/// polynomial · exp(exponent), or zero where that is negligible. NaN stays NaN.
template <class T>
HWY_INLINE Vector<T> decay(Vector<T> polynomial, Vector<T> exponent) {
  const auto least = all(-negligible_beyond<T>);
  return hn::IfThenElse(hn::Ge(exponent, least),
                        hn::Mul(polynomial, hn::Exp(Tag<T>(), hn::Max(exponent, least))),
                        hn::IfThenZeroElse(hn::Lt(exponent, least), exponent));
}

/// Along one axis, to the fixed points from `column` on.
template <class T>
HWY_INLINE Vector<T> offsets(const Covariance<T>& covariance, const MatrixRef<const T>& point,
                             Index axis, Index column) {
  const T* fixed = covariance.axes.data + axis * covariance.axes.row_stride + column;
  return hn::Sub(hn::LoadU(Tag<T>(), fixed), all(point(0, axis)));
}

/// The functions from here to log_derivatives() are those of gp/formulas.hpp, a vector at a time.
template <class T>
HWY_INLINE Vector<T> scaled_squares(const Covariance<T>& covariance, Index factor, Index axis,
                                    const MatrixRef<const T>& point, Index column) {
  const auto scaled = hn::Mul(offsets(covariance, point, axis, column),
                              all(covariance.inverse_scales(factor, axis)));
  const auto square = hn::Mul(scaled, scaled);
  return hn::IfThenElse(hn::Gt(square, all(largest_square<T>)), all(largest_square<T>), square);
}

/// For x within ±1. Highway's sine and logarithm are long, so each is compiled once.
template <class T>
HWY_NOINLINE Vector<T> sin_pi(Vector<T> x) {
  return hn::Sin(Tag<T>(), hn::Mul(x, all(std::numbers::pi_v<T>)));
}

template <class T>
HWY_NOINLINE Vector<T> log_one_plus(Vector<T> x) {
  return hn::Log1p(Tag<T>(), x);
}

template <class T>
HWY_INLINE Vector<T> phase_of(Vector<T> r) {
  return hn::Sub(r, hn::Round(r));
}

template <class T>
HWY_INLINE Vector<T> matern52_polynomial(Vector<T> a) {
  return hn::MulAdd(hn::MulAdd(a, all(T{1} / 3), all<T>(1)), a, all<T>(1));
}

template <class T>
HWY_INLINE void multiply_by(const Factor<T>& factor, Vector<T> squared, Vector<T>& polynomial,
                            Vector<T>& exponent) {
  auto drop = squared;
  if (factor.kind == KernelKind::matern12) {
    drop = hn::Sqrt(squared);
  } else if (factor.kind == KernelKind::matern32) {
    drop = hn::Sqrt(hn::Mul(all<T>(3), squared));
    polynomial = hn::MulAdd(polynomial, drop, polynomial);
  } else if (factor.kind == KernelKind::matern52) {
    drop = hn::Sqrt(hn::Mul(all<T>(5), squared));
    polynomial = hn::Mul(polynomial, matern52_polynomial<T>(drop));
  } else if (factor.kind == KernelKind::periodic) {
    const auto sine = sin_pi<T>(phase_of<T>(hn::Sqrt(squared)));
    drop = hn::Mul(all(factor.shape), hn::Mul(sine, sine));
  } else if (factor.kind == KernelKind::rq) {
    drop =
        hn::Mul(all(factor.shape), log_one_plus<T>(hn::Mul(squared, all(1 / (2 * factor.shape)))));
  }
  exponent = hn::Sub(exponent, hn::IfThenElse(hn::Eq(squared, squared), drop, squared));
}

/// `kept` gets the squared distances of the factor `keep`.
template <class T>
HWY_INLINE Vector<T> evaluate_expression(const Covariance<T>& covariance,
                                         const MatrixRef<const T>& point, Index column, Index keep,
                                         Vector<T>& kept) {
  auto sum = all<T>(0);
  auto polynomial = all<T>(1);
  auto exponent = all<T>(0);
  for (Index f = 0; f < covariance.inverse_scales.rows; ++f) {
    auto squared = all<T>(0);
    for (Index axis = 0; axis < point.cols; ++axis) {
      squared = hn::Add(squared, scaled_squares(covariance, f, axis, point, column));
    }
    if (f == keep) kept = squared;
    const Factor<T>& factor = covariance.factors[f];
    multiply_by(factor, squared, polynomial, exponent);
    if (!factor.ends_term) continue;
    sum = hn::MulAdd(all(factor.signal), decay<T>(polynomial, exponent), sum);
    polynomial = all<T>(1);
    exponent = all<T>(0);
  }
  return sum;
}

template <class T>
HWY_INLINE void log_derivatives(const Factor<T>& factor, Vector<T> squared, Vector<T>& scale,
                                Vector<T>& shape) {
  const auto one = all<T>(1);
  const auto apart = hn::Gt(squared, all<T>(0));
  scale = all<T>(2);
  shape = all<T>(0);
  if (factor.kind == KernelKind::matern12) {
    scale = hn::IfThenElseZero(apart, hn::Div(one, hn::Sqrt(squared)));
  } else if (factor.kind == KernelKind::matern32) {
    scale = hn::Div(all<T>(3), hn::Add(one, hn::Sqrt(hn::Mul(all<T>(3), squared))));
  } else if (factor.kind == KernelKind::matern52) {
    const auto a = hn::Sqrt(hn::Mul(all<T>(5), squared));
    scale = hn::Div(hn::Mul(all(T{5} / 3), hn::Add(one, a)), matern52_polynomial<T>(a));
  } else if (factor.kind == KernelKind::periodic) {
    const auto r = hn::Sqrt(squared);
    const auto phase = phase_of<T>(r);
    const auto sine = sin_pi<T>(phase);
    const auto slope =
        hn::Mul(all(factor.shape * std::numbers::pi_v<T>), sin_pi<T>(hn::Add(phase, phase)));
    scale = hn::IfThenElseZero(apart, hn::Div(slope, r));
    shape = hn::Mul(all(2 * factor.shape), hn::Mul(sine, sine));
  } else if (factor.kind == KernelKind::rq) {
    const auto b = hn::Mul(squared, all(1 / (2 * factor.shape)));
    scale = hn::Div(one, hn::Add(one, b));
    shape = hn::Mul(all(factor.shape), hn::MulSub(b, scale, log_one_plus<T>(b)));
  }
}

template <class T>
HWY_INLINE Vector<T> rbf_correlations(const Covariance<T>& covariance,
                                      const MatrixRef<const T>& point, Index column) {
  auto exponent = all<T>(0);
  for (Index axis = 0; axis < point.cols; ++axis) {
    const auto scaled =
        hn::Mul(offsets(covariance, point, axis, column), all(covariance.inverse_length));
    exponent = hn::NegMulAdd(scaled, scaled, exponent);
  }
  return decay<T>(all<T>(1), exponent);
}

/// The covariances for the columns from `first` up to `last`, into out[0] and on.
template <class T>
HWY_NOINLINE void fill_expression(Covariance<T> covariance, MatrixRef<const T> point, Index first,
                                  Index last, T* out) {
  const Tag<T> tag;
  auto unused = all<T>(0);
  for (Index column = first; column < last; column += hn::Lanes(tag)) {
    hn::StoreU(evaluate_expression(covariance, point, column, -1, unused), tag,
               out + (column - first));
  }
}

template <class T>
HWY_INLINE void fill_row(Covariance<T> covariance, MatrixRef<const T> point, Index first,
                         Index last, T* row) {
  first -= first % row_alignment;
  if (covariance.factors != nullptr) {
    return fill_expression(covariance, point, first, last, row + first);
  }
  const Tag<T> tag;
  const auto signal = all(covariance.signal);
  for (Index column = first; column < last; column += hn::Lanes(tag)) {
    hn::StoreU(hn::Mul(signal, rbf_correlations(covariance, point, column)), tag, row + column);
  }
}

template <class T>
HWY_INLINE double dot_row(Covariance<T> covariance, MatrixRef<const T> point, const T* weights) {
  const Tag<T> tag;
  const bool expression = covariance.factors != nullptr;
  T covariances[stretch];
  double total = 0;
  for (Index first = 0; first < covariance.axes.cols; first += stretch) {
    const Index last = std::min(first + stretch, covariance.axes.cols);
    if (expression) fill_expression(covariance, point, first, last, covariances);
    auto sum = all<T>(0);
    for (Index column = first; column < last; column += hn::Lanes(tag)) {
      const auto k = expression ? hn::LoadU(tag, covariances + (column - first))
                                : rbf_correlations(covariance, point, column);
      sum = hn::MulAdd(k, hn::LoadU(tag, weights + column), sum);
    }
    total += total_of<T>(sum);
  }
  return expression ? total : covariance.signal * total;
}

/// For each stretch, one pass finds what all coordinates share, and then each has a short pass.
template <class T>
HWY_INLINE void gradient_row(Covariance<T> term, Index factor, Index row, const T* g,
                             MatrixRef<double> sums) {
  const Tag<T> tag;
  const MatrixRef<const T> point = term.axes.transposed().block(row, 0, 1, term.axes.rows);
  for (Index s = 0; s < sums.rows; ++s) sums(s, 0) = 0;
  T shared[stretch];
  for (Index first = 0; first < row; first += stretch) {
    const Index last = std::min(first + stretch, row);
    auto by_signal = all<T>(0);
    auto by_shape = all<T>(0);
    for (Index column = first; column < last; column += hn::Lanes(tag)) {
      auto squared = all<T>(0);
      auto scale = all<T>(0);
      auto shape = all<T>(0);
      const auto value = evaluate_expression(term, point, column, factor, squared);
      log_derivatives(term.factors[factor], squared, scale, shape);
      const auto inside = hn::FirstN(tag, std::min(last - column, row_alignment));
      const auto weight = hn::IfThenElseZero(inside, hn::Mul(hn::LoadU(tag, g + column), value));
      by_signal = hn::Add(by_signal, weight);
      by_shape = hn::MulAdd(weight, shape, by_shape);
      hn::StoreU(hn::Mul(weight, scale), tag, shared + (column - first));
    }
    sums(signal_sum, 0) += total_of<T>(by_signal);
    sums(shape_sum, 0) += total_of<T>(by_shape);
    for (Index axis = 0; axis < point.cols; ++axis) {
      auto sum = all<T>(0);
      for (Index column = first; column < last; column += hn::Lanes(tag)) {
        sum = hn::MulAdd(hn::LoadU(tag, shared + (column - first)),
                         scaled_squares(term, factor, axis, point, column), sum);
      }
      sums(first_axis_sum + axis, 0) += total_of<T>(sum);
    }
  }
}

void fill_f32(const Covariance<float>& covariance, MatrixRef<const float> point, Index first,
              Index last, float* row) {
  fill_row(covariance, point, first, last, row);
}
double dot_f32(const Covariance<float>& covariance, MatrixRef<const float> point,
               const float* weights) {
  return dot_row(covariance, point, weights);
}
void gradient_f32(const Covariance<float>& term, Index factor, Index row, const float* g,
                  MatrixRef<double> sums) {
  gradient_row(term, factor, row, g, sums);
}
void fill_f64(const Covariance<double>& covariance, MatrixRef<const double> point, Index first,
              Index last, double* row) {
  fill_row(covariance, point, first, last, row);
}
double dot_f64(const Covariance<double>& covariance, MatrixRef<const double> point,
               const double* weights) {
  return dot_row(covariance, point, weights);
}
void gradient_f64(const Covariance<double>& term, Index factor, Index row, const double* g,
                  MatrixRef<double> sums) {
  gradient_row(term, factor, row, g, sums);
}

}  // namespace penta::gp::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace penta::gp {

HWY_EXPORT(fill_f32);
HWY_EXPORT(fill_f64);
HWY_EXPORT(dot_f32);
HWY_EXPORT(dot_f64);
HWY_EXPORT(gradient_f32);
HWY_EXPORT(gradient_f64);

template <class T>
void SimdRows<T>::fill(const Covariance<T>& covariance, MatrixRef<const T> point, Index first,
                       Index last, T* row) {
  if constexpr (std::is_same_v<T, float>) {
    HWY_DYNAMIC_DISPATCH(fill_f32)(covariance, point, first, last, row);
  } else {
    HWY_DYNAMIC_DISPATCH(fill_f64)(covariance, point, first, last, row);
  }
}

template <class T>
double SimdRows<T>::dot(const Covariance<T>& covariance, MatrixRef<const T> point,
                        const T* weights) {
  if constexpr (std::is_same_v<T, float>) {
    return HWY_DYNAMIC_DISPATCH(dot_f32)(covariance, point, weights);
  } else {
    return HWY_DYNAMIC_DISPATCH(dot_f64)(covariance, point, weights);
  }
}

template <class T>
void SimdRows<T>::gradient(const Covariance<T>& term, Index factor, Index row, const T* g,
                           MatrixRef<double> sums) {
  if constexpr (std::is_same_v<T, float>) {
    HWY_DYNAMIC_DISPATCH(gradient_f32)(term, factor, row, g, sums);
  } else {
    HWY_DYNAMIC_DISPATCH(gradient_f64)(term, factor, row, g, sums);
  }
}

template struct SimdRows<float>;
template struct SimdRows<double>;

}  // namespace penta::gp
#endif
