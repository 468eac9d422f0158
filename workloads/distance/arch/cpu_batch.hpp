#pragma once

#include <cstdint>

#include "workloads/distance/sums.hpp"

namespace penta::distance {

/// The pairs that a CPU sums in SIMD lanes, with no carry between them.
inline constexpr int cpu_batch = 64;

/// The sum of the squared differences of one batch. `scale` is as for squared_difference().
ExactSum sum_batch(const std::int32_t* p, const std::int32_t* q, double scale);

template <class Real>
double sum_batch(const Real* p, const Real* q, double scale);

}  // namespace penta::distance
