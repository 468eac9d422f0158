#pragma once

/// The CPU engine's routines. They know nothing of Kokkos, which reaches them as
/// TaskPool::parallel_for.

#include <optional>

#include "linalg/engine.hpp"
#include "linalg/host/task_pool.hpp"

namespace penta::linalg::cpu {

template <class T>
void matmul(const TaskPool<T>& pool, Operands<T> operands, MatrixRef<T> c, Update<T> update,
            Part part);

/// Whether multiply_small() takes this product, all of it or its lower triangle.
template <class T>
bool is_small_product(const Kernels<T>& kernels, const Product<T>& product);

/// It runs on the calling thread, and needs no Worker.
template <class T>
void multiply_small(const Kernels<T>& kernels, const Product<T>& product);

template <class T>
std::optional<BadPivot> factor(const TaskPool<T>& pool, Factorisation method, MatrixRef<T> a);

template <class T>
void lu_pivoted(const TaskPool<T>& pool, MatrixRef<T> a, MatrixRef<int> pivots);

/// Exchanges rows i and pivots(i), for each i in turn.
template <class T>
void swap_rows(const TaskPool<T>& pool, MatrixRef<T> b, MatrixRef<const int> pivots);

template <class T>
void batched_cholesky(const TaskPool<T>& pool, BatchRef<T> a, MatrixRef<int> status);

template <class T>
void batched_cholesky_solve(const TaskPool<T>& pool, BatchRef<const T> factors, BatchRef<T> b);

template <class T>
void solve(const TaskPool<T>& pool, Triangular<T> triangle, MatrixRef<T> b);

/// The multiply-adds that decide how many threads a routine takes. An element that is read from
/// memory for one use takes about as long as 16 of them.
constexpr double matmul_work(Index rows, Index cols, Index depth) {
  const auto real = [](Index count) { return static_cast<double>(count); };
  return real(depth + 16) * real(rows + 16) * real(cols + 16);
}
constexpr double factor_work(Index n) { return matmul_work(n, n, n) / 24; }

}  // namespace penta::linalg::cpu
