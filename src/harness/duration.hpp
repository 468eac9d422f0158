#pragma once

/// How long a request will take, for any workload: its counted work, at the rate that the same
/// variant reaches on a small generated problem.

#include <string>

#include "harness/workload.hpp"

namespace penta {

/// A wait from this length on is announced.
inline constexpr double long_seconds = 10;

/// For all runs of the request, and the reference's under `--verify full`. `work` is that of one
/// run. Work too small to be long counts as zero, and is not measured. Needs a Runtime.
double expected_seconds(const Workload& workload, const Request& request, const PhaseWork& work);

/// To two digits: "45 seconds", "2.5 hours", "1900 years".
std::string format_duration(double seconds);

}  // namespace penta
