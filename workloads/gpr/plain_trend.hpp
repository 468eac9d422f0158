#pragma once

/// The trend of an answer, worked through again in extended precision. Beside the trend itself the
/// answer gives polynomials g = C⁻¹ h, whose values at the points are the columns of G here. They
/// are right if Gᵀ K'⁻¹ G = I, and the trend is the best one if Gᵀ z = 0. See gp/models/trend.hpp.

#include <span>
#include <vector>

#include "gp/models/trend.hpp"
#include "harness/check.hpp"
#include "workloads/gpr/norms.hpp"
#include "workloads/gpr/problem.hpp"

namespace penta::gpr {

/// A number, and the size of the terms whose rounding it may carry.
struct Rounded {
  long double value = 0;
  long double size = 0;
};

/// Check::add() for an error that is relative to that size.
inline void add(Check& check, const char* name, std::optional<Index> index, const Rounded& expected,
                double found) {
  check.add(relative(found - expected.value, expected.size), name, index,
            static_cast<double>(expected.value), found);
}

/// Polynomial 0 is the trend, and those from 1 on are g. Zero without a trend.
Rounded polynomial_at(const gp::TrendEstimate& trend, Index polynomial,
                      std::span<const double> point);

/// Without a trend, all that it gives is zero.
class PlainTrend {
 public:
  PlainTrend(const Problem& problem, const Answer& answer, double matrix_norm);

  [[nodiscard]] Rounded mean_at(std::span<const double> point) const;

  /// |g(point) - Gᵀ w|², with g as zero for an empty point.
  [[nodiscard]] Rounded variance_at(std::span<const double> point,
                                    const std::vector<double>& w) const;

  /// What the trend adds to minus twice the log likelihood.
  [[nodiscard]] Rounded likelihood_terms() const { return likelihood_terms_; }

  /// Of what estimating the trend took out of the weights.
  [[nodiscard]] const Norms& removed_weights() const { return removed_; }

  [[nodiscard]] Check check(double tolerance) const;

 private:
  /// Column j of G times w, where w comes from a solve with K'.
  [[nodiscard]] Rounded column_times(Index j, const std::vector<double>& w) const;
  std::vector<double> project_out_of_values();

  const Problem& problem_;
  const Answer& answer_;
  double matrix_norm_;
  gp::Rows columns_;  ///< of G
  gp::Rows sizes_;    ///< of the terms of each entry
  gp::Rows solved_;   ///< K'⁻¹ G
  Norms removed_;
  Rounded likelihood_terms_;
};

}  // namespace penta::gpr
