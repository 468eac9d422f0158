#pragma once

/// From a kernel expression to the table that Kokkos kernels read, and from their sums back.

#include <functional>
#include <span>
#include <vector>

#include "gp/covariance/covariance.hpp"
#include "gp/covariance/parameters.hpp"

namespace penta::gp {

/// `scales` gets the rows of Expression::inverse_scales, then those of inverse_periods.
template <class T>
void write_factors(const GpKernel& kernel, const Axes& axes, std::span<Factor<T>> factors,
                   MatrixRef<T> scales);

/// Those two tables, or a copy of them on a GPU.
template <class T>
Expression<T> expression_in(const Factor<T>* factors, MatrixRef<const T> scales) {
  const Index count = scales.rows / 2;
  return {factors, scales.block(0, 0, count, scales.cols),
          scales.block(count, 0, count, scales.cols)};
}

/// Which of a kernel's derivatives one pass over the pairs of points sums.
struct GradientPass {
  Index first_factor;  ///< of the term
  Index factors;       ///< in the term
  Index factor;        ///< within the term
  Index sums;          ///< how many GradientSums it has
};

/// The gradient in the order of Parameters::list(). `sums_of` gives the GradientSums of a pass over
/// the strict lower triangle, and `trace` is that of G.
std::vector<double> gradient_from(
    const Parameters& parameters, const Axes& axes, double trace,
    const std::function<std::vector<double>(const GradientPass&)>& sums_of);

}  // namespace penta::gp
