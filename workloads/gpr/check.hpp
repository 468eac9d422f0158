#pragma once

#include <optional>
#include <vector>

#include "harness/workload.hpp"
#include "workloads/gpr/problem.hpp"

namespace penta::gpr {

/// What the checks found out.
struct Diagnosis {
  std::vector<Check> checks;
  double solve_residual = 0;  ///< |K' z - f| / (|K'| |z| + |f|), in the maximum norm
  std::optional<double> factor_residual;
  double condition = 0;    ///< an estimate, for K'
  double digits_left = 0;  ///< of the weights, at that condition
};

/// Checks the answer of a solution's last run.
Diagnosis diagnose(const Problem& problem, const Request& request, Solution& solution,
                   const Answer& answer);

}  // namespace penta::gpr
