#pragma once

/// From the rounds of a case to the figures that are reported.

#include <cstddef>
#include <map>
#include <string>
#include <vector>

#include "bench/results/results.hpp"

namespace penta {

std::ptrdiff_t count_disturbed(const std::vector<Round>& rounds);

/// Whether at least half of the rounds were disturbed.
bool is_disturbed(const std::vector<Round>& rounds);

/// The undisturbed rounds if there are two or more, and else all.
std::vector<const Round*> counted_rounds(const std::vector<Round>& rounds);

/// Over the counted rounds; 0 for none.
double median_condition(const std::vector<Round>& rounds, double Conditions::*member);

/// The timing of each phase, from the counted rounds.
std::map<std::string, Timing> timings_of(const std::vector<Round>& rounds);

}  // namespace penta
