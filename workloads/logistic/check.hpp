#pragma once

#include "harness/workload.hpp"
#include "workloads/logistic/problem.hpp"

namespace penta::logistic {

/// Every a must hold a whole number of orbits and be scaled to a maximum of 1. For a few values of
/// a, the host also follows the orbits again, one at a time. The error is the number of faults.
Check check_diagram(const Problem& problem, const Diagram& diagram);

/// The error is the number of cells that differ.
Check compare_diagrams(const Diagram& diagram, const Diagram& reference);

}  // namespace penta::logistic
