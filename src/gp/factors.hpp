#pragma once

/// From a kernel expression to the table that Kokkos kernels read, and from their sums back.

#include <span>
#include <vector>

#include "gp/covariance.hpp"
#include "gp/parameters.hpp"

namespace penta::gp {

template <class T>
void write_factors(const GpKernel& kernel, std::span<Factor<T>> factors,
                   MatrixRef<T> inverse_scales);

/// The gradient in the order of Parameters::list(), given each factor's GradientSums over the
/// strict lower triangle, and the trace of G.
std::vector<double> gradient_from(const Parameters& parameters,
                                  const std::vector<std::vector<double>>& sums, double trace);

}  // namespace penta::gp
