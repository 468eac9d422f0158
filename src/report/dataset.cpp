#include "report/dataset.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>
#include <tuple>

#include "report/reading.hpp"

namespace penta::report {
namespace {

std::vector<const StoredCase*> newest_cases(const Results& results) {
  std::vector<const StoredCase*> newest;
  // "All threads" is one case, but another measurement in a job with more cores.
  std::map<std::pair<std::string, std::string>, std::set<int>> seen;
  for (const StoredCase& stored : results.cases) {
    std::set<int>& thread_counts = seen[{stored.planned.id, hardware_of(stored)}];
    const int threads = stored.status == Status::passed ? threads_of(stored) : 0;
    const bool superseded = !thread_counts.empty() && (threads == 0 || thread_counts.contains(0) ||
                                                       thread_counts.contains(threads));
    if (superseded) continue;
    thread_counts.insert(threads);
    newest.push_back(&stored);
  }
  return newest;
}

std::map<std::string, std::string> letters_for(const std::vector<const StoredCase*>& cases) {
  constexpr std::size_t alphabet = 26;
  std::map<std::string, std::string> letters;
  for (const bool gpu : {false, true}) {
    std::set<std::string> models;
    for (const StoredCase* stored : cases) {
      if (stored->status == Status::passed && (stored->planned.backend == "cuda") == gpu) {
        models.insert(hardware_of(*stored));
      }
    }
    if (models.size() < 2) continue;
    for (const std::string& model : models) {
      const std::size_t index = letters.size();
      letters[model] = std::string(index / alphabet + 1, static_cast<char>('A' + index % alphabet));
    }
  }
  return letters;
}

auto order_of(Run run) {
  const auto known = [](double value) { return std::isnan(value) ? 0 : value; };
  return std::make_tuple(std::cref(run->settings), known(run->size), backend_order(run),
                         std::cref(run->machine), run->threads, run->rank, std::cref(run->tuning),
                         known(run->block_threads));
}

}  // namespace

Dataset::Dataset(const Registry& registry, const Results& results)
    : results_(results), cases_(newest_cases(results)), letters_(letters_for(cases_)) {
  std::set<std::string> strangers;
  for (const StoredCase* stored : cases_) strangers.insert(stored->planned.workload);
  for (const Registration& registration : registry.entries) {
    const std::string& name = registration.workload->description().name;
    strangers.erase(name);
    add_section(&registration, name);
  }
  // A binary that knows more workloads than this one may have made the results.
  for (const std::string& name : strangers) add_section(nullptr, name);

  for (const std::string& plan : results.plans) {
    if (std::ranges::any_of(registry.entries, [&](const Registration& entry) {
          return entry.plans.contains(plan);
        })) {
      built_in_plans_.push_back(plan);
    }
  }
}

void Dataset::add_section(const Registration* registration, const std::string& name) {
  const Workload* workload = registration != nullptr ? registration->workload : nullptr;
  std::vector<Run> runs;
  for (const StoredCase* stored : cases_) {
    if (stored->planned.workload != name || stored->status != Status::passed) continue;
    Measurement& measurement =
        measurements_.emplace_back(measurement_of(*stored, workload, results_));
    if (letters_.contains(hardware_of(*stored))) {
      measurement.machine = letters_.at(hardware_of(*stored));
    }
    runs.push_back(&measurement);
  }
  if (runs.empty()) return;
  std::ranges::stable_sort(runs, {}, order_of);

  Section& section = sections_.emplace_back(description_of(workload, name), Runs(std::move(runs)));
  if (registration != nullptr && registration->write_section != nullptr) {
    registration->write_section(section);
  }
}

const std::string& hardware_of(const StoredCase& stored) {
  return stored.planned.backend == "cuda" ? stored.origin.gpu() : stored.origin.cpu();
}

std::string describe_case(const PlannedCase& planned) {
  std::vector<std::string> parts{
      fmt::format("{} {} on {}", planned.workload, planned.variant, planned.backend)};
  for (const auto& [name, texts] : planned.options) {
    if (name != "variant" && name != "backend") parts.push_back(name + " " + joined(texts, " "));
  }
  for (const auto& [name, value] : planned.environment) {
    parts.push_back(fmt::format("{}={}", name, value));
  }
  return joined(parts);
}

}  // namespace penta::report
