/// The second rung adds a dimension of threads over the starts, a million threads in all. A team
/// works on one a, and bins together in scratch, where atomics are cheap; only its totals go to
/// global memory.

#include <cstdint>
#include <limits>

#include "core/teams.hpp"
#include "harness/dispatch.hpp"
#include "workloads/logistic/binning.hpp"
#include "workloads/logistic/orbits.hpp"
#include "workloads/logistic/solver.hpp"

namespace penta::logistic {
namespace {

/// Adds to a counter that a whole team shares. A host team is one thread, and needs no atomic.
template <class Exec, class Counter>
KOKKOS_INLINE_FUNCTION void add_in_team(Counter& counter, int amount) {
  if constexpr (is_host<Exec>) {
    counter += static_cast<Counter>(amount);
  } else {
    Kokkos::atomic_add(&counter, static_cast<Counter>(amount));
  }
}

template <class Real, class Exec>
void count_per_start(const Exec& exec, const Problem& problem, const Launch& launch, Count* data) {
  const Array<Count**, Exec> counts(data, problem.a_steps, problem.bins);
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

Solver per_start(const Request& request, const Problem& problem) {
  const Block block = choose_block(request, {.cols = 256});
  const Launch launch{.block = block,
                      .grid_rows = problem.a_steps,
                      .grid_cols = blocks_to_cover(problem.starts, block.size())};
  return dispatch(request.backend, problem.precision, [&]<class Exec, class Real>(Exec exec, Real) {
    const auto kernel = [=](Count* counts) {
      count_per_start<Real>(exec, problem, launch, counts);
    };
    return make_solver(request, problem, kernel, launch);
  });
}

}  // namespace penta::logistic
