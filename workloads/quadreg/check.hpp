#pragma once

#include <optional>
#include <vector>

#include "harness/check.hpp"
#include "workloads/quadreg/residuals.hpp"

namespace penta::quadreg {

/// Measures the errors of a fit by its residuals. Those of the true fit are orthogonal to every
/// power of t, so fitting the residuals in their turn gives the error of each coefficient.
class ErrorAnalysis {
 public:
  ErrorAnalysis(const Data& data, const Fit& fit);

  /// The relative error of the coefficient that is nearest to failing, in either basis.
  [[nodiscard]] Check check() const;
  [[nodiscard]] Check compare(const Fit& reference) const;

  /// The digits of the coefficients of x that even extended precision can guarantee, if those are
  /// fewer than the check asks of a well-posed fit.
  [[nodiscard]] std::optional<int> few_digits() const;

  [[nodiscard]] double r_squared() const;
  [[nodiscard]] double rms_residual() const;
  [[nodiscard]] const Residuals& residuals() const { return residuals_; }

 private:
  /// One coefficient, in the units of the basis.
  struct Entry {
    double error = 0;
    double size = 0;      ///< what its error is relative to
    double noise = 0;     ///< how far the analysis's own rounding can move it, relative to `size`
    double expected = 0;  ///< the right value, in the units of the data
  };

  void measure(const Data& data, Pass pass);
  [[nodiscard]] double most_noise() const;
  [[nodiscard]] double scaled(double coefficient, int k) const;

  Fit fit_;
  DoubleDouble total_weight_;
  double tolerance_;
  double negligible_;
  Residuals residuals_;
  std::vector<Entry> centred_;
  std::vector<Entry> uncentred_;
};

}  // namespace penta::quadreg
