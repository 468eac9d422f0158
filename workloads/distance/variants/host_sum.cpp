/// The first rung. One thread squares one difference, and the host adds up the squares. No two
/// threads meet, so nothing has to be reduced on the device. The price is eight bytes a pair that
/// are written, copied back and read again by a single core.

#include "core/teams.hpp"
#include "harness/dispatch.hpp"
#include "workloads/distance/solver.hpp"

namespace penta::distance {

template <class Exec, class T>
void store_squares(Exec exec, Pairs<T> pairs, SquareOf<T>* squares, int block) {
  Kokkos::parallel_for(
      "penta::distance::host_sum", teams(exec, blocks_to_cover(pairs.size, block), block),
      KOKKOS_LAMBDA(const Team<Exec>& team) {
        Kokkos::parallel_for(Kokkos::TeamThreadRange(team, block), [&](int thread) {
          const std::int64_t i = std::int64_t{team.league_rank()} * block + thread;
          if (i < pairs.size) squares[i] = pairs.square(i);
        });
      });
}

template <class Exec, class T>
Solver set_up_host_sum(Exec exec, const Request& request, const PointsOf<T>& points) {
  const Launch launch = launch_over(points.size(), choose_block(request, {.cols = 256}));
  const int block = launch.block.size();
  const Mirror<SquareOf<T>> squares(request.backend, "penta::distance::squares", points.size());
  const auto sum_squares = [=](Pairs<T> pairs, Stopwatch& stopwatch) {
    stopwatch.time("kernel", [&] { store_squares(exec, pairs, squares.data(), block); });
    squares.download(stopwatch);
    return stopwatch.time("host", [&] {
      SumOf<T> sum;
      for (const SquareOf<T> square : squares.host()) sum += square;
      return sum;
    });
  };
  return make_solver(request, points, sum_squares, launch);
}

Solver host_sum(const Request& request, const Problem& problem) {
  return dispatch(request.backend, problem.points, [&](auto exec, const auto& points) {
    return set_up_host_sum(exec, request, points);
  });
}

}  // namespace penta::distance
