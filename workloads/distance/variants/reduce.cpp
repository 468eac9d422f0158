/// The second rung. The squares are added where they are made, by parallel_reduce: each thread
/// keeps a sum of its own, and Kokkos joins those. The inputs are read once, nothing is written,
/// and 16 bytes come back in place of eight for each pair.

#include <algorithm>

#include "core/teams.hpp"
#include "harness/dispatch.hpp"
#include "workloads/distance/solver.hpp"

namespace penta::distance {

template <class Exec, class T>
SumOf<T> reduce_squares(Exec exec, Pairs<T> pairs, std::int64_t team_count, int block) {
  Reducible<SumOf<T>> total;
  Kokkos::parallel_reduce(
      "penta::distance::reduce", reduction_teams(exec, team_count, block),
      KOKKOS_LAMBDA(const Team<Exec>& team, Reducible<SumOf<T>>& sum) {
        Reducible<SumOf<T>> mine = sum;  // a local stays in registers
        for (std::int64_t b = team.league_rank(); b * block < pairs.size; b += team_count) {
          Kokkos::parallel_for(Kokkos::TeamThreadRange(team, block), [&](int thread) {
            if (b * block + thread < pairs.size) mine += pairs.square(b * block + thread);
          });
        }
        sum = mine;
      },
      total);
  return total;
}

Solver reduce(const Request& request, const Problem& problem) {
  Launch launch = launch_over(problem.size, choose_block(request, {.cols = 256}));
  launch.grid_cols = std::min(launch.grid_cols, most_reduction_teams);  // then each takes several
  return dispatch(request.backend, problem.points, [&](auto exec, const auto& points) {
    const auto sum_squares = [=](auto pairs, Stopwatch& stopwatch) {
      return stopwatch.time("kernel", [&] {
        return reduce_squares(exec, pairs, launch.grid_cols, launch.block.size());
      });
    };
    return make_solver(request, points, sum_squares, launch);
  });
}

}  // namespace penta::distance
