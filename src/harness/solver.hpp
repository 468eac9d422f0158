#pragma once

/// What a variant of any workload is: a function that sets up a solver for a problem,
///
///   Solver naive(const Request& request, const Problem& problem);
///
/// Setting up chooses the launch and allocates, and is not timed. The problem outlives the solver.

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "core/stopwatch.hpp"
#include "harness/request.hpp"
#include "harness/variants.hpp"

namespace penta {

template <class Answer>
struct SolverOf {
  /// Solves the problem from the start, in timed phases. It is called many times. The answer may
  /// point into the solver's memory, and so lasts until the next run.
  std::function<Answer(Stopwatch&)> run;
  std::optional<Launch> launch = {};
  std::string library = {};  ///< a peer's name and version
  std::vector<std::string> warnings = {};
};

/// One row of a workload's list of variants. A peer that was not built has no `set_up`.
template <class Problem, class Answer>
struct VariantOf {
  Variant info;
  std::function<SolverOf<Answer>(const Request&, const Problem&)> set_up;
};

}  // namespace penta
