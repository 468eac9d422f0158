// The first rung: one thread for each value of a. A thread owns its bins, so it needs no atomics,
// but 1024 threads cannot fill a GPU, and each waits for one multiply-add after another.

#include "workloads/logistic/binning.hpp"
#include "workloads/logistic/device_solver.hpp"
#include "workloads/logistic/orbits.hpp"

namespace penta::logistic {
namespace {

template <class Exec, class Real>
void count_per_a(const Exec& exec, Real /*precision*/, const Problem& problem, const Launch& launch,
                 const Counts<Exec>& counts) {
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

std::unique_ptr<Solver> make_per_a(const Request& request, const Problem& problem,
                                   Diagram& diagram) {
  // With so few threads, the smallest whole warp spreads them over the most multiprocessors.
  const Block block = choose_block(request, {.cols = 32});
  const Launch launch{.block = block, .grid_cols = blocks_to_cover(problem.a_steps, block.size())};
  return make_device_solver(request, problem, diagram, launch,
                            [=](const auto& exec, auto real, const auto& counts) {
                              count_per_a(exec, real, problem, launch, counts);
                            });
}

}  // namespace penta::logistic
