#pragma once

#include <functional>
#include <nlohmann/json.hpp>
#include <optional>
#include <string>
#include <vector>

#include "harness/timing.hpp"
#include "harness/workload.hpp"

namespace penta {

/// What a workload says of a run: the `params` and `result` of the JSON, and the same for people.
struct Summary {
  Json params = Json::object();
  Json result = Json::object();
  Remarks remarks = {};
};

/// Everything that came of a request.
struct Outcome {
  std::string workload;
  std::string variant;
  Backend backend = Backend::serial;
  Precision precision = Precision::f64;
  int threads = 1;  ///< host threads that the variant could use
  std::optional<Launch> launch;
  Json params = Json::object();
  Json result = Json::object();
  Remarks remarks;
  Check check;                     ///< the worst of the case's checks
  std::vector<PhaseSeconds> runs;  ///< each timed run
  PhaseSeconds seconds;            ///< the median of each phase
  PhaseWork work;
};

/// Checks the case's last run, and gathers its answer and the given timings.
Outcome conclude(const Workload& workload, const Request& request, Case& prepared,
                 std::vector<PhaseSeconds> runs);

/// Prepares, warms up, times, concludes, and writes the outputs if the check passed. Without
/// `--repeat`, a first run so long that warming up cannot matter is itself the timed one.
/// If that is long, `announce` is first told how many seconds it should take.
Outcome run_request(const Workload& workload, const Request& request,
                    const std::function<void(double)>& announce = {});

/// In the unit of the workload's RateKind; nothing for a phase with no such work.
std::optional<double> rate_of(const Description& description, const Work& work, double seconds);
std::string rate_unit(const Description& description);

/// The object that `--json` prints: workload, backend, variant, params (with precision, seed,
/// threads, and the block's thread count), launch (block and grid as [rows, columns], and kernel;
/// only where there is one), result, check (with status, and mismatch for a wrong element),
/// seconds, rate, rate_unit, runs, work (flops, bytes and items by phase) and warnings.
Json to_json(const Description& description, const Outcome& outcome);

}  // namespace penta
