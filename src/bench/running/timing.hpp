#pragma once

/// One round of a prepared case, by the rules of harness/timing.hpp, with an eye on the machine.
/// This is the only part that links Google Benchmark.

#include <functional>
#include <nlohmann/json.hpp>
#include <optional>
#include <string>
#include <vector>

#include "bench/machine/disturbance.hpp"
#include "bench/results/results.hpp"
#include "harness/timing.hpp"

namespace penta {

struct RoundSettings {
  TimingPolicy policy;
  Backend backend = Backend::serial;
  bool oversubscribed = false;  ///< its threads wait for each other, which is no disturbance
  /// Whether every OpenMP thread runs the core probe. They spin for a while afterwards, which would
  /// take CPUs from a peer's library, with threads of its own.
  bool probes_all_cores = false;
  int gpu_workers = 1;  ///< of this sweep
  Eviction eviction = {};
};

struct TimedRound {
  Round round;
  Json report;  ///< Google Benchmark's: `context`, and in `benchmarks` a row for each repetition
};

class RoundTimer {
 public:
  /// Warms the case up.
  RoundTimer(Case& prepared, RoundSettings settings);

  [[nodiscard]] double run_seconds() const { return warm_up_.seconds.at("total"); }

  /// What measure() should take, if nothing disturbs it.
  [[nodiscard]] double expected_seconds() const;

  /// Takes the repetitions. Short ones that were disturbed are taken again, up to as many more.
  TimedRound measure();

 private:
  struct Repetition {
    PhaseSeconds seconds;
    Json report;
    double waiting_share = 0;  ///< of the thread that waited longest for a CPU
    double cpu_wait = 0;       ///< see Conditions::cpu_waits
    double core_probe = 0;     ///< the mean of those before and after it
  };

  /// `time` makes `runs` runs, and returns their mean.
  [[nodiscard]] Repetition observe(std::int64_t runs,
                                   const std::function<PhaseSeconds()>& time) const;
  std::vector<Repetition> take_repetitions();
  [[nodiscard]] bool counts_warm_up() const;

  Case& prepared_;
  RoundSettings settings_;
  Repetition warm_up_;
  double cycle_seconds_ = 0;  ///< a run, and the eviction before it
};

}  // namespace penta
