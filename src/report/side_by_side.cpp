// The same cases on several machines, builds or nodes.

#include <fmt/format.h>

#include <map>
#include <set>
#include <utility>

#include "report/chapters.hpp"
#include "report/selection.hpp"

namespace penta::report {
namespace {

std::string case_of(Run run) {
  return joined(
      {variant_of(run), run->problem, run->backend, std::to_string(run->threads), run->block});
}

/// A row for each case that several of these systems ran.
Table comparison_table(const Dataset& dataset, const std::set<std::string>& letters,
                       const std::string& name, bool every_case) {
  const std::string& first = *letters.begin();
  Table table{
      .name = name,
      .caption = fmt::format("Time of the main phase on each machine or build, and the speedup "
                             "over [{}]. tables/{}-all.csv has every case that they share.",
                             first, name),
      .columns = {{"Workload"}, {"Problem"}, {"Variant"}, {"Back end"}, {"Block"}},
      .csv_only = every_case};
  if (every_case) table.name += "-all";
  for (const std::string& letter : letters) {
    table.columns.push_back({"[" + letter + "]", Format::seconds});
    if (letter != first)
      table.columns.push_back({fmt::format("[{}] over [{}]", letter, first), Format::ratio});
  }
  for (const WorkloadRuns& workload : dataset.workloads()) {
    const std::string& phase = workload.main_phase();
    const Runs runs =
        workload.runs().where([&](Run run) { return letters.contains(run->machine); });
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
      for (const std::string& letter : letters) {
        row.emplace_back(seconds(on[letter], phase));
        if (letter != first) row.emplace_back(speedup(on[letter], on[first], phase));
      }
    }
  }
  return table;
}

}  // namespace

void write_side_by_side(Document& document, const Dataset& dataset) {
  std::map<std::string, std::set<std::string>> letters;
  for (const WorkloadRuns& workload : dataset.workloads()) {
    for (Run run : workload.runs()) letters[on_gpu(run) ? "gpu" : "cpu"].insert(run->machine);
  }
  document.heading(1, "Side by side");
  for (const auto& [kind, systems] : letters) {
    if (systems.size() < 2) continue;
    for (const bool every_case : {false, true}) {
      document.add(comparison_table(dataset, systems, "side-by-side-" + kind, every_case));
    }
  }
}

}  // namespace penta::report
