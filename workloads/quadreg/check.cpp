#include "workloads/quadreg/check.hpp"

#include <algorithm>
#include <cmath>

namespace penta::quadreg {
namespace {

/// Past this, the centred fit has too few digits to be called an answer.
constexpr double loosest_tolerance = 1e-4;

/// Keeps in `worst` whichever is nearer to failing. An error above 1, or NaN, is given as 1.
void keep_worst(Check& worst, double error, double size, double tolerance) {
  const double relative = error == 0 ? 0 : std::fmin(error / size, 1.0);
  if (relative / tolerance > worst.error / worst.tolerance) {
    worst.error = relative;
    worst.tolerance = tolerance;
  }
}

double magnitude(const Interval& interval) { return std::max(-interval.low, interval.high); }

}  // namespace

Audit::Audit(const Data& data, const Fit& fit)
    : fit_(fit),
      rows_(rows_of(data)),
      tolerance_(precision_of(data) == Precision::f32 ? 1e-4 : 1e-9),
      negligible_(precision_of(data) == Precision::f32 ? 1e-1 : 1e-3) {
  if (!fit.refined) measure(data, Pass::plain);
  if (fit.refined || !(most_noise() <= tolerance_ / 100)) measure(data, Pass::extended);
}

void Audit::measure(const Data& data, Pass pass) {
  const Basis& basis = fit_.basis;
  const int degree = static_cast<int>(fit_.centred.size()) - 1;
  residuals_ = residuals_of(data, fit_, pass);
  const NormalEquations equations(residuals_.sums, degree, rows_);
  const Polynomial correction = equations.solve();

  Polynomial truth = fit_.centred;
  double reach = equations.size_of_u();
  for (int k = 0; k <= degree; ++k) {
    if (pass == Pass::plain) truth[k].lo = 0;
    truth[k] += correction[k];
    reach = std::max(reach, equations.size_of_power(k) * std::abs(truth[k].hi));
  }
  const Sensitivity sensitivity = equations.sensitivity(truth, basis.x);
  truth = uncentred(truth, basis.x);
  truth[0] += DoubleDouble{basis.y.center * basis.y.gain};

  // Extended sums gather a few roundings; plain ones need no margin, as they cancel by far.
  const double roundoff = pass == Pass::plain ? plain_roundoff : 16 * extended_roundoff;
  const auto entry = [&](double error, double size, double sensitive) {
    return Entry{std::abs(error), size, sensitive == 0 ? 0 : roundoff * sensitive / size};
  };
  centred_.clear();
  uncentred_.clear();
  // A coefficient whose term is negligible beside y is held to that size, since it may be zero.
  double least_size = negligible_ * magnitude(residuals_.y) * basis.y.gain;
  for (int k = 0; k <= degree; ++k, least_size /= magnitude(residuals_.x) * basis.x.gain) {
    centred_.push_back(
        entry(correction[k].hi, reach / equations.size_of_power(k), sensitivity.centred[k]));
    uncentred_.push_back(entry((truth[k] - DoubleDouble{scaled(fit_.coefficients[k], k)}).hi,
                               std::max(std::abs(truth[k].hi), least_size),
                               sensitivity.uncentred[k]));
  }
}

double Audit::scaled(double coefficient, int k) const {
  return std::ldexp(coefficient, -unit_exponent(fit_.basis, k));
}

double Audit::most_noise() const {
  double most = 0;
  for (const auto* entries : {&centred_, &uncentred_}) {
    for (const Entry& entry : *entries) most = std::max(most, std::fmin(entry.noise, 1.0));
  }
  return most;
}

Check Audit::check() const {
  Check worst{.tolerance = tolerance_, .method = "coefficients against a fit of their residuals"};
  for (const Entry& entry : centred_) {
    // An audit that rounding has blinded passes nothing.
    const bool blind = !(entry.noise <= loosest_tolerance);
    keep_worst(worst, blind ? entry.noise * entry.size : entry.error, entry.size,
               blind ? loosest_tolerance : tolerance_ + entry.noise);
  }
  for (const Entry& entry : uncentred_) {
    keep_worst(worst, entry.error, entry.size, tolerance_ + std::fmin(entry.noise, 0.5));
  }
  return worst;
}

Check Audit::compare(const Fit& reference) const {
  Check worst{.tolerance = tolerance_, .method = "every coefficient against the reference"};
  for (int k = 0; k < std::ssize(uncentred_); ++k) {
    const double difference =
        scaled(fit_.coefficients[k], k) - scaled(reference.coefficients[k], k);
    keep_worst(worst, std::abs(difference), uncentred_[k].size,
               tolerance_ + std::fmin(uncentred_[k].noise, 0.5));
  }
  return worst;
}

std::optional<int> Audit::few_digits() const {
  if (most_noise() <= tolerance_) return {};
  return static_cast<int>(-std::log10(most_noise()));
}

double Audit::r_squared() const {
  const DoubleDouble mean = residuals_.sum_of_u / DoubleDouble{static_cast<double>(rows_)};
  const DoubleDouble about_mean =
      residuals_.sums.values[squares_index] - mean * residuals_.sum_of_u;
  if (about_mean.hi == 0) return 1;
  return std::max(((about_mean - residuals_.sum_of_squares) / about_mean).hi, 0.0);
}

double Audit::rms_residual() const {
  return std::sqrt(residuals_.sum_of_squares.hi / static_cast<double>(rows_)) / fit_.basis.y.gain;
}

}  // namespace penta::quadreg
