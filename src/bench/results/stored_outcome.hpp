#pragma once

#include <vector>

#include "bench/results/results.hpp"

namespace penta {

/// Both read the object that `--json` prints, and throw a std::exception if it is damaged.
StoredOutcome outcome_of(const Json& json);
std::vector<PhaseSeconds> repetitions_of(const Json& json);

}  // namespace penta
