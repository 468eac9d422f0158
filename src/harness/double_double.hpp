#pragma once

#include <cmath>

#include "core/host_device.hpp"

namespace penta {

/// A number held as the unevaluated sum of two, with about 32 digits. T is double, or a vector of
/// them. The error of each operation is near 2⁻¹⁰⁵ times the size of its operands.
template <class T>
struct Doubled {
  T hi = {};
  T lo = {};
};

using DoubleDouble = Doubled<double>;

/// Knuth's two-sum: a + b, and the error of rounding it.
template <class T>
PENTA_HOST_DEVICE Doubled<T> two_sum(T a, T b) {
  const T sum = a + b;
  const T b_part = sum - a;
  return {sum, (a - (sum - b_part)) + (b - b_part)};
}

/// a × b, and the error of rounding it.
PENTA_HOST_DEVICE DoubleDouble exact_product(double a, double b) {
#ifdef __CUDA_ARCH__
  const double product = __dmul_rn(a, b);  // which nvcc never fuses into a later addition
#else
  const double product = a * b;
#endif
  return {product, std::fma(a, b, -product)};
}

template <class T>
PENTA_HOST_DEVICE Doubled<T> renormalised(T large, T small) {
  const T hi = large + small;
  return {hi, small - (hi - large)};
}

template <class T>
PENTA_HOST_DEVICE Doubled<T> operator+(Doubled<T> a, Doubled<T> b) {
  const Doubled<T> sum = two_sum(a.hi, b.hi);
  return renormalised(sum.hi, sum.lo + (a.lo + b.lo));
}

template <class T>
PENTA_HOST_DEVICE Doubled<T> operator-(Doubled<T> a, Doubled<T> b) {
  return a + Doubled<T>{-b.hi, -b.lo};
}

template <class T>
PENTA_HOST_DEVICE void operator+=(Doubled<T>& a, Doubled<T> b) {
  a = a + b;
}

template <class T>
PENTA_HOST_DEVICE Doubled<T> operator*(Doubled<T> a, Doubled<T> b) {
  const Doubled<T> product = exact_product(a.hi, b.hi);
  return renormalised(product.hi, a.hi * b.lo + (a.lo * b.hi + product.lo));
}

inline DoubleDouble operator/(DoubleDouble a, DoubleDouble b) {
  const double first = a.hi / b.hi;
  return renormalised(first, (a - b * DoubleDouble{first}).hi / b.hi);
}

/// For code that is written once for both precisions.
template <class T>
PENTA_HOST_DEVICE Doubled<T> widened(T value) {
  return {value};
}

template <class T>
PENTA_HOST_DEVICE Doubled<T> widened(Doubled<T> value) {
  return value;
}

}  // namespace penta
