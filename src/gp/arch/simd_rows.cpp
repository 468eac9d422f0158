#include "gp/arch/simd_rows.hpp"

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

/// exp(-distance²) to the fixed points from `column` on. NaN stays NaN.
template <class T>
HWY_INLINE auto correlations(const Covariance<T>& covariance, const MatrixRef<const T>& point,
                             Index column) {
  const Tag<T> tag;
  auto exponent = hn::Zero(tag);
  for (Index axis = 0; axis < point.cols; ++axis) {
    const auto fixed =
        hn::LoadU(tag, covariance.axes.data + axis * covariance.axes.row_stride + column);
    const auto offset = hn::Sub(fixed, hn::Set(tag, point(0, axis)));
    const auto scaled = hn::Mul(offset, hn::Set(tag, covariance.inverse_length));
    exponent = hn::NegMulAdd(scaled, scaled, exponent);
  }
  const auto least = hn::Set(tag, -negligible_beyond<T>);
  return hn::IfThenElse(hn::Ge(exponent, least), hn::Exp(tag, hn::Max(exponent, least)),
                        hn::IfThenZeroElse(hn::Lt(exponent, least), exponent));
}

template <class T>
HWY_INLINE void fill_row(Covariance<T> covariance, MatrixRef<const T> point, Index first,
                         Index last, T* row) {
  const Tag<T> tag;
  const auto signal = hn::Set(tag, covariance.signal);
  for (Index column = first - first % row_alignment; column < last; column += hn::Lanes(tag)) {
    hn::StoreU(hn::Mul(signal, correlations(covariance, point, column)), tag, row + column);
  }
}

template <class T>
HWY_INLINE double dot_row(Covariance<T> covariance, MatrixRef<const T> point, const T* weights) {
  constexpr Index stretch = 256;  // short sums in T, gathered in double
  const Tag<T> tag;
  double total = 0;
  for (Index first = 0; first < covariance.axes.cols; first += stretch) {
    const Index last = std::min(first + stretch, covariance.axes.cols);
    auto sum = hn::Zero(tag);
    for (Index column = first; column < last; column += hn::Lanes(tag)) {
      sum = hn::MulAdd(correlations(covariance, point, column), hn::LoadU(tag, weights + column),
                       sum);
    }
    total += hn::GetLane(hn::SumOfLanes(tag, sum));
  }
  return covariance.signal * total;
}

void fill_f32(const Covariance<float>& covariance, MatrixRef<const float> point, Index first,
              Index last, float* row) {
  fill_row(covariance, point, first, last, row);
}
void fill_f64(const Covariance<double>& covariance, MatrixRef<const double> point, Index first,
              Index last, double* row) {
  fill_row(covariance, point, first, last, row);
}
double dot_f32(const Covariance<float>& covariance, MatrixRef<const float> point,
               const float* weights) {
  return dot_row(covariance, point, weights);
}
double dot_f64(const Covariance<double>& covariance, MatrixRef<const double> point,
               const double* weights) {
  return dot_row(covariance, point, weights);
}

}  // namespace penta::gp::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace penta::gp {

HWY_EXPORT(fill_f32);
HWY_EXPORT(fill_f64);
HWY_EXPORT(dot_f32);
HWY_EXPORT(dot_f64);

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

template struct SimdRows<float>;
template struct SimdRows<double>;

}  // namespace penta::gp
#endif
