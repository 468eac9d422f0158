#pragma once

#include "gp/fit.hpp"
#include "workloads/gpr/problem.hpp"

namespace penta::gpr {

/// Runs the optimiser on the request's back end, in the problem's precision.
gp::Fit maximize_likelihood(const Request& request, const Problem& problem,
                            const FitOptions& options);

}  // namespace penta::gpr
