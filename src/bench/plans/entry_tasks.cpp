#include "bench/plans/entry_tasks.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "bench/plans/entry_check.hpp"
#include "io/digest.hpp"

namespace penta {
namespace {

constexpr std::size_t most_cases = 20'000;

void refuse_too_many(std::size_t cases) {
  if (cases > most_cases) {
    throw InputError(
        fmt::format("this entry makes more than {} cases; split it into several", most_cases));
  }
}

/// Replaces each task by one copy for each value. An empty list leaves the tasks as they are.
template <class Value, class Apply>
void multiply(std::vector<Task>& tasks, const std::vector<Value>& values, const Apply& apply) {
  if (values.empty()) return;
  refuse_too_many(tasks.size() * values.size());
  std::vector<Task> product;
  for (const Task& task : tasks) {
    for (const Value& value : values) apply(product.emplace_back(task), value);
  }
  tasks = std::move(product);
}

std::vector<ThreadCount> threads_of(const PlanEntry& entry, const Selection& selection) {
  std::vector<std::string> words = selection.threads;
  if (words.empty()) {
    for (const PlanValue& value : entry.threads) words.push_back(value.text);
  }
  std::vector<ThreadCount> counts;
  for (const std::string& word : words) {
    std::ranges::copy(thread_counts(word), std::back_inserter(counts));
  }
  return counts;
}

void apply_selection(TimingPolicy& policy, const Selection& selection) {
  policy.time_limit = selection.time_limit.value_or(policy.time_limit);
  policy.rounds = selection.rounds.value_or(policy.rounds);
  policy.repetitions = selection.repetitions.value_or(policy.repetitions);
  policy.cold_cache = selection.cold_cache.value_or(policy.cold_cache);
}

/// The problems of an entry: its options by its sizes.
std::vector<Task> problems_of(const Workload& workload, const PlanEntry& entry) {
  std::vector<Task> tasks(1);
  Task& base = tasks.front();
  base.planned.workload = workload.description().name;
  base.planned.environment = entry.environment;
  base.planned.keep = entry.keep.text;
  base.planned.limits = entry.limits;
  for (const PlanValue& tag : entry.tags) base.planned.tags.push_back(tag.text);
  base.policy = entry.policy;
  base.isa = entry.isa.text;

  for (const auto& option : entry.options) {
    multiply(tasks, option.second, [&](Task& task, const PlanValues& values) {
      for (const PlanValue& value : values)
        task.planned.options[option.first].push_back(value.text);
    });
  }
  multiply(tasks, entry.sizes, [&](Task& task, const PlanValue& size) {
    task.planned.size = size.text;
    task.planned.options[workload.description().size_option] = {size.text};
  });
  return tasks;
}

/// Problems for one variant on one back end, by the blocks and threads that apply to it.
std::vector<Task> variant_tasks(std::vector<Task> tasks, const Variant& variant, Backend backend,
                                const PlanValues& blocks, const std::vector<ThreadCount>& threads) {
  for (Task& task : tasks) {
    task.planned.variant = variant.name;
    task.planned.backend = name_of(backend);
    task.planned.options["variant"] = {task.planned.variant};
    // A reference needs no back end, so it also runs in a build without Serial.
    if (variant.role != Role::reference) task.planned.options["backend"] = {task.planned.backend};
  }
  if (variant.takes_block) {
    multiply(tasks, blocks, [](Task& task, const PlanValue& block) {
      task.planned.block = block.text;
      task.planned.options["block"] = {block.text};
    });
  }
  if (backend == Backend::openmp) {
    multiply(tasks, threads, [](Task& task, const ThreadCount& choice) {
      task.planned.threads = choice.count;
      task.optional = choice.optional;
      if (choice.count != 0) task.planned.options["threads"] = {std::to_string(choice.count)};
    });
  }
  return tasks;
}

std::string obstacle_to(const Variant& variant, Backend backend) {
  if (std::ranges::count(built_backends(), backend) == 0 && variant.role != Role::reference) {
    return fmt::format("this binary has no {} back end", name_of(backend));
  }
  if (variant.missing.empty()) return {};
  return fmt::format("this binary has no {} {}: {}", variant.name,
                     variant.role == Role::peer ? "peer" : "variant", variant.missing);
}

/// Checks a case's options together, and sizes it. parse_request() refuses what this binary lacks,
/// so it is shown neither the back end nor a variant that may be missing.
Estimate estimate_of(const Workload& workload, const Variant& variant, const PlannedCase& planned) {
  OptionTexts texts = planned.options;
  for (const char* name : {"backend", "threads"}) texts.erase(name);
  if (variant.role == Role::peer || usable_backends(variant).empty()) {
    for (const char* name : {"variant", "block"}) texts.erase(name);
  }
  Request request = parse_request(workload, texts);
  request.variant = planned.variant;
  request.backend = backend_named(planned.backend);
  return workload.estimate(request);
}

/// What cases share that differ in these options alone.
std::string id_without(PlannedCase planned, const std::vector<std::string>& names) {
  for (const std::string& name : names) planned.options.erase(name);
  planned.variant.clear();
  return identify(planned);
}

std::string input_stamp(const Workload& workload, const PlannedCase& planned) {
  std::string stamp;
  for (const Option& option : workload.description().options) {
    if (option.kind != OptionKind::input_file || !planned.options.contains(option.name)) continue;
    for (const std::string& file : planned.options.at(option.name)) {
      stamp += fmt::format("{} {};", std::filesystem::file_size(file),
                           std::filesystem::last_write_time(file).time_since_epoch().count());
    }
  }
  return stamp.empty() ? "" : digest(stamp);
}

void complete(Task& task, const Workload& workload, const Variant& variant, bool beside_peer) {
  PlannedCase& planned = task.planned;
  planned.id = identify(planned);
  task.obstacle = obstacle_to(variant, backend_named(planned.backend));
  task.inputs = input_stamp(workload, planned);
  task.group = beside_peer ? id_without(planned, {"variant", "block"}) : planned.id;
  task.series = id_without(planned, {workload.description().size_option});
  task.guess =
      estimate_cost(planned, variant, estimate_of(workload, variant, planned), task.policy);
}

}  // namespace

std::vector<Task> tasks_of(const Workload& workload, const PlanEntry& entry,
                           const Selection& selection) {
  std::vector<Variant> variants;
  for (const PlanValue& name : entry.variants)
    variants.push_back(find_variant(workload, name.text));
  const bool has_peer = std::ranges::find(variants, Role::peer, &Variant::role) != variants.end();
  const std::vector<ThreadCount> threads = threads_of(entry, selection);

  std::vector<Task> tasks;
  for (const PlanValue& backend_name : entry.backends) {
    const Backend backend = backend_named(backend_name.text);
    for (Task& problem : problems_of(workload, entry)) {
      apply_selection(problem.policy, selection);
      for (const Variant& variant : variants) {
        if (!runs_on(variant, backend)) continue;
        for (Task& task : variant_tasks({problem}, variant, backend, entry.blocks, threads)) {
          complete(task, workload, variant, has_peer);
          tasks.push_back(std::move(task));
        }
        refuse_too_many(tasks.size());
      }
    }
  }
  return tasks;
}

}  // namespace penta
