/// Rung 2: still one team, but the factorisation is blocked. The textbook loop loads two numbers
/// for every multiply-add, so it waits on memory. Here the team holds a tile of the result in
/// registers, and streams the tiles that update it through scratch: each number loaded is used
/// dozens of times, by tensor cores on a GPU and by SIMD on a CPU. The tile engine is in
/// src/linalg. Assembly, solves and prediction stay within one team too.

#include "harness/tuning_options.hpp"
#include "workloads/gpr/dense.hpp"

namespace penta::gpr {

std::unique_ptr<Solution> one_team(const Problem& problem, const Request& request) {
  return with_engine(problem, request, tuning_of(request, /*one_team=*/true));
}

}  // namespace penta::gpr
