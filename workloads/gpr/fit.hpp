#pragma once

#include "gp/fit.hpp"
#include "workloads/gpr/problem.hpp"

namespace penta::gpr {

/// `--fit`. It is no part of what is timed, so every variant but `kronecker` leaves it to `tuned`.
gp::Fit fit(const Problem& problem, const Request& request);

}  // namespace penta::gpr
