#pragma once

/// A sweep's results folder, as reports read it. docs/sweeps.md describes the files.

#include <filesystem>
#include <map>
#include <nlohmann/json.hpp>
#include <string>
#include <string_view>
#include <vector>

#include "bench/planned_case.hpp"
#include "harness/workload.hpp"

namespace penta {

enum class Status {
  passed,
  failed,   ///< a failed check, an error, a crash or a hang
  skipped,  ///< not run: too slow, too large, or not in the binary
};

std::string_view name_of(Status status);

/// The machine and the build that measured a case.
struct Origin {
  std::string id;            ///< a sweep reuses a result only if this is its own
  std::string machine_name;  ///< the host's name, or the one given with `--machine`
  std::string host;          ///< the host's name; nodes of a cluster differ in it
  std::string cpu;           ///< its model
  std::string gpu;           ///< its model; empty for none
  std::string version;
  std::string commit;
  std::string compiler;
  std::string kokkos_version;
  Json machine = Json::object();  ///< the facts that `penta info --json` prints
};

/// The times of one phase, in seconds.
struct Timing {
  std::vector<double> repetitions;
  double median = 0;
  double spread = 0;  ///< the repetitions' standard deviation over their mean
};

/// A reason to doubt a timing.
struct Flag {
  std::string name;  ///< "noisy", "unbound", "oversubscribed" or "fits-in-cache"
  std::string text;  ///< the same with its figures, for people
};

struct StoredCase {
  PlannedCase planned;
  std::string plan;                         ///< the name of the plan that ran it
  std::vector<std::string> listed_in = {};  ///< the plans that now ask for it
  Origin origin;
  std::string date;  ///< ISO 8601, in UTC
  Status status = Status::passed;
  std::string reason;  ///< why it failed or was skipped

  /// The object that `--json` prints. Empty if it was skipped, or failed before its check.
  Json outcome = Json::object();
  std::map<std::string, Timing> timings;  ///< by phase, `total` among them; empty like `outcome`
  std::vector<Flag> flags;
  std::filesystem::path output;  ///< the file that `keep` asked for, as a path to open; or empty
};

/// The peaks that a sweep measured before its cases.
struct StoredPeaks {
  Origin origin;
  int threads = 1;              ///< host threads that the sweep could use
  Json peaks = Json::object();  ///< as `penta info --json` prints them
};

struct Results {
  std::vector<std::string> plans;  ///< the names of the plans that were run

  /// In the order of their plans. A case is here once for each origin and thread count that
  /// ran it, newest first. One that was only skipped is here once; a skip gives way to a run of the
  /// same case anywhere.
  std::vector<StoredCase> cases;

  std::vector<PlannedCase> missing;   ///< cases of those plans that no file holds
  std::vector<Origin> origins;        ///< each distinct Origin::id among the cases
  std::vector<StoredPeaks> peaks;     ///< one for each origin and thread count
  std::vector<std::string> warnings;  ///< such as a damaged file that was passed over
};

/// Reads and merges results folders. Needs no Runtime. Throws InputError for a folder that holds no
/// sweep, or one written in a later format.
Results load_results(const std::vector<std::filesystem::path>& folders);

}  // namespace penta
