/// Rung 2: still one team, but the factorisation is blocked. The textbook loop loads two numbers
/// for every multiply-add, so it waits on memory. Here the team holds a tile of the result in
/// registers, and streams the tiles that update it through scratch: each number loaded is used
/// dozens of times, by tensor cores on a GPU and by SIMD on a CPU. The tile engine is in
/// src/linalg. Assembly, solves and prediction stay within one team too.

#include "harness/tuning_options.hpp"
#include "workloads/gpr/solver.hpp"

namespace penta::gpr {

Solver one_team(const Request& request, const Problem& problem) {
  return make_solver(request, problem, tuning_of(request, /*one_team=*/true));
}

}  // namespace penta::gpr
