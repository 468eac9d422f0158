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
  std::map<std::string, Record> begun;          ///< the rounds that some of those have, by case id
  std::vector<std::pair<Task, Record>> stored;  ///< complete, from an earlier sweep
  std::map<std::string, int> obstacles;         ///< cases that cannot run here, counted by reason
  std::vector<std::string> damaged;             ///< a message for each such file
  int disturbed = 0;                            ///< cases that are run again for that reason
};

/// `store` is null where nothing is to be resumed.
WorkList make_work_list(const Plan& plan, Shard shard, const Cpu& cpu, const Store* store,
                        bool retakes_disturbed);

/// A few lines on what will run, what is stored already, and what is skipped and why.
std::vector<std::string> outline(const WorkList& work, Shard shard);

}  // namespace penta
