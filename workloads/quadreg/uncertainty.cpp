/// With M the matrix of the normal equations, the centred coefficients have the covariance
/// deviation² M⁻¹. All that is reported is linear in them.

#include "workloads/quadreg/uncertainty.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "core/statistics.hpp"

namespace penta::quadreg {
namespace {

/// The 97.5% quantile of the standard normal distribution.
constexpr double normal_quantile = 1.959963984540054;

/// The 97.5% quantile of Student's t: by bisection, or for many degrees of freedom by the
/// Cornish-Fisher expansion, which is then right to eight digits.
double student_quantile(std::int64_t freedom) {
  if (freedom <= 1000) return statistics::students_t(0.025, static_cast<int>(freedom));
  const auto nu = static_cast<double>(freedom);
  constexpr double z2 = normal_quantile * normal_quantile;
  return normal_quantile * (1 + (z2 + 1) / (4 * nu) + ((5 * z2 + 16) * z2 + 3) / (96 * nu * nu));
}

}  // namespace

Uncertainty::Uncertainty(const Data& data, const Fit& fit, const Residuals& residuals)
    : basis_(fit.basis),
      size_(static_cast<int>(fit.centred.size())),
      equations_(residuals.sums, size_ - 1, total_weight(data)),
      degrees_of_freedom_(rows_of(data) - size_) {
  const Weights& weights = weights_of(data);
  const double length = std::sqrt(residuals.sum_of_squares.hi);
  chi_squared_ = std::pow(length / basis_.y.gain / weights.unit_error, 2);
  if (!weights.values.empty()) {
    deviation_ = weights.unit_error * basis_.y.gain;
    coverage_factor_ = normal_quantile;
  } else if (degrees_of_freedom_ > 0) {
    deviation_ = length / std::sqrt(degrees_of_freedom_);
    coverage_factor_ = student_quantile(degrees_of_freedom_);
  } else {
    deviation_ = std::numeric_limits<double>::quiet_NaN();
  }
}

double Uncertainty::of_combination(Polynomial factors) const {
  double largest = 0;
  for (const DoubleDouble factor : factors) largest = std::max(largest, std::abs(factor.hi));
  for (DoubleDouble& factor : factors) factor = factor / DoubleDouble{largest};
  const Polynomial solved = equations_.solve(factors);
  DoubleDouble variance;
  for (int k = 0; k < size_; ++k) variance += factors[k] * solved[k];
  return deviation_ * std::sqrt(variance.hi) * largest;
}

std::vector<double> Uncertainty::of_coefficients() const {
  std::vector<Polynomial> factors(size_, Polynomial(size_));
  for (int power = 0; power < size_; ++power) {
    Polynomial one(size_);
    one[power].hi = 1;
    const Polynomial expanded = uncentred(one, basis_.x);
    for (int k = 0; k < size_; ++k) factors[k][power] = expanded[k];
  }
  std::vector<double> errors(size_);
  for (int k = 0; k < size_; ++k) {
    errors[k] = std::ldexp(of_combination(factors[k]), unit_exponent(basis_, k));
  }
  return errors;
}

double Uncertainty::at(double x) const {
  Polynomial powers = {{1}};
  while (std::ssize(powers) < size_)
    powers.push_back(powers.back() * basis_.x.centred<DoubleDouble>(x));
  return of_combination(powers) / basis_.y.gain;
}

}  // namespace penta::quadreg
