#pragma once

/// The phases that every rung of logistic shares. A rung brings only the kernel that counts.

#include <functional>

#include "workloads/logistic/problem.hpp"

namespace penta::logistic {

Solver per_a(const Request& request, const Problem& problem);
Solver per_start(const Request& request, const Problem& problem);
Solver tuned(const Request& request, const Problem& problem);

/// `kernel` adds to `counts`: a_steps x bins zeros in the back end's memory. It need not wait.
Solver make_solver(const Request& request, const Problem& problem,
                   const std::function<void(Count* counts)>& kernel, const Launch& launch);

}  // namespace penta::logistic
