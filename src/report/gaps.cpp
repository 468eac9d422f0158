// What the results lack, and what speaks against taking them at face value.

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "core/text.hpp"
#include "report/baselines.hpp"
#include "report/chapters.hpp"

namespace penta::report {
namespace {

/// Up to this many cases are named one by one; more are counted by workload and back end.
constexpr std::size_t most_named = 4;
constexpr std::size_t most_missing_listed = 40;

std::string sketch_of(const std::vector<const PlannedCase*>& cases) {
  std::vector<std::string> parts;
  std::map<std::string, int> counts;
  for (const PlannedCase* planned : cases) {
    if (cases.size() <= most_named) {
      parts.push_back(describe_case(*planned));
    } else {
      ++counts[planned->workload + " on " + planned->backend];
    }
  }
  for (const auto& [kind, count] : counts) parts.push_back(fmt::format("{} of {}", count, kind));
  return joined(parts, "; ");
}

/// Its plan was edited since, so no sweep will try it again.
bool is_withdrawn(const StoredCase& stored) { return stored.listed_in.empty(); }

Table reasons_table(const Dataset& dataset, Status status, std::string caption) {
  std::map<std::string, std::vector<const PlannedCase*>> by_reason;
  for (const StoredCase* stored : dataset.cases()) {
    if (stored->status != status) continue;
    const char* note = is_withdrawn(*stored) ? " (no longer in its plan)" : "";
    by_reason[stored->reason + note].push_back(&stored->planned);
  }
  Table table{std::string(name_of(status)), std::move(caption), {{"Cases"}, {"Reason"}}};
  for (const auto& [reason, cases] : by_reason) table.rows.push_back({sketch_of(cases), reason});
  return table;
}

Table missing_table(const std::vector<PlannedCase>& missing) {
  Table table{
      "missing",
      "Cases of the plan that no folder holds. The same sweep command, run again, completes "
      "them. Each is listed in tables/cases.csv.",
      {{"Cases"}}};
  std::map<std::string, std::vector<const PlannedCase*>> by_workload;
  for (const PlannedCase& planned : missing) {
    if (missing.size() <= most_missing_listed) {
      table.rows.push_back({describe_case(planned)});
    } else {
      by_workload[planned.workload].push_back(&planned);
    }
  }
  for (const auto& [workload, cases] : by_workload) table.rows.push_back({sketch_of(cases)});
  return table;
}

/// Data in cache explains a rate above the memory's. Nothing explains any other.
bool passes_a_cpu_peak(const Section& section) {
  return std::ranges::any_of(section.comparable(), [&](Run run) {
    const Ceiling ceiling = ceiling_of(section, run, section.main_phase());
    return !on_gpu(run) && ceiling.is_passed() && !(ceiling.is_memory && fits_in_cache(run));
  });
}

}  // namespace

std::vector<std::string> warnings_about(const Dataset& dataset) {
  std::vector<std::string> warnings = dataset.results().warnings;
  const auto failed = std::ranges::count_if(dataset.cases(), [](const StoredCase* stored) {
    return stored->status == Status::failed && !is_withdrawn(*stored);
  });
  if (failed > 0) warnings.push_back(counted(static_cast<double>(failed), "case") + " failed.");
  if (const std::size_t missing = dataset.results().missing.size(); missing > 0) {
    warnings.push_back(fmt::format("{} of the plan {} missing.",
                                   counted(static_cast<double>(missing), "case"),
                                   missing == 1 ? "is" : "are"));
  }

  std::vector<std::string> models;
  for (const auto& [model, letter] : dataset.letters())
    models.push_back(fmt::format("[{}] {}", letter, model));
  std::ranges::sort(models);
  if (!models.empty()) {
    warnings.push_back(
        fmt::format("the cases ran on different hardware: {}. Each figure carries "
                    "the letter of its own.",
                    join_words(models, "and")));
  }

  std::set<std::string> builds;
  for (const StoredCase* stored : dataset.cases()) {
    if (stored->status == Status::passed) builds.insert(stored->origin.machine.build.commit);
  }
  if (builds.size() > 1) {
    warnings.push_back(fmt::format("the cases come from different commits: {}.",
                                   join_words({builds.begin(), builds.end()}, "and")));
  }
  std::set<std::string> about_peers;
  for (const StoredCase* stored : dataset.cases()) {
    if (!stored->outcome || stored->outcome->library.empty()) continue;
    about_peers.insert(stored->outcome->warnings.begin(), stored->outcome->warnings.end());
  }
  for (const std::string& warning : about_peers) warnings.push_back(warning + ".");
  std::vector<std::string> too_fast;
  for (const Section& section : dataset.sections()) {
    if (passes_a_cpu_peak(section)) too_fast.push_back(section.description().name);
  }
  if (!too_fast.empty()) {
    warnings.push_back(fmt::format(
        "some cases of {} ran faster than the CPU's measured peak, so that peak is too low for "
        "them, and shares of it are too high. A busy or virtual machine can cause this.",
        join_words(too_fast, "and")));
  }
  return warnings;
}

void write_gaps(Document& document, const Dataset& dataset) {
  document.heading(1, "Cases without a result");
  document.add(reasons_table(dataset, Status::failed,
                             "Cases that failed. Their times appear nowhere in this report."));
  document.add(missing_table(dataset.results().missing));
  document.add(reasons_table(dataset, Status::skipped,
                             "Cases that the sweep skipped. No time is estimated for them."));
}

}  // namespace penta::report
