#pragma once

/// A sweep's results folder, as reports read it. docs/sweeps.md describes the files.

#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "bench/machine/conditions.hpp"
#include "bench/machine/machine.hpp"
#include "bench/machine/peaks.hpp"
#include "bench/plans/planned_case.hpp"
#include "bench/results/roster.hpp"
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
  Machine machine;

  [[nodiscard]] const std::string& cpu() const { return machine.cpu.model; }
  /// The model of the GPU in use; empty for none.
  [[nodiscard]] const std::string& gpu() const;
  [[nodiscard]] int gpu_ordinal() const;
};

/// The times of one phase, in seconds.
struct Timing {
  std::vector<double> repetitions;
  std::vector<double> rounds;  ///< the median of each
  double median = 0;           ///< of the rounds
  /// The standard deviation over the mean: of the rounds, or with only one, of its repetitions.
  double spread = 0;
};

/// A reason to doubt a timing.
struct Flag {
  std::string name;  ///< "disturbed", "noisy", "unbound", "oversubscribed" or "fits-in-cache"
  std::string text;  ///< the same with its figures, for people
};

/// The members of `params` or `result` in `--json`. Of an array, the first element.
struct NamedValues {
  std::map<std::string, double> numbers;
  std::map<std::string, std::string> texts;
};

/// What a case that reached its check says of itself.
struct StoredOutcome {
  int threads = 1;        ///< host threads that it could use
  std::string precision;  ///< "f64" or "f32"
  std::string library;    ///< for a peer, the library's own description of itself
  NamedValues params;
  NamedValues result;
  std::optional<Block> block;  ///< as launched
  double grid_rows = 0;        ///< teams; 0 without a block
  double grid_cols = 0;
  std::string kernel;  ///< a tuned variant's inner kernel and tile, for people
  ProductMethod method = ProductMethod::native;
  PhaseWork work;
  std::optional<double> check_error;  ///< nothing if it is not finite
  std::vector<std::string> warnings;
  std::string summary;     ///< what its command prints, of the last round; empty if not stored
  int summary_repeat = 0;  ///< the repetitions that this shows
};

/// The part of a case's repetitions that one process took.
struct Round {
  std::vector<PhaseSeconds> repetitions;
  Conditions conditions;  ///< empty in results that recorded none
};

struct StoredCase {
  PlannedCase planned;
  std::string plan;                    ///< the name of the plan that ran it
  std::vector<std::string> listed_in;  ///< the plans that now ask for it
  Origin origin;
  std::string date;  ///< ISO 8601, in UTC
  Status status = Status::passed;
  std::string reason;     ///< why it failed or was skipped
  bool attempted = true;  ///< false if the binary or the processor lacks what it needs
  bool too_slow = false;  ///< it was skipped for its time limit
  double time_limit = 0;  ///< in seconds, for one run

  /// A passed case has these three; one that was skipped, or failed before its check, has none.
  std::optional<StoredOutcome> outcome;
  std::vector<Round> rounds;
  std::map<std::string, Timing> timings;  ///< by phase, `total` among them; see timings_of()

  bool cold_cache = false;  ///< the caches were emptied before each run of the main phase
  bool reads_files = false;
  std::vector<Flag> flags;
  std::filesystem::path output;  ///< the file that `keep` asked for, as a path to open; or empty

  [[nodiscard]] bool has_flag(std::string_view name) const;

  /// The energy of a whole run, `total`: the median over the rounds that measured it.
  [[nodiscard]] std::optional<double> joules() const;
};

/// The peaks that a sweep measured between its cases.
struct StoredPeaks {
  Origin origin;
  int threads = 1;  ///< host threads that the sweep could use
  std::vector<Peak> peaks;
};

struct Results {
  std::vector<std::string> plans;  ///< the names of the plans that were run

  /// In the order of their plans. A case is here once for each origin, host and thread count that
  /// attempted it, newest first. One that none could attempt is here once.
  std::vector<StoredCase> cases;

  std::vector<PlannedCase> missing;  ///< cases of those plans that no file holds
  /// Files of cases, plans and nodes that were left out.
  std::vector<std::filesystem::path> damaged;
  std::vector<StoredPeaks> peaks;             ///< one for each origin and thread count
  std::vector<std::string> warnings;          ///< such as a damaged file that was left out
  std::map<std::string, RosterEntry> roster;  ///< by node; of several folders, the last one's
};

/// Reads and merges results folders. Needs no Runtime. Throws InputError for a folder that holds no
/// sweep, or one written in a later format.
Results load_results(const std::vector<std::filesystem::path>& folders);

/// The host threads that it could use; 0 for a case that did not pass.
int threads_of(const StoredCase& stored);

using CaseKey = std::function<std::string(const StoredCase&)>;

/// The first result of each case, key and thread count. Results::cases has the newest first.
std::vector<const StoredCase*> newest_by(const std::vector<const StoredCase*>& cases,
                                         const CaseKey& key);
/// The same among the cases that were attempted.
std::vector<const StoredCase*> newest_attempts(const std::vector<StoredCase>& cases,
                                               const CaseKey& key);

/// "the machine was busy: ...", with the counts; empty if it was quiet for all of these cases.
std::string busy_warning(const std::vector<StoredCase>& cases);

}  // namespace penta
