// The cases that have no result, and why.

#include <fmt/format.h>

#include <map>
#include <utility>

#include "report/chapters.hpp"

namespace penta::report {
namespace {

/// Up to this many cases are named one by one; more are counted by workload and back end.
constexpr std::size_t most_named = 4;
constexpr std::size_t most_missing_listed = 40;

std::string list_cases(const std::vector<const PlannedCase*>& cases) {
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

Table reasons_table(const Dataset& dataset, Status status, std::string caption) {
  std::map<std::string, std::vector<const PlannedCase*>> by_reason;
  for (const StoredCase* stored : dataset.cases()) {
    if (stored->status != status) continue;
    const char* note = stored->listed_in.empty() ? " (no longer in its plan)" : "";
    by_reason[stored->reason + note].push_back(&stored->planned);
  }
  Table table{std::string(name_of(status)), std::move(caption), {{"Cases"}, {"Reason"}}};
  for (const auto& [reason, cases] : by_reason) table.rows.push_back({list_cases(cases), reason});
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
  for (const auto& [workload, cases] : by_workload) table.rows.push_back({list_cases(cases)});
  return table;
}

}  // namespace

void write_gaps(Document& document, const Dataset& dataset) {
  document.heading(1, "Cases without a result");
  document.add(reasons_table(dataset, Status::failed,
                             "Cases that failed. Their times appear nowhere in this report."));
  document.add(missing_table(dataset.results().missing));
  document.add(reasons_table(dataset, Status::skipped,
                             "Cases that the sweep skipped. No time is estimated for them."));
}

}  // namespace penta::report
