#pragma once

/// What a run is held against: other runs, and the hardware's limits.

#include <string>
#include <vector>

#include "report/dataset.hpp"

namespace penta::report {

/// The same variant and problem on Serial, or on one OpenMP thread where Serial was not run.
Run on_serial(const Section& section, Run run);

/// A sentence for a caption, if any of these runs has that stand-in for Serial.
std::string note_on_serial(const Section& section, const Runs& runs);

/// The same variant and problem on the most OpenMP threads. A single team has no such run.
Run on_all_cores(const Section& section, Run run);

/// The fastest run of each peer on the same problem and in the same place. A run with a forced
/// kernel meets peers that were forced likewise, or failing that, those left alone.
Runs peers_of(const Section& section, Run run);

/// The problem that was run in the most ways, which a chapter shows in full.
Runs featured_problem(const Section& section);

/// The top rung on the largest problem that it ran in the most places, and in any other place
/// on the largest there.
Runs headline_runs(const Section& section);

/// The lower of a phase's two roofs, arithmetic and memory.
struct Ceiling {
  std::string name;  ///< such as "FMA peak of one core"
  std::string unit;
  double limit = unknown;
  double achieved = unknown;
  bool is_memory = false;

  [[nodiscard]] double share() const { return achieved / limit; }
  /// By more than the noise of the two measurements could explain.
  [[nodiscard]] bool is_passed() const { return share() > 1.05; }
};

Ceiling ceiling_of(const Section& section, Run run, const std::string& phase);

/// That ceiling in the unit of the workload's rate.
Edge edge_of(const Section& section, Run run, const std::string& phase);

/// One phase of a top rung, as the headline figure and the roofline show it.
struct Kernel {
  const Section* section = nullptr;
  Run run = nullptr;
  std::string phase;
  std::string title;
};

/// Each workload's kernels at their largest size: one list for the most host threads, one for the
/// GPU, for each machine.
std::vector<std::vector<Kernel>> kernels_by_place(const Dataset& dataset);

}  // namespace penta::report
