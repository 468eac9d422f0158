#include "bench/timing.hpp"

#include <benchmark/benchmark.h>

#include <algorithm>
#include <cmath>
#include <exception>
#include <sstream>

#include "bench/cost.hpp"
#include "harness/outcome.hpp"

namespace penta {
namespace {

/// A first run longer than this is warm-up enough. On a GPU it also loads the kernels, which for a
/// vendor's library takes seconds and says nothing of the runs to come.
constexpr double long_host_run = 0.25;
constexpr double long_gpu_run = 3;

/// Keeps the count of runs finite, whatever the clock says.
constexpr double shortest_run = 1e-7;

/// One repetition. Its time is the fenced `total`, and each phase is a counter.
PhaseSeconds repeat(benchmark::State& state, Case& prepared) {
  PhaseSeconds sums;
  while (state.KeepRunning()) {
    const PhaseSeconds seconds = time_run(prepared);
    state.SetIterationTime(seconds.at("total"));
    for (const auto& [phase, time] : seconds) sums[phase] += time;
  }
  for (auto& [phase, time] : sums) {
    time /= static_cast<double>(state.iterations());
    // A counter of zero would put a NaN, which is not JSON, among the statistics.
    if (phase != "total" && time > 0) state.counters[phase] = time;
  }
  return sums;
}

/// Of the statistics, the median and the coefficient of variation are the ones in use.
Json without_spare_statistics(Json report) {
  std::erase_if(report.at("benchmarks").get_ref<Json::array_t&>(), [](const Json& row) {
    const std::string statistic = row.value("aggregate_name", "");
    return statistic == "mean" || statistic == "stddev";
  });
  return report;
}

}  // namespace

double warm_up(Case& prepared, Backend backend, const Pace& pace) {
  double last = time_run(prepared).at("total");
  if (last > (backend == Backend::cuda ? long_gpu_run : long_host_run)) return last;
  for (double spent = 0; spent < pace.min_time; spent += std::max(last, shortest_run)) {
    last = time_run(prepared).at("total");
  }
  return last;
}

Timed time_case(Case& prepared, const std::string& name, const Pace& pace, double run_seconds) {
  Timed timed;
  std::exception_ptr fault;
  const auto body = [&](benchmark::State& state) {
    try {
      if (!fault) timed.repetitions.push_back(repeat(state, prepared));
    } catch (...) {
      fault = std::current_exception();
    }
    if (fault) state.SkipWithError("the case threw an exception");
  };
  benchmark::RegisterBenchmark(name.c_str(), body)
      ->UseManualTime()
      ->Unit(benchmark::kMillisecond)
      ->Iterations(std::llround(std::ceil(pace.min_time / std::max(run_seconds, shortest_run))))
      ->Repetitions(repetitions_for(pace, run_seconds))
      ->ReportAggregatesOnly(false);

  std::ostringstream text;
  benchmark::JSONReporter reporter;
  reporter.SetOutputStream(&text);
  benchmark::RunSpecifiedBenchmarks(&reporter, "all");
  benchmark::ClearRegisteredBenchmarks();
  if (fault) std::rethrow_exception(fault);
  timed.report = without_spare_statistics(Json::parse(text.str()));
  return timed;
}

}  // namespace penta
