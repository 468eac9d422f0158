#pragma once

#include <cmath>
#include <cstdint>

#include "harness/double_double.hpp"

#if defined(__AVX__) && defined(__FMA__)
#include <immintrin.h>
#endif

namespace penta::quadreg {

/// A CPU vector of doubles that computes like one double, so that the same templates serve both.
/// AVX2 keeps up with memory here, so there is no wider version.
struct Lanes {
#ifdef __AVX__
  static constexpr int size = 4;
#else
  static constexpr int size = 2;
#endif
  using Vector = double __attribute__((vector_size(size * sizeof(double))));

  Vector values = {};

  Lanes() = default;
  Lanes(Vector vector) : values(vector) {}
  Lanes(double each) : values(each - Vector{}) {}

  template <class Real>
  static Lanes load(const Real* from) {
    using Stored [[gnu::vector_size(size * sizeof(Real)), gnu::aligned(sizeof(Real))]] = Real;
    return __builtin_convertvector(*reinterpret_cast<const Stored*>(from), Vector);
  }

  /// Fills the lanes from `count` on with `padding`.
  template <class Real>
  static Lanes load(const Real* from, std::int64_t count, double padding) {
    Lanes lanes(padding);
    for (int lane = 0; lane < count; ++lane) lanes.values[lane] = from[lane];
    return lanes;
  }

  friend Lanes operator+(Lanes a, Lanes b) { return a.values + b.values; }
  friend Lanes operator-(Lanes a, Lanes b) { return a.values - b.values; }
  friend Lanes operator*(Lanes a, Lanes b) { return a.values * b.values; }
  friend Lanes operator-(Lanes a) { return -a.values; }
  friend Lanes lesser(Lanes a, Lanes b) { return a.values < b.values ? a.values : b.values; }
  friend Lanes greater(Lanes a, Lanes b) { return a.values > b.values ? a.values : b.values; }
  void operator+=(Lanes other) { values += other.values; }
};

inline Doubled<Lanes> exact_product(Lanes a, Lanes b) {
  Doubled<Lanes> product{a * b};
#if defined(__AVX__) && defined(__FMA__)
  product.lo.values = _mm256_fmsub_pd(a.values, b.values, product.hi.values);
#else
  for (int lane = 0; lane < Lanes::size; ++lane) {
    product.lo.values[lane] = std::fma(a.values[lane], b.values[lane], -product.hi.values[lane]);
  }
#endif
  return product;
}

inline DoubleDouble sum_of_lanes(const Doubled<Lanes>& lanes) {
  DoubleDouble sum;
  for (int lane = 0; lane < Lanes::size; ++lane) {
    sum += DoubleDouble{lanes.hi.values[lane], lanes.lo.values[lane]};
  }
  return sum;
}

}  // namespace penta::quadreg
