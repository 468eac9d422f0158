#pragma once

/// The one way to time a case, for the workload commands and for sweeps:
///
///   1. Warm up: one run and, unless that was long, more runs for `min_time`.
///   2. Repeat: each repetition is the mean of as many runs as fill `min_time`.
///   3. Report the median of the repetitions, for each phase.
///
/// That is one round. A sweep takes several, each in a fresh process, and reports their median.
///
/// Profilers see these steps as the Kokkos Tools regions `warm-up` and `timed`, each phase as a
/// region within them, and the check as `check`.

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "harness/workload.hpp"

namespace penta {

struct TimingPolicy {
  int repetitions = 0;     ///< in each round; 0 for three, or one where a run is long
  double min_time = 0.01;  ///< in seconds; 0 makes the warm-up and each repetition a single run
  double time_limit = 10;  ///< a sweep skips a case if one run takes more seconds than this
  int rounds = 0;          ///< of a sweep; 0 for four, and more while the noise has not settled
  bool cold_cache = false;
};

/// Past this, cold caches and the loading of kernels are lost in a run's own time.
inline constexpr double needs_no_warm_up_seconds = 2;

/// What empties the caches before a phase, for TimingPolicy::cold_cache. It is not timed.
struct Eviction {
  std::string phase;
  std::function<void()> evict;  ///< empty for a warm cache
};

/// While it lives, the main thread stays on the CPU that the bound OpenMP threads leave free.
/// Otherwise it may wake up on the CPU of one that sleeps. Both then spin there, each waiting for
/// the other, and every kernel takes two scheduler ticks, or 8 ms. The binding cannot be for good,
/// since threads that a library starts would inherit it.
class MainThreadBinding {
 public:
  explicit MainThreadBinding(Backend backend);
  ~MainThreadBinding();
  MainThreadBinding(const MainThreadBinding&) = delete;
  MainThreadBinding& operator=(const MainThreadBinding&) = delete;

 private:
  bool binds_;
};

/// One fenced run, with `total` among its phases.
PhaseSeconds time_run(Case& prepared, const Eviction& eviction = {});

/// Step 1. Returns the times of its last run.
PhaseSeconds warm_up(Case& prepared, Backend backend, const TimingPolicy& policy);

int rounds_for(const TimingPolicy& policy);

/// For a case whose warm run takes `run_seconds`.
int repetitions_for(const TimingPolicy& policy, double run_seconds);
std::int64_t runs_per_repetition(const TimingPolicy& policy, double run_seconds);

/// One repetition: the mean of `runs` runs.
PhaseSeconds time_repetition(Case& prepared, std::int64_t runs, const Eviction& eviction = {});

/// Step 2.
std::vector<PhaseSeconds> time_repetitions(Case& prepared, const TimingPolicy& policy,
                                           double run_seconds);

/// Step 3.
PhaseSeconds medians_of(const std::vector<PhaseSeconds>& repetitions);
double median(std::vector<double> values);

}  // namespace penta
