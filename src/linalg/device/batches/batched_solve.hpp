#pragma once

/// The solves of a batch: a team for each column of each right-hand side.

#include <algorithm>
#include <limits>

#include <penta/matrix_ref.hpp>
#include <penta/team.hpp>

#include "core/blocks.hpp"
#include "core/kokkos.hpp"

namespace penta::linalg::gpu {

template <class T>
struct SolveBatch {
  BatchRef<const T> factors;
  BatchRef<T> b;

  template <class Member>
  KOKKOS_FUNCTION void operator()(const Member& member) const {
    const Index cols = b.first.cols;
    for (Index job = member.league_rank(); job < b.count * cols; job += member.league_size()) {
      const MatrixRef<T> column = b[job / cols].block(0, job % cols, b.first.rows, 1);
      detail::team_cholesky_solve<T>(member, factors[job / cols], column,
                                     static_cast<int>(column.rows), 1);
    }
  }
};

template <class T>
void batched_cholesky_solve(const Kokkos::Cuda& exec, BatchRef<const T> factors, BatchRef<T> b) {
  constexpr int most_threads = 256;
  const Index threads = std::min<Index>(blocks_to_cover(b.first.rows, 64) * 32, most_threads);
  const Index teams = std::min<Index>(b.count * b.first.cols, std::numeric_limits<int>::max() / 2);
  Kokkos::parallel_for("penta::linalg::batched_solve",
                       Kokkos::TeamPolicy<Kokkos::Cuda, Kokkos::LaunchBounds<most_threads, 2>>(
                           exec, static_cast<int>(teams), static_cast<int>(threads)),
                       SolveBatch<T>{factors, b});
}

}  // namespace penta::linalg::gpu
