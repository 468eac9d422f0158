#include "bench/running/timing.hpp"

#include <benchmark/benchmark.h>

#include <algorithm>
#include <cmath>
#include <exception>
#include <sstream>

#include "bench/plans/cost.hpp"
#include "harness/outcome.hpp"

namespace penta {
namespace {

/// One repetition. Its time is the fenced `total`, and each phase is a counter.
PhaseSeconds repeat(benchmark::State& state, Case& prepared) {
  PhaseSeconds mean;
  while (state.KeepRunningBatch(state.max_iterations)) {
    mean = time_repetition(prepared, state.max_iterations);
    state.SetIterationTime(mean.at("total") * static_cast<double>(state.max_iterations));
  }
  for (const auto& [phase, time] : mean) {
    // A counter of zero would put a NaN, which is not JSON, among the statistics.
    if (phase != "total" && time > 0) state.counters[phase] = time;
  }
  return mean;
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

Timed time_case(Case& prepared, const std::string& name, const TimingPolicy& policy,
                double run_seconds) {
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
      ->Iterations(runs_per_repetition(policy, run_seconds))
      ->Repetitions(repetitions_for(policy, run_seconds))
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
