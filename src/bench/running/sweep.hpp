#pragma once

#include <filesystem>
#include <iosfwd>
#include <string>
#include <vector>

#include "bench/plans/plan.hpp"
#include "bench/plans/shard.hpp"

namespace penta {

struct SweepSettings {
  std::filesystem::path folder;
  /// The command of a process that calls serve_sweep(). Its program is the build that is measured.
  std::vector<std::string> worker;
  Shard shard = {};
  std::string machine_name = {};  ///< empty for the host's
  bool measure_peaks = true;
  /// The time for extra rounds, as a share of the time that the planned ones took. With none,
  /// disturbed cases are not measured again, even when the sweep is resumed.
  double extra_time = 0.15;
  int columns = 0;   ///< of the terminal that shows the progress; 0 for a log
  double grace = 5;  ///< the seconds that a late worker gets before it is ended
};

struct SweepSummary {
  int passed = 0;
  int reused = 0;  ///< passed in an earlier sweep
  int skipped = 0;
  int failed = 0;
  int failed_checks = 0;  ///< among the failed
  int stop_signal = 0;    ///< the one that cut the sweep short, if any
};

/// Runs and stores the rounds that the folder lacks. A failed case is recorded, not thrown. Throws
/// ResourceError if the folder cannot be written, or if this binary needs a GPU and has none.
SweepSummary run_sweep(const Registry& registry, const Plan& plan, const SweepSettings& settings,
                       std::ostream& out);

/// Prints the commands of the cases that run_sweep() would run. Needs no GPU, and no folder.
void print_dry_run(const Plan& plan, const SweepSettings& settings, std::ostream& out);

}  // namespace penta
