#pragma once

#include <vector>

#include "bench/machine/machine.hpp"
#include "bench/results/results.hpp"

namespace penta {

/// The reasons to doubt a timed case. `phase` is its workload's main one.
std::vector<Flag> flags_for(const StoredCase& stored, const std::string& phase,
                            const Machine& machine, bool threads_bound);

}  // namespace penta
