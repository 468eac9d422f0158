#pragma once

#include <memory>
#include <vector>

#include "harness/definition.hpp"
#include "workloads/gpr/problem.hpp"

namespace penta::gpr {

/// The workload `single`, with `--batch` added.
std::unique_ptr<Workload> with_batches(Definition<Problem, Answer> single, const Variants& more);

// check.cpp
std::vector<Check> check_batch(const Request& request, const Problem& problem, Answer& answer);
Check compare_batch(const Problem& problem, const Answer& answer, const Answer& reference);

}  // namespace penta::gpr
