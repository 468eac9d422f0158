/// From one-team-blocked: there each multiply-add still reads from scratch, and the matrix moves
/// once for every panel. Here the team holds a tile of the result in registers until it is
/// finished, and streams the tiles that update it through scratch, to tensor cores on a GPU and to
/// SIMD on a CPU. The tile engine is in src/linalg. Assembly, solves and prediction stay within one
/// team too.

#include "harness/tuning_options.hpp"
#include "workloads/gpr/solver.hpp"

namespace penta::gpr {

Solver one_team(const Request& request, const Problem& problem) {
  return make_solver(request, problem, tuning_of(request, /*one_team=*/true));
}

}  // namespace penta::gpr
