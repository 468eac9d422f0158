#pragma once

/// The one way to time a case, for the workload commands and for sweeps:
///
///   1. Warm up: one run and, unless that was long, more runs for `min_time`.
///   2. Repeat: each repetition is the mean of as many runs as fill `min_time`.
///   3. Report the median of the repetitions, for each phase.
///
/// Profilers see these steps as the Kokkos Tools regions `warm-up` and `timed`, each phase as a
/// region within them, and the check as `check`.

#include <cstdint>
#include <vector>

#include "harness/workload.hpp"

namespace penta {

struct TimingPolicy {
  int repetitions = 0;     ///< 0 for five, or fewer where a run is long
  double min_time = 0.01;  ///< in seconds; 0 makes the warm-up and each repetition a single run
  double time_limit = 10;  ///< a sweep skips a case if one run takes more seconds than this
};

/// One fenced run, with `total` among its phases.
PhaseSeconds time_run(Case& prepared);

/// Step 1. Returns the times of its last run.
PhaseSeconds warm_up(Case& prepared, Backend backend, const TimingPolicy& policy);

/// For a case whose warm run takes `run_seconds`.
int repetitions_for(const TimingPolicy& policy, double run_seconds);
std::int64_t runs_per_repetition(const TimingPolicy& policy, double run_seconds);

/// One repetition: the mean of `runs` runs.
PhaseSeconds time_repetition(Case& prepared, std::int64_t runs);

/// Step 2.
std::vector<PhaseSeconds> time_repetitions(Case& prepared, const TimingPolicy& policy,
                                           double run_seconds);

/// Step 3.
PhaseSeconds medians_of(const std::vector<PhaseSeconds>& repetitions);
double median(std::vector<double> values);

}  // namespace penta
