#pragma once

#include <memory>

#include "harness/workload.hpp"
#include "workloads/gpr/input.hpp"

namespace penta::gpr {

/// Fits the hyperparameters if that is asked for, and allocates the variant.
std::unique_ptr<Case> make_case(const Request& request, Input input, PhaseWork work);

inline Hyperparameters hyperparameters_of(const Arguments& arguments) {
  return {.length_scale = arguments.real("length-scale"),
          .noise = arguments.real("noise"),
          .signal_variance = arguments.real("signal-variance")};
}

inline GpMethod method_of(const Arguments& arguments) {
  return arguments.text("method") == "lu" ? GpMethod::lu : GpMethod::cholesky;
}

}  // namespace penta::gpr
