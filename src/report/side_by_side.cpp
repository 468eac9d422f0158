// The same cases on several machines, builds or nodes.

#include <fmt/format.h>

#include <map>
#include <set>

#include "report/chapters.hpp"
#include "report/selection.hpp"

namespace penta::report {
namespace {

std::string case_of(Run run) {
  return joined(
      {variant_of(run), run->problem, run->backend, std::to_string(run->threads), run->block});
}

/// A row for each case that several of these systems ran.
Table comparison_table(const Dataset& dataset, bool gpu, bool every_case) {
  const std::vector<std::string>& systems = dataset.systems().names(gpu);
  const std::string& first = systems.front();
  const std::string name = gpu ? "side-by-side-gpu" : "side-by-side-cpu";
  Table table{
      .name = name,
      .caption = fmt::format("Time of the main phase on each machine or build, and the speedup "
                             "over [{}]. tables/{}-all.csv has every case that they share.",
                             first, name),
      .columns = {{"Workload"}, {"Problem"}, {"Variant"}, {"Back end"}, {"Block"}},
      .csv_only = every_case};
  if (every_case) table.name += "-all";
  for (const std::string& system : systems) {
    table.columns.push_back({"[" + system + "]", Format::seconds});
    if (system != first)
      table.columns.push_back({fmt::format("[{}] over [{}]", system, first), Format::ratio});
  }
  for (const WorkloadRuns& workload : dataset.workloads()) {
    const std::string& phase = workload.main_phase();
    const Runs runs = workload.runs().where([&](Run run) { return on_gpu(run) == gpu; });
    std::set<std::string> featured;
    for (const Runs& chosen : {featured_problem(workload), headline_runs(workload)}) {
      for (Run run : chosen.fastest_by(variant_and_place, phase)) featured.insert(case_of(run));
    }
    for (const Runs& alike : runs.by(case_of)) {
      std::map<std::string, Run> on;
      for (Run run : alike) on[run->machine] = run;
      if (on.size() < 2 || !(every_case || featured.contains(case_of(alike.first())))) continue;
      Measurement anywhere = *alike.first();
      anywhere.machine.clear();
      std::vector<Cell>& row = table.rows.emplace_back(
          std::vector<Cell>{workload.name(), anywhere.problem, variant_of(&anywhere),
                            place_of(&anywhere), anywhere.block});
      for (const std::string& system : systems) {
        row.emplace_back(seconds(on[system], phase));
        if (system != first) row.emplace_back(speedup(on[system], on[first], phase));
      }
    }
  }
  return table;
}

}  // namespace

void write_side_by_side(Document& document, const Dataset& dataset) {
  document.heading(1, "Side by side");
  for (const bool gpu : {false, true}) {
    if (dataset.systems().names(gpu).empty()) continue;
    for (const bool every_case : {false, true})
      document.add(comparison_table(dataset, gpu, every_case));
  }
}

}  // namespace penta::report
