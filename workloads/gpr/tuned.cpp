/// Rung 3: the same tiles, spread over the whole device. Tiles of one update are independent, so
/// they go to every multiprocessor or core. What limits the gain is the chain of diagonal blocks,
/// each of which needs the one before: the larger the matrix, the less that counts. This is also
/// what the library's GaussianProcess runs.

#include "harness/tuning_options.hpp"
#include "workloads/gpr/dense.hpp"

namespace penta::gpr {

std::unique_ptr<Solution> tuned(const Problem& problem, const Request& request) {
  return with_engine(problem, request, tuning_of(request));
}

}  // namespace penta::gpr
