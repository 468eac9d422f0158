#include "bench/plans/plan.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "bench/plans/entry_check.hpp"
#include "bench/plans/entry_tasks.hpp"
#include "io/digest.hpp"
#include "io/files.hpp"

namespace penta {
namespace {

constexpr std::size_t most_plan_bytes = 1024UL * 1024;
constexpr std::size_t most_plan_cases = 100'000;

/// The TOML of a plan, or of one workload's part in a built-in one.
struct Source {
  std::string file;
  std::string text;
  std::filesystem::path folder;
};

std::vector<Source> find_sources(const Registry& registry, const std::string& name_or_path) {
  std::vector<Source> sources;
  std::set<std::string> built_in;
  for (const Registration& registration : registry.entries) {
    const std::string& workload = registration.workload->description().name;
    for (const auto& [name, text] : registration.plans) {
      built_in.insert(name);
      if (name != name_or_path) continue;
      sources.push_back({fmt::format("workloads/{}/plans/{}.toml", workload, name), text, {}});
    }
  }
  if (!sources.empty()) return sources;
  const std::filesystem::path path = name_or_path;
  if (!std::filesystem::exists(path) || std::filesystem::is_directory(path)) {
    throw InputError(fmt::format("there is no plan '{}'; name a TOML file, or one of {}",
                                 name_or_path, fmt::join(built_in, ", ")));
  }
  return {{name_or_path, read_file(path, most_plan_bytes),
           std::filesystem::absolute(path).parent_path()}};
}

/// A file called full.toml keeps its ending, lest it pass for the built-in plan.
std::string name_of_plan(const Registry& registry, const std::filesystem::path& name_or_path) {
  const std::string stem = name_or_path.stem().string();
  const bool is_taken = std::ranges::any_of(
      registry.entries, [&](const Registration& entry) { return entry.plans.contains(stem); });
  return is_taken ? name_or_path.filename().string() : stem;
}

bool holds(const std::vector<std::string>& words, const std::string& word) {
  return std::ranges::find(words, word) != words.end();
}

/// A case that several entries ask for is run once, with all their tags and the most effort.
void merge_into(Task& kept, const Task& again) {
  for (const std::string& tag : again.planned.tags) {
    if (!kept.planned.has_tag(tag)) kept.planned.tags.push_back(tag);
  }
  kept.planned.limits.tighten(again.planned.limits);
  kept.optional = kept.optional && again.optional;
  if (kept.isa != again.isa) kept.isa = std::min(kept.isa, again.isa);
  kept.guess.cost = std::max(kept.guess.cost, again.guess.cost);
  TimingPolicy& policy = kept.policy;
  policy.repetitions = std::max(policy.repetitions, again.policy.repetitions);
  policy.min_time = std::max(policy.min_time, again.policy.min_time);
  policy.time_limit = std::max(policy.time_limit, again.policy.time_limit);
  if (rounds_for(again.policy) > rounds_for(policy)) policy.rounds = again.policy.rounds;
  policy.cold_cache = policy.cold_cache || again.policy.cold_cache;
}

std::vector<Task> read_tasks(const Registry& registry, const Source& source,
                             const Selection& selection) {
  std::vector<Task> tasks;
  std::map<std::string, std::size_t> places;
  std::size_t cases = 0;
  for (const PlanEntry& written : parse_plan(source.text)) {
    const PlanEntry entry = check_entry(registry, written, source.folder);
    at_line(entry.line, [&] {
      for (Task& task : tasks_of(*registry.find(entry.workload.text).workload, entry, selection)) {
        if (++cases > most_plan_cases) {
          throw InputError(
              fmt::format("the entries up to this one make more than {} cases; split the plan",
                          most_plan_cases));
        }
        const auto [place, is_new] = places.emplace(task.planned.id, tasks.size());
        if (is_new) {
          tasks.push_back(std::move(task));
        } else {
          merge_into(tasks[place->second], task);
        }
      }
    });
  }
  return tasks;
}

void check_selection(const Registry& registry, const Selection& selection) {
  for (const std::string& name : selection.workloads) static_cast<void>(registry.find(name));
  for (const std::string& name : selection.backends) backend_named(name);
  for (const std::string& word : selection.threads) thread_counts(word);
}

void select(Plan& plan, const Selection& selection) {
  for (const std::string& tag : selection.tags) {
    const auto has_it = [&](const Task& task) { return task.planned.has_tag(tag); };
    if (std::ranges::none_of(plan.tasks, has_it)) {
      throw InputError(fmt::format("no entry of '{}' has the tag '{}'", plan.name, tag));
    }
  }
  std::erase_if(plan.tasks, [&](const Task& task) {
    const PlannedCase& planned = task.planned;
    const auto is_tagged = [&](const std::string& tag) { return planned.has_tag(tag); };
    return (!selection.workloads.empty() && !holds(selection.workloads, planned.workload)) ||
           (!selection.backends.empty() && !holds(selection.backends, planned.backend)) ||
           (!selection.tags.empty() && std::ranges::none_of(selection.tags, is_tagged));
  });
  if (plan.tasks.empty()) {
    throw InputError(
        fmt::format("no case of '{}' is left after --workload, --backend and --tag", plan.name));
  }
}

}  // namespace

Plan load_plan(const Registry& registry, const std::string& name_or_path,
               const Selection& selection) {
  check_selection(registry, selection);
  Plan plan;
  plan.name = name_of_plan(registry, name_or_path);
  plan.id = digest(fmt::format("{}\n{}\n{}\n{}\n{}", plan.name, fmt::join(selection.workloads, ","),
                               fmt::join(selection.backends, ","), fmt::join(selection.tags, ","),
                               fmt::join(selection.threads, ",")));
  for (const Source& source : find_sources(registry, name_or_path)) {
    try {
      std::ranges::move(read_tasks(registry, source, selection), std::back_inserter(plan.tasks));
    } catch (const PlanError& error) {
      throw InputError(fmt::format("{}, line {}: {}", source.file, error.line, error.what()));
    }
  }
  select(plan, selection);
  return plan;
}

}  // namespace penta
