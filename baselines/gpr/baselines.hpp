#pragma once

#include "workloads/gpr/problem.hpp"

namespace penta::gpr {

std::unique_ptr<Solution> reference(const Problem& problem, const Request& request);
std::unique_ptr<Solution> lapack(const Problem& problem, const Request& request);
std::unique_ptr<Solution> cusolver(const Problem& problem, const Request& request);

}  // namespace penta::gpr
