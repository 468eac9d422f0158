#pragma once

#include <string>
#include <vector>

#include "bench/plans/plan.hpp"

namespace penta {

struct Shard {
  int index = 1;  ///< from 1
  int count = 1;
};

/// Reads "2/8". Throws InputError.
Shard parse_shard(const std::string& text);

/// This shard's tasks, in the plan's order. Each back end is spread evenly by itself, so the shards
/// stay balanced in a binary that lacks one.
std::vector<Task> take_shard(const std::vector<Task>& tasks, Shard shard);

}  // namespace penta
