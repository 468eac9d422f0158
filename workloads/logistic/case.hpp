#pragma once

#include <memory>

#include "harness/workload.hpp"
#include "workloads/logistic/problem.hpp"

namespace penta::logistic {

/// The work of following this many orbits to their end.
PhaseWork work_of(const Problem& problem, double orbits);

std::unique_ptr<Case> make_case(const Request& request, const Problem& problem);

}  // namespace penta::logistic
