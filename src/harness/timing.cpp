#include "harness/timing.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <string>

#include "core/region.hpp"
#include "core/threads.hpp"

namespace penta {
namespace {

/// A first run longer than this is warm-up enough. On a GPU it also loads the kernels, which for a
/// vendor's library takes seconds and says nothing of the runs to come.
constexpr double long_host_run = 0.25;
constexpr double long_gpu_run = 3;

/// Keeps the count of runs finite, whatever the clock says.
constexpr double shortest_run = 1e-7;

}  // namespace

MainThreadBinding::MainThreadBinding(Backend backend)
    : binds_(backend == Backend::openmp && cpus_of_this_thread() == allowed_cpus() &&
             processor_count(backend) == std::ssize(allowed_cpus()) &&
             thread_binding(processor_count(backend)).bound) {
  if (binds_) bind_this_thread({allowed_cpus().front()});
}

MainThreadBinding::~MainThreadBinding() {
  if (binds_) bind_this_thread(allowed_cpus());
}

PhaseSeconds time_run(Case& prepared, const Eviction& eviction) {
  Stopwatch stopwatch;
  stopwatch.precede(eviction.phase, eviction.evict);
  fence();
  stopwatch.time("total", [&] { prepared.run(stopwatch); });
  return stopwatch.seconds();
}

PhaseSeconds warm_up(Case& prepared, Backend backend, const TimingPolicy& policy) {
  const Region region("warm-up");
  PhaseSeconds last = time_run(prepared);
  if (last.at("total") > (backend == Backend::cuda ? long_gpu_run : long_host_run)) return last;
  const MainThreadBinding binding(backend);  // the first run has started any library's threads
  for (double spent = 0; spent < policy.min_time;) {
    last = time_run(prepared);
    spent += std::max(last.at("total"), shortest_run);
  }
  return last;
}

int rounds_for(const TimingPolicy& policy) { return policy.rounds != 0 ? policy.rounds : 4; }

int repetitions_for(const TimingPolicy& policy, double run_seconds) {
  if (policy.repetitions != 0) return policy.repetitions;
  // A single round has only its repetitions to show the noise.
  if (policy.rounds == 1) return run_seconds > 1 ? 2 : 5;
  return run_seconds > 0.05 ? 1 : 3;
}

std::int64_t runs_per_repetition(const TimingPolicy& policy, double run_seconds) {
  const double runs = std::ceil(policy.min_time / std::max(run_seconds, shortest_run));
  return std::llround(std::max(runs, 1.0));
}

PhaseSeconds time_repetition(Case& prepared, std::int64_t runs, const Eviction& eviction) {
  const Region region("timed");
  PhaseSeconds mean;
  for (std::int64_t run = 0; run < runs; ++run) {
    for (const auto& [phase, seconds] : time_run(prepared, eviction)) mean[phase] += seconds;
  }
  for (auto& [phase, seconds] : mean) seconds /= static_cast<double>(runs);
  return mean;
}

std::vector<PhaseSeconds> time_repetitions(Case& prepared, const TimingPolicy& policy,
                                           double run_seconds) {
  std::vector<PhaseSeconds> repetitions(repetitions_for(policy, run_seconds));
  const std::int64_t runs = runs_per_repetition(policy, run_seconds);
  for (PhaseSeconds& repetition : repetitions) repetition = time_repetition(prepared, runs);
  return repetitions;
}

PhaseSeconds medians_of(const std::vector<PhaseSeconds>& repetitions) {
  std::map<std::string, std::vector<double>> by_phase;
  for (const PhaseSeconds& repetition : repetitions) {
    for (const auto& [phase, seconds] : repetition) by_phase[phase].push_back(seconds);
  }
  PhaseSeconds medians;
  for (const auto& [phase, times] : by_phase) medians[phase] = median(times);
  return medians;
}

double median(std::vector<double> values) {
  std::ranges::sort(values);
  return (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2;
}

}  // namespace penta
