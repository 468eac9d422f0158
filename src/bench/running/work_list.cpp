#include "bench/running/work_list.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "bench/results/rounds.hpp"
#include "bench/results/timings.hpp"
#include "bench/running/runner.hpp"
#include "core/threads.hpp"
#include "io/wording.hpp"

namespace penta {
namespace {

bool has_isa(const Cpu& cpu, const std::string& isa) {
  return isa.empty() || cpu.isa == isa || cpu.isa == "avx512";
}

std::vector<Task> fit_to_machine(std::vector<Task> tasks, const Cpu& cpu) {
  std::erase_if(tasks, [](const Task& task) {
    return task.optional && task.planned.threads >= default_thread_count();
  });
  for (Task& task : tasks) {
    if (task.obstacle.empty() && !has_isa(cpu, task.isa)) {
      task.obstacle = fmt::format("this processor has no {}", task.isa);
    }
  }
  return tasks;
}

/// Brings the cases of each worker together, as starting one costs a second on a GPU. The usual
/// kind goes first, since it has also measured the peaks.
void gather_by_worker(std::vector<Task>& tasks) {
  std::vector<WorkerKind> kinds = {{default_thread_count()}};
  std::map<std::string, std::ptrdiff_t> ranks;
  for (const Task& task : tasks) {
    const WorkerKind kind = worker_kind(task.planned);
    const std::ptrdiff_t rank = std::ranges::find(kinds, kind) - kinds.begin();
    if (rank == std::ssize(kinds)) kinds.push_back(kind);
    ranks[task.planned.id] = rank;
  }
  std::ranges::stable_sort(tasks, {}, [&](const Task& task) { return ranks.at(task.planned.id); });
}

/// Takes up what an earlier sweep left of the task.
void resume(WorkList& work, const Task& task, const Store& store, bool retakes_disturbed) {
  Found<Record> found = store.find(task);
  if (!found.damage.empty()) work.damaged.push_back(found.damage);
  if (!found.value) {
    work.to_run.push_back(task);
    return;
  }
  Record& record = *found.value;
  const std::vector<Round>& rounds = record.stored.rounds;
  const bool has_enough = std::ssize(rounds) - count_disturbed(rounds) >= rounds_for(task.policy);
  if (retakes_disturbed && is_disturbed(rounds) && !has_enough) {
    ++work.disturbed;
    drop_disturbed_rounds(record, rounds.size());
  }
  if (record.stored.too_slow || std::ssize(rounds) >= rounds_for(task.policy)) {
    work.stored.emplace_back(task, std::move(record));
    return;
  }
  work.to_run.push_back(task);
  if (!rounds.empty()) work.begun[task.planned.id] = std::move(record);
}

}  // namespace

WorkList make_work_list(const Plan& plan, Shard shard, const Cpu& cpu, const Store* store,
                        bool retakes_disturbed) {
  WorkList work;
  work.plan = plan;
  work.plan.tasks = fit_to_machine(plan.tasks, cpu);
  // Shards are assigned before the machine has a say, so that all nodes agree on them.
  for (const Task& task : fit_to_machine(take_shard(plan.tasks, shard), cpu)) {
    if (!task.obstacle.empty()) {
      ++work.obstacles[task.obstacle];
    } else if (store != nullptr) {
      resume(work, task, *store, retakes_disturbed);
    } else {
      work.to_run.push_back(task);
    }
  }
  gather_by_worker(work.to_run);
  return work;
}

std::vector<std::string> outline(const WorkList& work, Shard shard) {
  const std::string part =
      shard.count > 1 ? fmt::format(", shard {}/{}", shard.index, shard.count) : "";
  std::vector<std::string> lines = {
      fmt::format("Plan {}{}: {} to run, {} stored already", work.plan.name, part,
                  io::counted(work.to_run.size(), "case"), work.stored.size())};
  if (work.disturbed > 0) {
    lines.push_back(
        fmt::format("Measuring {} again: disturbed", io::counted(work.disturbed, "case")));
  }
  for (const std::string& damage : work.damaged) lines.push_back(damage + "; measuring it again");
  for (const auto& [reason, count] : work.obstacles) {
    lines.push_back(fmt::format("Skipping {}: {}", io::counted(count, "case"), reason));
  }
  for (const auto& [task, record] : work.stored) {
    if (!record.stored.too_slow) continue;
    lines.push_back(fmt::format("Skipping {}: {}", task.planned.label(), record.stored.reason));
  }
  return lines;
}

}  // namespace penta
