#pragma once

/// Times a prepared case. This is the only part that knows Google Benchmark.

#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "bench/plans/plan_file.hpp"
#include "harness/workload.hpp"

namespace penta {

struct Timed {
  std::vector<PhaseSeconds> repetitions;  ///< each the mean of its runs
  Json report;                            ///< Google Benchmark's own: `context` and `benchmarks`
};

/// Times a warm case, one run of which takes about `run_seconds`.
Timed time_case(Case& prepared, const std::string& name, const TimingPolicy& policy,
                double run_seconds);

}  // namespace penta
