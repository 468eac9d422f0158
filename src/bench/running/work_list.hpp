#pragma once

/// What is left of a plan for one sweep to do.

#include <map>
#include <string>
#include <utility>
#include <vector>

#include "bench/plans/plan.hpp"
#include "bench/plans/shard.hpp"
#include "bench/results/store.hpp"

namespace penta {

struct WorkList {
  Plan plan;                                    ///< of all shards, as it applies to this machine
  std::vector<Task> to_run;                     ///< in running order
  std::vector<std::pair<Task, Record>> stored;  ///< from an earlier sweep
  std::map<std::string, int> obstacles;         ///< cases that cannot run here, counted by reason
};

/// `store` is null for a dry run that names no folder.
WorkList make_work_list(const Plan& plan, Shard shard, const Cpu& cpu, const Store* store);

/// A few lines on what will run, what is stored already, and what is skipped and why.
std::vector<std::string> outline(const WorkList& work, Shard shard);

}  // namespace penta
