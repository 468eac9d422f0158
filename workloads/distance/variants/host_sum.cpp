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

Solver host_sum(const Request& request, const Problem& problem) {
  const Launch launch = launch_over(problem.size, choose_block(request, {.cols = 256}));
  return dispatch(request.backend, problem.points,
                  [&]<class Exec, class T>(Exec exec, const PointsOf<T>& points) {
                    const Mirror<SquareOf<T>> squares(request.backend, "penta::distance::squares",
                                                      problem.size);
                    const auto sum_squares = [=](Pairs<T> pairs, Stopwatch& stopwatch) {
                      stopwatch.time("kernel", [&] {
                        store_squares(exec, pairs, squares.data(), launch.block.size());
                      });
                      squares.download(stopwatch);
                      return stopwatch.time("host", [&] {
                        SumOf<T> sum;
                        for (const SquareOf<T> square : squares.host()) sum += square;
                        return sum;
                      });
                    };
                    return make_solver(request, points, sum_squares, launch);
                  });
}

}  // namespace penta::distance
