#pragma once

/// Checks of a finished product on the host.
///
/// A random vector tests all of C in O(n²), but its tolerance must allow for the rounding of a
/// whole row, and in f32 a wrong element can be smaller than that. It still lifts its row's
/// residual far above the others. So the rows with the largest residuals are recomputed, and there
/// each element is held to its own rounding.

#include <cstdint>
#include <vector>

#include "harness/workload.hpp"
#include "workloads/matmul/product.hpp"

namespace penta::matmul_workload {

/// Throws InputError if the true product lies beyond the range of T.
template <class T>
std::vector<Check> check_product(const Product<T>& product, std::uint64_t seed);

/// Holds every element of C against another result for the same A and B.
template <class T>
Check compare_with_reference(const Product<T>& product, const T* reference);

/// The norm of C's error against a product in double, over the norm of that product. It is taken
/// over evenly spaced rows, which are the same for every variant.
double error_against_double(const Product<float>& product);

}  // namespace penta::matmul_workload
