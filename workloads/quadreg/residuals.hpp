#pragma once

#include <limits>

#include "workloads/quadreg/fit.hpp"

namespace penta::quadreg {

struct Interval {
  double low = std::numeric_limits<double>::infinity();
  double high = -std::numeric_limits<double>::infinity();
};

/// What a pass over the residuals r = u - p(t) of a fit finds. It runs on the host, and shares no
/// loop with the variants.
struct Residuals {
  Sums sums;  ///< as the variants' own, but with Σtᵏr in the place of Σtᵏu
  DoubleDouble sum_of_u;
  DoubleDouble sum_of_squares;  ///< Σr²
  Interval x;
  Interval y;
};

/// A plain pass rounds the fit's coefficients to doubles. With weights, each term has its own, and
/// the pass is extended.
Residuals residuals_of(const Data& data, const Fit& fit, Pass pass);

}  // namespace penta::quadreg
