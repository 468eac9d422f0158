#pragma once

/// The CPU engine's routines. They know nothing of Kokkos, which reaches them as Crew::launch.

#include <optional>

#include "linalg/engine.hpp"
#include "linalg/host/crew.hpp"

namespace penta::linalg::cpu {

template <class T>
void matmul(const Crew<T>& crew, Operands<T> operands, MatrixRef<T> c);

template <class T>
std::optional<BadPivot> factor(const Crew<T>& crew, Factorisation method, MatrixRef<T> a);

template <class T>
void solve(const Crew<T>& crew, Triangular<T> triangle, MatrixRef<T> b);

/// The multiply-adds that decide how many threads a routine takes. An element that is read from
/// memory for one use takes about as long as 16 of them.
constexpr double matmul_work(Index rows, Index cols, Index depth) {
  const auto real = [](Index count) { return static_cast<double>(count); };
  return real(depth + 16) * real(rows + 16) * real(cols + 16);
}
constexpr double factor_work(Index n) { return matmul_work(n, n, n) / 24; }

}  // namespace penta::linalg::cpu
