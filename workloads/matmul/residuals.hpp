#pragma once

#include <cstdint>
#include <limits>
#include <vector>

#include "workloads/matmul/problem.hpp"

namespace penta::matmul_workload {

/// Below this, T's rounding errors stop shrinking with the numbers. Errors are never measured on
/// a smaller scale.
template <class T>
inline constexpr double underflow_scale =
    std::numeric_limits<T>::min() / std::numeric_limits<T>::epsilon();

/// For a random vector x, each row's |C x - A (B x)| as a share of its |A| |B| |x|. It is worked
/// out on the host, in double, by Kokkos Kernels. No entry of x is small, so no wrong element of C
/// can hide behind one.
template <class T>
std::vector<double> row_residuals(const Product<T>& product, std::uint64_t seed);

}  // namespace penta::matmul_workload
