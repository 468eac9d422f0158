#pragma once

/// From the rounds of a case to the figures that are reported.

#include <map>
#include <string>
#include <vector>

#include "bench/results/results.hpp"

namespace penta {

/// Whether too few rounds were undisturbed, half or less, to leave the others out.
bool is_disturbed(const std::vector<Round>& rounds);

/// The undisturbed rounds if they are the majority, and else all.
std::vector<const Round*> counted_rounds(const std::vector<Round>& rounds);

/// The timing of each phase, from the counted rounds.
std::map<std::string, Timing> timings_of(const std::vector<Round>& rounds);

}  // namespace penta
