#include "bench/running/timing.hpp"

#include <benchmark/benchmark.h>
#include <sched.h>
#include <unistd.h>

#include <algorithm>
#include <exception>
#include <sstream>

#include "bench/machine/core_probe.hpp"
#include "core/clock.hpp"
#include "core/gpu.hpp"
#include "core/host_loop.hpp"
#include "core/threads.hpp"

namespace penta {
namespace {

/// A longer repetition is taken again only in another round, where the sweep's budget applies.
constexpr double longest_retaken_seconds = 0.1;

/// The energy counters advance only about ten times a second.
constexpr double shortest_energy_seconds = 0.5;

/// Runs `time` as one benchmark, whose time is the fenced `total` and whose counters are the
/// phases. Returns Google Benchmark's JSON.
Json run_as_benchmark(std::int64_t runs, const std::function<PhaseSeconds()>& time) {
  std::exception_ptr fault;
  const auto body = [&](benchmark::State& state) {
    while (state.KeepRunningBatch(runs)) {
      try {
        for (const auto& [phase, seconds] : time()) {
          if (phase == "total") state.SetIterationTime(seconds * static_cast<double>(runs));
          if (phase != "total" && seconds > 0) state.counters[phase] = seconds;
        }
      } catch (...) {
        fault = std::current_exception();
      }
    }
  };
  benchmark::RegisterBenchmark("case", body)
      ->UseManualTime()
      ->Unit(benchmark::kMillisecond)
      ->Iterations(runs)
      ->Repetitions(1);

  std::ostringstream text;
  benchmark::JSONReporter reporter;
  reporter.SetOutputStream(&text);
  benchmark::RunSpecifiedBenchmarks(&reporter, "all");
  benchmark::ClearRegisteredBenchmarks();
  if (fault) std::rethrow_exception(fault);
  return Json::parse(text.str());
}

/// On the slowest of the cores.
double probe_cores(bool all) {
  if (!all) return time_core_probe();
  std::vector<double> seconds(processor_count(Backend::openmp));
  for_each_on_host("penta::timing::probe", std::ssize(seconds),
                   [&](std::int64_t thread) { seconds[thread] = time_core_probe(); });
  return std::ranges::max(seconds);
}

/// 0 where a counter has wrapped round.
double joules_between(const std::map<std::string, double>& before,
                      const std::map<std::string, double>& after) {
  double joules = 0;
  for (const auto& [package, count] : after) {
    if (!before.contains(package) || count < before.at(package)) return 0;
    joules += count - before.at(package);
  }
  return joules;
}

/// Reads the counters that are too coarse, or too slow to read, for a single repetition, around
/// `measure`. That takes all the repetitions, and returns their share of waiting.
Conditions monitor_round(const RoundSettings& settings, const std::function<double()>& measure) {
  const bool on_gpu = settings.backend == Backend::cuda;
  const GpuState gpu_before = on_gpu ? read_gpu_state() : GpuState{};
  const auto packages_before = read_package_joules();
  const auto cpus_before = read_cpu_times(allowed_cpus());
  const auto start = SteadyClock::now();
  const double waiting_share = measure();
  const double seconds = seconds_since(start);

  const bool uses_all_cpus = settings.backend == Backend::openmp;
  const auto cpus = read_cpu_times(uses_all_cpus ? allowed_cpus() : std::vector{sched_getcpu()});
  Conditions conditions;
  note_lost_time(conditions, waiting_share, steal_share(cpus_before, cpus, seconds));
  double joules = joules_between(packages_before, read_package_joules());
  if (on_gpu) {
    const GpuState gpu = read_gpu_state();
    note_gpu_state(conditions, gpu, settings.gpu_workers, find_gpus().at(0).clock_mhz);
    joules = gpu.joules - gpu_before.joules;
  }
  if (seconds >= shortest_energy_seconds && !settings.eviction.evict) {
    conditions.watts = std::max(0.0, joules / seconds);
  }
  return conditions;
}

}  // namespace

RoundTimer::RoundTimer(Case& prepared, RoundSettings settings)
    : prepared_(prepared), settings_(std::move(settings)) {
  warm_up_ = observe(1, [&] { return warm_up(prepared_, settings_.backend, settings_.policy); });
  const auto start = SteadyClock::now();
  if (settings_.eviction.evict) settings_.eviction.evict();
  cycle_seconds_ = run_seconds() + seconds_since(start);
}

bool RoundTimer::counts_warm_up() const {
  return settings_.backend != Backend::cuda && !settings_.eviction.evict &&
         run_seconds() >= needs_no_warm_up_seconds;
}

double RoundTimer::expected_seconds() const {
  return std::max(cycle_seconds_, settings_.policy.min_time) *
         repetitions_for(settings_.policy, run_seconds());
}

RoundTimer::Repetition RoundTimer::observe(std::int64_t runs,
                                           const std::function<PhaseSeconds()>& time) const {
  Repetition repetition;
  const double probe_before = probe_cores(settings_.probes_all_cores);
  repetition.report = run_as_benchmark(runs, [&] {
    const auto start = SteadyClock::now();
    const std::map<int, ThreadTimes> before = read_thread_times();
    repetition.seconds = time();
    const std::map<int, ThreadTimes> after = read_thread_times();
    const double seconds = seconds_since(start);
    if (!settings_.oversubscribed) {
      const CpuWait wait =
          cpu_wait(before, after, seconds, gettid(), settings_.backend == Backend::openmp);
      repetition.waiting_share = wait.longest / seconds;
      repetition.cpu_wait = wait.total / static_cast<double>(runs);
    }
    return repetition.seconds;
  });
  repetition.core_probe = (probe_before + probe_cores(settings_.probes_all_cores)) / 2;
  return repetition;
}

std::vector<RoundTimer::Repetition> RoundTimer::take_repetitions() {
  const MainThreadBinding binding(settings_.backend);
  const std::int64_t runs = runs_per_repetition(settings_.policy, cycle_seconds_);
  const auto take = [&] {
    return observe(runs, [&] { return time_repetition(prepared_, runs, settings_.eviction); });
  };
  const int wanted = repetitions_for(settings_.policy, run_seconds());
  std::vector<Repetition> taken;
  if (counts_warm_up()) taken.push_back(warm_up_);
  while (std::ssize(taken) < wanted) taken.push_back(take());

  if (cycle_seconds_ * static_cast<double>(runs) > longest_retaken_seconds) return taken;
  for (int retakes = 0; retakes < wanted; ++retakes) {
    Repetition& worst = *std::ranges::max_element(taken, {}, &Repetition::waiting_share);
    if (worst.waiting_share <= tolerated_loss) break;
    if (Repetition again = take(); again.waiting_share < worst.waiting_share) {
      worst = std::move(again);
    }
  }
  return taken;
}

TimedRound RoundTimer::measure() {
  std::vector<Repetition> taken;
  const auto median_of = [&](double Repetition::*member) {
    std::vector<double> values(taken.size());
    std::ranges::transform(taken, values.begin(), std::mem_fn(member));
    return median(values);
  };

  TimedRound timed;
  timed.round.conditions = monitor_round(settings_, [&] {
    taken = take_repetitions();
    return median_of(&Repetition::waiting_share);
  });
  timed.round.conditions.core_probe = median_of(&Repetition::core_probe);
  timed.report["context"] = taken.front().report.at("context");
  for (const Repetition& repetition : taken) {
    timed.round.repetitions.push_back(repetition.seconds);
    timed.round.conditions.cpu_waits.push_back(repetition.cpu_wait);
    timed.report["benchmarks"].push_back(repetition.report.at("benchmarks").at(0));
  }
  return timed;
}

}  // namespace penta
