/// The first rung: one thread for each value of a. A thread owns its bins, so it needs no atomics,
/// but 1024 threads cannot fill a GPU, and each waits for one multiply-add after another.

#include "core/teams.hpp"
#include "harness/dispatch.hpp"
#include "workloads/logistic/binning.hpp"
#include "workloads/logistic/orbits.hpp"
#include "workloads/logistic/solver.hpp"

namespace penta::logistic {
namespace {

template <class Real, class Exec>
void count_per_a(const Exec& exec, const Problem& problem, const Launch& launch, Count* data) {
  const Array<Count**, Exec> counts(data, problem.a_steps, problem.bins);
  const int block = launch.block.size();
  const Binning binning(problem.bins);
  Kokkos::parallel_for(
      "penta::logistic::per_a", teams(exec, launch.grid_cols, block),
      KOKKOS_LAMBDA(const Team<Exec>& team) {
        Kokkos::parallel_for(Kokkos::TeamThreadRange(team, block), [&](int thread) {
          const std::int64_t column = std::int64_t{team.league_rank()} * block + thread;
          if (column >= problem.a_steps) return;
          const Orbits<Real> orbits(problem, column);
          Count* const bins = &counts(column, 0);
          for (std::int64_t start = 0; start < problem.starts; ++start) {
            orbits.count(start, [=](Real x, int weight) { bins[binning.bin(x)] += weight; });
          }
        });
      });
}

}  // namespace

Solver per_a(const Request& request, const Problem& problem) {
  // With so few threads, the smallest whole warp spreads them over the most multiprocessors.
  const Launch launch = launch_over(problem.a_steps, choose_block(request, {.cols = 32}));
  return dispatch(request.backend, problem.precision, [&]<class Exec, class Real>(Exec exec, Real) {
    const auto kernel = [=](Count* counts) { count_per_a<Real>(exec, problem, launch, counts); };
    return make_solver(request, problem, kernel, launch);
  });
}

}  // namespace penta::logistic
