#pragma once

#include <vector>

#include "workloads/quadreg/sums.hpp"

namespace penta::quadreg {

/// Coefficients, the constant term first.
using Polynomial = std::vector<DoubleDouble>;

/// The rounding error of a sum in each precision, with a little to spare.
inline constexpr double plain_roundoff = 0x1p-53;
inline constexpr double extended_roundoff = 0x1p-102;

/// p(z - center × gain) in powers of z = x × gain: the coefficients of x, but for powers of two.
Polynomial uncentred(Polynomial p, const Axis& x);

/// How far each coefficient can move, for each unit of relative error in the terms of the sums.
struct Sensitivity {
  std::vector<double> centred;
  std::vector<double> uncentred;
};

/// The system Σₗ (Σtᵏ⁺ˡ) aₗ = Σtᵏu. It is tiny, so it is always solved in extended precision, and
/// the sums alone limit the accuracy. If they leave it singular, every answer is NaN.
class NormalEquations {
 public:
  /// `rows` is Σt⁰: the number of pairs, or the sum of their weights.
  NormalEquations(const Sums& sums, int degree, DoubleDouble rows);

  [[nodiscard]] Polynomial solve() const { return solve(right_side_); }
  [[nodiscard]] Polynomial solve(Polynomial right_side) const;

  /// The root mean square of tᵏ, and of u.
  [[nodiscard]] double size_of_power(int k) const { return power_sizes_[k]; }
  [[nodiscard]] double size_of_u() const { return u_size_; }

  [[nodiscard]] Sensitivity sensitivity(const Polynomial& solution, const Axis& x) const;

 private:
  int size_;
  double rows_;
  std::vector<Polynomial> factors_;  ///< L below the diagonal, U on and above it
  Polynomial right_side_;
  std::vector<double> power_sizes_;
  double u_size_;
};

}  // namespace penta::quadreg
