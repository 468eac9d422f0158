#pragma once

/// What one thread can do alone. Matmul, the factorisations and the solves are made of these steps.

#include <algorithm>
#include <optional>

#include "linalg/engine.hpp"
#include "linalg/host/blocking.hpp"

namespace penta::linalg::cpu {

constexpr Part transposed(Part part) {
  return part == Part::all ? Part::all : part == Part::lower ? Part::upper : Part::lower;
}

template <class T>
struct Operands {
  MatrixRef<const T> a;
  MatrixRef<const T> b;

  /// The terms of the product's sums from `first` on.
  [[nodiscard]] Operands terms(Index first, Index count) const {
    return {a.block(0, first, a.rows, count), b.block(first, 0, count, b.cols)};
  }
  [[nodiscard]] Operands transposed() const { return {b.transposed(), a.transposed()}; }
};

template <class T>
struct Product {
  Operands<T> operands;
  MatrixRef<T> c;
  Update<T> update{};
  Part part = Part::all;
  Operands<T> next{};  ///< those of the following product, if known: they are fetched meanwhile
  Index diagonal = 0;  ///< the column in which the diagonal of `part` meets the first row
};

/// A thread's kernels and its own two buffers.
template <class T>
struct Worker {
  const Kernels<T>& kernels;
  Blocking blocking;
  T* block;  ///< the packed block of B, or a copy of a triangle
  T* strip;  ///< a few rows of A, one micro-panel of right-hand sides, or a vector

  static constexpr Index line = 64 / sizeof(T);
  static constexpr Index strip_rows = grain;

  static Index block_elements(const Blocking& sizes) {
    return std::max({sizes.depth * sizes.width, sizes.panel * (sizes.panel + line),
                     group_buffer_vectors * line});
  }
  static Index strip_elements(const Blocking& sizes) {
    return strip_rows * (std::max(sizes.depth, sizes.panel) + line);
  }
};

/// The most terms that multiply_vector() sums in one pass.
inline constexpr Index vector_depth = 2048;

template <class T>
void multiply(const Worker<T>& worker, Product<T> product);

/// The same for a C of one column, where nothing is reused and so nothing is packed.
template <class T>
void multiply_vector(const Worker<T>& worker, const Product<T>& product);

/// Lays `b`, of at most tile_cols columns, out as the kernels read it. `micro_panel` has rows of
/// tile_cols elements; those that `b` does not fill become zero.
template <class T>
void pack_micro_panel(const Kernels<T>& kernels, MatrixRef<const T> b, MatrixRef<T> micro_panel);

/// B = T⁻¹ B by substitution, for a triangle of at most blocking.panel rows.
template <class T>
void solve_block(const Worker<T>& worker, Triangular<T> triangle, MatrixRef<T> b);

/// The same for one column.
template <class T>
void solve_block_vector(const Worker<T>& worker, Triangular<T> triangle, MatrixRef<T> b);

/// Factors a diagonal block of at most blocking.panel rows. Each pivot must be above its limit.
template <class T>
std::optional<BadPivot> factor_block(const Worker<T>& worker, Factorisation method, MatrixRef<T> a,
                                     const T* limits);

/// LU with partial pivoting of a tall panel with contiguous columns, at most blocking.panel of
/// them.
template <class T>
void factor_panel(const Worker<T>& worker, MatrixRef<T> panel, int* pivots);

/// Cholesky of a whole matrix, with the same result as on many threads.
template <class T>
std::optional<BadPivot> cholesky(const Worker<T>& worker, MatrixRef<T> a);

/// B = T⁻¹ B for a whole triangle, likewise.
template <class T>
void solve(const Worker<T>& worker, Triangular<T> triangle, MatrixRef<T> b);

}  // namespace penta::linalg::cpu
