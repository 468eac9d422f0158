#include "gp/covariance/arch/simd_rows.hpp"

#include <algorithm>

#include "gp/covariance/arch/simd_targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "gp/covariance/arch/simd_rows.cpp"
#include <hwy/foreach_target.h>

#include <hwy/contrib/math/math-inl.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace penta::gp::HWY_NAMESPACE {

#include "gp/covariance/arch/simd_formulas-inl.hpp"

constexpr Index chunk = 256;  ///< short sums in T, gathered in double

/// From one point to the fixed points from `column` on.
template <class T>
struct RowOffsets {
  const MatrixRef<const T>& axes;
  const MatrixRef<const T>& point;
  Index column;

  HWY_INLINE Number<T> operator()(Index axis) const {
    return hn::LoadU(Tag<T>(), axes.data + axis * axes.row_stride + column) - all(point(0, axis));
  }
};

template <class T>
HWY_INLINE Number<T> rbf_correlations(const Covariance<T>& covariance,
                                      const MatrixRef<const T>& point, Index column) {
  const RowOffsets<T> offsets{covariance.axes, point, column};
  auto squared = all<T>(0);
  for (Index axis = 0; axis < point.cols; ++axis) {
    const auto scaled = offsets(axis) * all(covariance.inverse_length);
    squared = hn::MulAdd(scaled, scaled, squared);
  }
  return rbf<T>(squared);
}

/// The covariances for the columns from `first` up to `last`, into out[0] and on.
template <class T>
HWY_NOINLINE void fill_expression(Covariance<T> covariance, MatrixRef<const T> point, Index first,
                                  Index last, T* out) {
  const Tag<T> tag;
  for (Index column = first; column < last; column += hn::Lanes(tag)) {
    const RowOffsets<T> offsets{covariance.axes, point, column};
    hn::StoreU(evaluate(covariance.expression, offsets).value, tag, out + (column - first));
  }
}

template <class T>
void fill_row(Covariance<T> covariance, MatrixRef<const T> point, Index first, Index last, T* row) {
  first -= first % row_alignment;
  if (covariance.expression.factors != nullptr) {
    return fill_expression(covariance, point, first, last, row + first);
  }
  const Tag<T> tag;
  const auto signal = all(covariance.signal);
  for (Index column = first; column < last; column += hn::Lanes(tag)) {
    hn::StoreU(hn::Mul(signal, rbf_correlations(covariance, point, column)), tag, row + column);
  }
}

template <class T>
double dot_row(Covariance<T> covariance, MatrixRef<const T> point, const T* weights) {
  const Tag<T> tag;
  const bool expression = covariance.expression.factors != nullptr;
  T covariances[chunk];
  double total = 0;
  for (Index first = 0; first < covariance.axes.cols; first += chunk) {
    const Index last = std::min(first + chunk, covariance.axes.cols);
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

/// For each chunk, one pass finds what all coordinates share, and then each has a short pass.
template <class T>
void gradient_row(Covariance<T> term, Index factor, Index row, const T* g, MatrixRef<double> sums) {
  const Tag<T> tag;
  const MatrixRef<const T> point = term.axes.transposed().block(row, 0, 1, term.axes.rows);
  for (Index s = 0; s < sums.rows; ++s) sums(s, 0) = 0;
  T shared[chunk];
  for (Index first = 0; first < row; first += chunk) {
    const Index last = std::min(first + chunk, row);
    auto by_signal = all<T>(0);
    auto by_alpha = all<T>(0);
    for (Index column = first; column < last; column += hn::Lanes(tag)) {
      const RowOffsets<T> offsets{term.axes, point, column};
      const auto [value, squared] = evaluate(term.expression, offsets, factor);
      const auto [scale, alpha] = log_derivatives(term.expression.factors[factor], squared);
      const auto inside = hn::FirstN(tag, std::min(last - column, row_alignment));
      const auto weight = hn::IfThenElseZero(inside, hn::Mul(hn::LoadU(tag, g + column), value));
      by_signal = hn::Add(by_signal, weight);
      by_alpha = hn::MulAdd(weight, alpha, by_alpha);
      hn::StoreU(hn::Mul(weight, scale), tag, shared + (column - first));
    }
    sums(signal_sum, 0) += total_of<T>(by_signal);
    sums(alpha_sum, 0) += total_of<T>(by_alpha);
    for (Index axis = 0; axis < sums.rows - first_axis_sum; ++axis) {
      auto sum = all<T>(0);
      for (Index column = first; column < last; column += hn::Lanes(tag)) {
        const RowOffsets<T> offsets{term.axes, point, column};
        sum = hn::MulAdd(hn::LoadU(tag, shared + (column - first)),
                         axis_term(term.expression, factor, axis, offsets), sum);
      }
      sums(first_axis_sum + axis, 0) += total_of<T>(sum);
    }
  }
}

/// Even and odd rows are summed apart, which keeps twice as many multiply-adds in flight.
void subtract_rows_f64(const double* weights, const double* rows, Index stride, Index count,
                       double* out) {
  const Tag<double> tag;
  constexpr Index lanes = hn::MaxLanes(Tag<double>());
  constexpr Index vectors = row_alignment / lanes;
  Number<double> even[vectors];
  Number<double> odd[vectors];
  for (Index v = 0; v < vectors; ++v) even[v] = odd[v] = all(0.0);
  const auto add_row = [&](Index k, Number<double>* sums) HWY_ATTR {
    const auto weight = all(weights[k * stride]);
    for (Index v = 0; v < vectors; ++v)
      sums[v] = hn::MulAdd(weight, hn::LoadU(tag, rows + k * stride + v * lanes), sums[v]);
  };
  for (Index k = 0; k + 1 < count; k += 2) {
    add_row(k, even);
    add_row(k + 1, odd);
  }
  if (count % 2 == 1) add_row(count - 1, even);
  for (Index v = 0; v < vectors; ++v)
    hn::StoreU(hn::LoadU(tag, out + v * lanes) - (even[v] + odd[v]), tag, out + v * lanes);
}

/// Highway exports no templates.
constexpr auto& fill_f32 = fill_row<float>;
constexpr auto& fill_f64 = fill_row<double>;
constexpr auto& dot_f32 = dot_row<float>;
constexpr auto& dot_f64 = dot_row<double>;
constexpr auto& gradient_f32 = gradient_row<float>;
constexpr auto& gradient_f64 = gradient_row<double>;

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
HWY_EXPORT(subtract_rows_f64);

void subtract_rows(const double* weights, const double* rows, Index stride, Index count,
                   double* out) {
  HWY_DYNAMIC_DISPATCH(subtract_rows_f64)(weights, rows, stride, count, out);
}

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
