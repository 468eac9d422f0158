#pragma once

/// The sums from which the normal equations are made. For a parabola:
///
///   for each pair (t, u):  Σu += u;  Σt += t;  Σt² += t²;  Σtu += tu;
///                          Σt³ += t³;  Σt⁴ += t⁴;  Σt²u += t²u
///
/// Each degree adds three. One more, Σu², tells how much the rounding of the others matters.

#include "workloads/quadreg/basis.hpp"

namespace penta::quadreg {

inline constexpr int max_degree = 10;

enum class Pass {
  plain,     ///< terms and sums in doubles
  extended,  ///< in double-doubles: ten times the arithmetic, and twice the digits
};

/// Above this, no data is conditioned well enough for a plain pass to be worth trying first.
inline constexpr int max_plain_degree = 3;

/// Where each sum is kept. Those of a lower degree come first.
inline constexpr int squares_index = 0;
constexpr int power_index(int k) { return 3 * k / 2 + k % 2; }  ///< Σtᵏ, from k = 1
constexpr int mixed_index(int k) { return 3 * k + 1; }          ///< Σtᵏu, from k = 0
constexpr int sum_count(int degree) { return 3 * degree + 2; }

/// Calls `take(index, term)` for each term of one pair but u². `degree` is at most `Capacity`.
template <int Capacity, class Number, class Take>
PENTA_HOST_DEVICE void for_each_term(int degree, Number t, Number u, const Take& take) {
  take(mixed_index(0), u);
  Number power = t;
  Number odd_power = t;
  PENTA_UNROLL
  for (int k = 1; k <= Capacity; ++k) {
    if (k > degree) break;
    take(power_index(2 * k - 1), odd_power);
    take(power_index(2 * k), power * power);
    take(mixed_index(k), power * u);
    const Number next = power * t;
    odd_power = power * next;
    power = next;
  }
}

template <class Number, int Capacity>
struct PowerSums {
  static constexpr int size = sum_count(Capacity);
  Number values[size] = {};

  /// T is double, or a vector of them, and Number is T or Doubled<T>.
  template <class T>
  PENTA_HOST_DEVICE void add(const Basis& basis, T x, T y, int degree = Capacity) {
    const auto u = basis.y.centred<Number>(y);
    values[squares_index] += u * u;
    for_each_term<Capacity>(degree, basis.x.centred<Number>(x), u,
                            [&](int index, Number term) { values[index] += term; });
  }

  /// The same with each term times a weight, for Number = DoubleDouble.
  PENTA_HOST_DEVICE void add_weighted(const Basis& basis, double x, double y, double weight,
                                      int degree) {
    const auto u = basis.y.centred<Number>(y);
    values[squares_index] += Number{weight} * u * u;
    for_each_term<Capacity>(degree, basis.x.centred<Number>(x), u, [&](int index, Number term) {
      values[index] += Number{weight} * term;
    });
  }

  PENTA_HOST_DEVICE void operator+=(const PowerSums& other) {
    for (int i = 0; i < size; ++i) values[i] += other.values[i];
  }

  template <class Other, int OtherCapacity>
  void merge(const PowerSums<Other, OtherCapacity>& other) {
    for (int i = 0; i < other.size; ++i) values[i] += widened(other.values[i]);
  }
};

/// What a pass over all the pairs delivers.
using Sums = PowerSums<DoubleDouble, max_degree>;

}  // namespace penta::quadreg
