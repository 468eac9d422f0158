#pragma once

/// Which runs stand for a workload in the tables and figures that cannot show them all.

#include <string>
#include <vector>

#include "report/dataset.hpp"

namespace penta::report {

/// The problem that was run in the most ways, which a chapter shows in full.
Runs featured_problem(const WorkloadRuns& workload);

/// The top rung on the largest problem that it ran in the most places, and in any other place
/// on the largest there.
Runs headline_runs(const WorkloadRuns& workload);

/// Of runs that differ in their problem, the one that says the most about its kernel.
Run most_representative(const WorkloadRuns& workload, const Runs& runs);

/// A sentence for a caption, if one OpenMP thread stands in for Serial for any of these runs.
std::string note_on_serial(const WorkloadRuns& workload, const Runs& runs);

/// One phase of a run, as the headline figure and the roofline show it.
struct Kernel {
  const WorkloadRuns* workload = nullptr;
  Run run = nullptr;
  std::string phase;
  std::string title;
};

/// Each workload's top kernels at their largest size: one list for the most host threads, one for
/// the GPU, for each machine.
std::vector<std::vector<Kernel>> kernels_by_place(const Dataset& dataset);

}  // namespace penta::report
