#include "report/selection.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

namespace penta::report {
namespace {

void add_kernels(std::vector<Kernel>& kernels, const WorkloadRuns& workload, const Runs& runs) {
  for (const std::string& phase : workload.kernel_phases()) {
    for (const Runs& kind : runs.by([&](Run run) { return workload.title_of(run, phase); })) {
      Run run = most_representative(workload, kind);
      kernels.push_back({&workload, run, phase, workload.title_of(run, phase)});
    }
  }
}

}  // namespace

Runs featured_problem(const WorkloadRuns& workload) {
  // Forced kernels are no further ways, or they would displace the problem that every rung ran.
  const Label way = [](Run run) { return joined({run->variant.name, run->backend, run->machine}); };
  return workload.comparable().most_varied(problem_of, way).without_scaling_steps();
}

Runs headline_runs(const WorkloadRuns& workload) {
  const Runs all = workload.top_rung().without_scaling_steps();
  const Runs plain = all.default_tuning().empty() ? all : all.default_tuning();
  const Runs shared = plain.most_varied(problem_of, variant_and_place);
  std::vector<Run> runs;
  for (const Runs& place : plain.by(variant_and_place)) {
    const Runs there = shared.like(place.first(), variant_and_place);
    runs.push_back(most_representative(workload, there.empty() ? place : there));
  }
  return Runs(runs).sorted(backend_order);
}

/// Best is a run whose data came from memory and not from cache, then one with a peer, then a
/// plainer problem, then a larger one. Where memory bounds the kernel, size counts for more than a
/// peer, since a cache still holds part of data that is just too large for it.
Run most_representative(const WorkloadRuns& workload, const Runs& runs) {
  const std::string& phase = workload.main_phase();
  const bool streams = workload.roof(runs.largest().first(), phase).is_memory;
  return *std::ranges::max_element(runs, {}, [&](Run run) {
    return std::tuple(!run->marks.cached, streams || !workload.peers_of(run).empty(),
                      -std::ssize(run->settings), -std::ssize(run->tuning), std::fmax(run->size, 0),
                      !run->marks.doubtful, -seconds(run, phase).number);
  });
}

std::string note_on_serial(const WorkloadRuns& workload, const Runs& runs) {
  const bool has_stand_in = std::ranges::any_of(runs, [&](Run run) {
    Run baseline = workload.on_serial(run);
    return baseline != nullptr && baseline->backend != "serial";
  });
  return has_stand_in ? " Where Serial was not run, one OpenMP thread stands for it." : "";
}

std::vector<std::vector<Kernel>> kernels_by_place(const Dataset& dataset) {
  std::vector<Run> top_rungs;
  for (const WorkloadRuns& workload : dataset.workloads()) {
    for (Run run : workload.top_rung()) top_rungs.push_back(run);
  }
  const Label device = [](Run run) { return (on_gpu(run) ? "GPU" : "CPU") + run->machine; };
  std::vector<std::vector<Kernel>> lists;
  for (const Runs& runs : Runs(top_rungs).sorted(backend_order).by(device)) {
    Run widest = runs.main_place().first();
    std::vector<Kernel>& kernels = lists.emplace_back();
    for (const WorkloadRuns& workload : dataset.workloads()) {
      add_kernels(kernels, workload, workload.top_rung().like(widest, place_of));
    }
  }
  return lists;
}

}  // namespace penta::report
