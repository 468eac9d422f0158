/// From one-team: the same tiles, spread over the whole device. Tiles of one update are
/// independent, so they go to every multiprocessor or core. What limits the gain is the chain of
/// diagonal blocks, each of which needs the one before: the larger the matrix, the less that
/// counts. This is also what the library's GaussianProcess runs.

#include "harness/tuning_options.hpp"
#include "workloads/gpr/solver.hpp"

namespace penta::gpr {

Solver tuned(const Request& request, const Problem& problem) {
  const Footprint memory = footprint_of(request, problem.model, size_of(request, problem));
  return make_solver(request, problem, tuning_within(request, memory));
}

}  // namespace penta::gpr
