/// The second rung adds the terms where they are made, in one parallel_reduce over all the sums.
/// No array is written, and only the sums come back.

#include "core/teams.hpp"
#include "harness/dispatch.hpp"
#include "workloads/quadreg/solver.hpp"

namespace penta::quadreg {

/// `Capacity` is the highest degree that a thread keeps room for.
template <int Capacity, class Exec, class Real>
Sums reduce_terms(Exec exec, PassInput<Real> in, int block) {
  Reducible<PowerSums<double, Capacity>> total;
  Kokkos::parallel_reduce(
      "penta::quadreg::reduce", reduction_teams(exec, blocks_to_cover(in.rows, block), block),
      KOKKOS_LAMBDA(const Team<Exec>& team, Reducible<PowerSums<double, Capacity>>& sum) {
        PowerSums<double, Capacity> mine;
        Kokkos::parallel_for(Kokkos::TeamThreadRange(team, block), [&](int thread) {
          const std::int64_t i = std::int64_t{team.league_rank()} * block + thread;
          if (i < in.rows) mine.template add<double>(in.basis, in.x[i], in.y[i], in.degree);
        });
        sum += mine;
      },
      total);
  Sums sums;
  sums.merge(total);
  return sums;
}

Solver reduce(const Request& request, const Problem& problem) {
  const Block block = choose_block(request, {.cols = 256});
  return dispatch(request.backend, problem.precision, [&]<class Exec, class Real>(Exec exec, Real) {
    const auto sum = [=](const PassInput<Real>& in, Stopwatch& stopwatch) {
      return stopwatch.time("kernel", [&] {
        if (in.degree <= 2) return reduce_terms<2>(exec, in, block.size());
        return reduce_terms<max_degree>(exec, in, block.size());
      });
    };
    return make_solver<Real>(request, problem, sum, launch_over(rows_of(problem.data), block));
  });
}

}  // namespace penta::quadreg
