#pragma once

/// A product as Kokkos Views, for the variants that launch kernels.

#include "core/teams.hpp"
#include "workloads/matmul/variants.hpp"

namespace penta::matmul_workload {

template <class Exec, class T>
struct Matrices : Shape {
  template <class Value>
  using Matrix = Kokkos::View<Value**, Kokkos::LayoutRight, Exec, Kokkos::MemoryUnmanaged>;

  Matrix<const T> a;
  Matrix<const T> b;
  Matrix<T> c;

  Matrices(const Exec& /*exec*/, const Product<T>& product)
      : Shape(product),
        a(product.a, rows, depth),
        b(product.b, depth, cols),
        c(product.c, rows, cols) {}

  /// The teams that cover C with a block each.
  [[nodiscard]] Launch covered_by(Block block) const {
    return {block, blocks_to_cover(rows, block.rows), blocks_to_cover(cols, block.cols)};
  }

  /// Works out C[i][j] straight from A and B, unless it lies beyond the edge.
  KOKKOS_FUNCTION void compute_element(Index i, Index j) const {
    if (i >= rows || j >= cols) return;
    T sum = 0;
    for (Index l = 0; l < depth; ++l) sum += a(i, l) * b(l, j);
    c(i, j) = sum;
  }
};

/// Calls `set_up` with the request's execution space, and the Matrices in their own precision.
template <class SetUp>
Multiplier with_matrices(const Request& request, const AnyProduct& product, SetUp set_up) {
  return with_backend(request.backend, [&](auto exec) {
    return std::visit([&](const auto& typed) { return set_up(exec, Matrices(exec, typed)); },
                      product);
  });
}

}  // namespace penta::matmul_workload
