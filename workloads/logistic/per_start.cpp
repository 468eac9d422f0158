// The second rung adds a dimension of threads over the starts, a million threads in all. A team
// works on one a, and bins together in scratch, where atomics are cheap; only its totals go to
// global memory.

#include <cstdint>
#include <limits>

#include "workloads/logistic/binning.hpp"
#include "workloads/logistic/device_solver.hpp"
#include "workloads/logistic/orbits.hpp"

namespace penta::logistic {
namespace {

template <class Exec, class Real>
void count_per_start(const Exec& exec, Real /*precision*/, const Problem& problem,
                     const Launch& launch, const Counts<Exec>& counts) {
  using TeamBins = Scratch<std::uint32_t*, Exec>;
  const int block = launch.block.size();
  const std::int64_t teams_per_a = launch.grid_cols;
  const Binning binning(problem.bins);

  // With too many bins, or counts too large for 32 bits, the team bins in global memory.
  const bool in_scratch = TeamBins::shmem_size(problem.bins) <= portable_scratch_bytes &&
                          problem.iterations <= std::numeric_limits<std::uint32_t>::max() / block;
  const int scratch_bins = in_scratch ? problem.bins : 0;

  Kokkos::parallel_for(
      "penta::logistic::per_start",
      teams(exec, problem.a_steps * teams_per_a, block, TeamBins::shmem_size(scratch_bins)),
      KOKKOS_LAMBDA(const Team<Exec>& team) {
        const std::int64_t column = team.league_rank() / teams_per_a;
        const std::int64_t first = team.league_rank() % teams_per_a * block;
        const Orbits<Real> orbits(problem, column);
        const TeamBins bins(team.team_scratch(0), scratch_bins);
        const auto each_bin = Kokkos::TeamThreadRange(team, scratch_bins);

        Kokkos::parallel_for(each_bin, [&](int bin) { bins(bin) = 0; });
        team.team_barrier();
        Kokkos::parallel_for(Kokkos::TeamThreadRange(team, block), [&](int thread) {
          if (first + thread >= problem.starts) return;
          orbits.count(first + thread, [&](Real x, int weight) {
            if (in_scratch) {
              add_in_team<Exec>(bins(binning.bin(x)), weight);
            } else {
              Kokkos::atomic_add(&counts(column, binning.bin(x)), static_cast<Count>(weight));
            }
          });
        });
        team.team_barrier();
        Kokkos::parallel_for(each_bin, [&](int bin) {
          if (bins(bin) > 0) Kokkos::atomic_add(&counts(column, bin), Count{bins(bin)});
        });
      });
}

}  // namespace

std::unique_ptr<Solver> make_per_start(const Request& request, const Problem& problem,
                                       Diagram& diagram) {
  const Block block = choose_block(request, {.cols = 256});
  const Launch launch{.block = block,
                      .grid_rows = problem.a_steps,
                      .grid_cols = blocks_to_cover(problem.starts, block.size())};
  return make_device_solver(request, problem, diagram, launch,
                            [=](const auto& exec, auto real, const auto& counts) {
                              count_per_start(exec, real, problem, launch, counts);
                            });
}

}  // namespace penta::logistic
