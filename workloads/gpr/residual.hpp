#pragma once

/// The residual K' z - f, by means that no variant uses: the C library's functions, in double,
/// and the gemv of Kokkos Kernels. It leaves out a trend, and the points' own variances.

#include <vector>

#include "workloads/gpr/problem.hpp"

namespace penta::gpr {

struct Residual {
  std::vector<double> entries;
  double matrix_norm = 0;  ///< the largest row sum of K'
};

/// The factors have replaced K', so this builds it again, a panel at a time.
Residual dense_residual(Backend backend, const Problem& problem,
                        const std::vector<double>& weights);

/// For a grid too large for that: the residual as an m x m matrix, times a random unit vector.
Residual grid_residual(const Problem& problem, const std::vector<double>& weights);

}  // namespace penta::gpr
