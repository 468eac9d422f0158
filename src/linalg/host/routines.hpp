#pragma once

/// The CPU engine's routines. They know nothing of Kokkos, which reaches them as
/// TaskPool::parallel_for.

#include <optional>

#include "linalg/engine.hpp"
#include "linalg/host/task_pool.hpp"

namespace penta::linalg::cpu {

template <class T>
void matmul(const TaskPool<T>& pool, Operands<T> operands, MatrixRef<T> c);

template <class T>
std::optional<BadPivot> factor(const TaskPool<T>& pool, Factorisation method, MatrixRef<T> a);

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
