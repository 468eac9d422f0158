// What was measured, and what speaks against taking it at face value.

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "core/text.hpp"
#include "harness/timing.hpp"
#include "report/chapters.hpp"

namespace penta::report {
namespace {

/// Keeps the first page readable.
std::vector<std::string> cut_short(std::vector<std::string> lines, const std::string& noun) {
  constexpr std::size_t most = 8;
  if (const std::size_t count = lines.size(); count > most) {
    lines.resize(most - 2);
    lines.push_back(fmt::format("{} more {}s are not shown", count - lines.size(), noun));
  }
  return lines;
}

bool passes_a_peak(const WorkloadRuns& workload) {
  return std::ranges::any_of(workload.comparable(), [&](Run run) {
    return workload.roof(run, workload.main_phase()).is_passed();
  });
}

void warn_of_gaps(std::vector<std::string>& warnings, const Dataset& dataset) {
  // No sweep will try a case again that an edited plan has dropped.
  const auto failed = std::ranges::count_if(dataset.cases(), [](const StoredCase* stored) {
    return stored->status == Status::failed && !stored->listed_in.empty();
  });
  if (failed > 0) warnings.push_back(counted(static_cast<double>(failed), "case") + " failed.");
  if (const std::size_t missing = dataset.results().missing.size(); missing > 0) {
    warnings.push_back(fmt::format("{} of the plan {} missing.",
                                   counted(static_cast<double>(missing), "case"),
                                   missing == 1 ? "is" : "are"));
  }
}

void warn_of_mixtures(std::vector<std::string>& warnings, const Dataset& dataset) {
  const Systems& systems = dataset.systems();
  if (!systems.legend().empty()) {
    warnings.push_back(fmt::format(
        "the cases ran on different {}: {}. Each number carries the name of its own in brackets.{}",
        systems.has_side_by_side() ? "builds or nodes" : "hardware",
        joined(cut_short(systems.legend(), "system"), "; "),
        systems.has_side_by_side() ? " --newest keeps only the latest result of each case." : ""));
  }
  std::set<std::string> commits;
  std::set<std::string> about_peers;
  std::map<std::string, std::vector<std::string>> cases_with;  // each warning about input files
  for (const StoredCase* stored : dataset.cases()) {
    if (stored->status != Status::passed) continue;
    commits.insert(stored->origin.machine.build.commit);
    const StoredOutcome& outcome = *stored->outcome;
    for (const std::string& warning : outcome.warnings) {
      if (stored->reads_files) {
        cases_with[warning].push_back(stored->planned.label());
      } else if (!outcome.library.empty()) {
        about_peers.insert(warning);
      }
    }
  }
  if (commits.size() > 1 && !systems.has_side_by_side()) {
    warnings.push_back(fmt::format("the cases come from different commits: {}.",
                                   join_words({commits.begin(), commits.end()}, "and")));
  }
  for (const std::string& warning : about_peers) warnings.push_back(warning + ".");
  for (const auto& [warning, labels] : cases_with) {
    const std::string more =
        labels.size() > 1 ? fmt::format(" and {} more", labels.size() - 1) : "";
    warnings.push_back(fmt::format("{}{}: {}.", labels.front(), more, warning));
  }
}

void warn_of_load(std::vector<std::string>& warnings, const Dataset& dataset) {
  std::vector<StoredCase> shown;
  for (const StoredCase* stored : dataset.cases()) shown.push_back(*stored);
  if (const std::string busy = busy_warning(shown); !busy.empty()) warnings.push_back(busy);
}

void warn_of_doubts(std::vector<std::string>& warnings, const Dataset& dataset) {
  std::map<std::string, int> flags;
  double doubtful = 0;
  std::vector<std::string> too_fast;
  for (const WorkloadRuns& workload : dataset.workloads()) {
    for (Run run : workload.runs().where([](Run each) { return each->marks.doubtful; })) {
      ++doubtful;
      for (const std::string& flag : run->flags) ++flags[flag];
    }
    if (passes_a_peak(workload)) too_fast.push_back(workload.name());
  }
  flags.erase("fits-in-cache");
  std::vector<std::string> counts;
  counts.reserve(flags.size());
  for (const auto& [flag, count] : flags) counts.push_back(fmt::format("{} {}", count, flag));
  if (doubtful > 0) {
    warnings.push_back(fmt::format(
        "{} {} doubtful ({}). Whatever comes from one is marked †, and a conclusion is drawn from "
        "it only where the effect exceeds its noise.",
        counted(doubtful, "case"), doubtful == 1 ? "is" : "are", joined(counts)));
  }
  if (!too_fast.empty()) {
    warnings.push_back(fmt::format(
        "some cases of {} ran faster than the measured peak, so that peak is too low, and shares "
        "of it are too high. A busy or virtual machine can cause this.",
        join_words(too_fast, "and")));
  }
}

std::string what_was_run(const Dataset& dataset) {
  std::vector<std::string> days;
  for (const StoredCase* stored : dataset.cases()) {
    if (stored->status == Status::passed)
      days.push_back(stored->date.substr(0, stored->date.find('T')));
  }
  const std::vector<std::string>& plans = dataset.results().plans;
  const std::string of_plans =
      fmt::format("the plan{} {}", plans.size() == 1 ? "" : "s", join_words(plans, "and"));
  if (days.empty()) return fmt::format("No case of {} has passed.", of_plans);
  const auto [first, last] = std::ranges::minmax(days);
  return fmt::format(
      "This report rests on {} of {}, measured {}. Each passed a check of its answer.",
      counted(static_cast<double>(days.size()), "case"), of_plans,
      first == last ? "on " + first : fmt::format("from {} to {}", first, last));
}

void state_noise(Document& document, const Dataset& dataset) {
  std::vector<double> noises;
  for (const WorkloadRuns& workload : dataset.workloads()) {
    for (Run run : workload.runs()) noises.push_back(seconds(run, workload.main_phase()).noise);
  }
  if (noises.empty()) return;
  document.say(
      "The noise of a time is the standard deviation of its rounds of measurement. It is typically "
      "{}, and at most {}. Two times tie if they differ by less than twice their noise, or by less "
      "than 2%.",
      {format_noise(median(noises)), format_noise(std::ranges::max(noises))});
}

}  // namespace

std::vector<std::string> warnings_about(const Dataset& dataset, bool shows_marks) {
  std::vector<std::string> warnings = cut_short(dataset.results().warnings, "warning");
  warn_of_gaps(warnings, dataset);
  warn_of_mixtures(warnings, dataset);
  warn_of_load(warnings, dataset);
  if (shows_marks) warn_of_doubts(warnings, dataset);
  return warnings;
}

void write_provenance(Document& document, const Dataset& dataset, bool shows_marks) {
  document.say("{}", {what_was_run(dataset)});
  state_noise(document, dataset);
  Bullets warnings{warnings_about(dataset, shows_marks)};
  for (std::string& warning : warnings.items) warning.insert(0, "Warning: ");
  document.add(std::move(warnings));
}

}  // namespace penta::report
