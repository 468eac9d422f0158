#pragma once

/// Tries one variant where kernels tend to go wrong: at sizes that no tile divides, with odd
/// blocks, in both precisions and on each back end. Every answer is compared with the reference.

#include <string>
#include <vector>

#include "harness/options.hpp"
#include "harness/workload.hpp"

namespace penta {

/// One run of the variant.
struct Trial {
  enum class Status {
    passed,
    inconclusive,
    refused,  ///< the variant does not take these options
    failed,
  };

  OptionTexts options;
  Status status = Status::passed;
  std::string message = {};  ///< the check, or the error
};

/// The workload's awkward inputs, each as options such as "--size 17".
std::vector<std::string> awkward_inputs(const Workload& workload);

/// The trials of one input, not yet run. `chosen` names the variant, and may fix the back end,
/// precision or block. Throws InputError if no trial could run with it.
std::vector<Trial> plan_trials(const Workload& workload, const OptionTexts& chosen,
                               const std::string& input);

/// Sets its status and message. Needs a Runtime.
void run_trial(const Workload& workload, Trial& trial);

/// The command that repeats a trial.
std::string command_of(const Workload& workload, const Trial& trial);

}  // namespace penta
