#pragma once

#include <cstdint>

#include "workloads/quadreg/sums.hpp"

namespace penta::quadreg {

/// The tuned kernel for one core.
template <class Real>
Sums sum_in_lanes(const Real* x, const Real* y, std::int64_t rows, const Basis& basis, int degree,
                  Pass pass);

}  // namespace penta::quadreg
