#include "bench/plans/shard.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <ranges>

#include "core/text.hpp"

namespace penta {
namespace {

constexpr int most_shards = 10'000;

/// Cases that stay together.
struct Bundle {
  std::string group;
  std::pair<std::string, bool> kind;  ///< what decides whether a node runs them
  std::int64_t cost = 0;
};

std::vector<Bundle> bundles_by_cost(const std::vector<Task>& tasks) {
  std::vector<Bundle> bundles;
  std::map<std::string, std::size_t> places;
  for (const Task& task : tasks) {
    const auto [place, is_new] = places.emplace(task.group, bundles.size());
    if (is_new) bundles.push_back({task.group, {task.planned.backend, task.optional}});
    bundles[place->second].cost += task.guess.cost;
  }
  std::ranges::stable_sort(bundles, std::greater<>(), &Bundle::cost);
  return bundles;
}

/// The shard of each group: every bundle goes to the shard with the least of its kind so far.
std::map<std::string, int> assign_shards(const std::vector<Task>& tasks, int shards) {
  std::map<std::pair<std::string, bool>, std::vector<std::int64_t>> loads_by_kind;
  std::vector<std::int64_t> totals(shards);
  std::map<std::string, int> owners;
  for (const Bundle& bundle : bundles_by_cost(tasks)) {
    std::vector<std::int64_t>& loads = loads_by_kind[bundle.kind];
    loads.resize(shards);
    const auto load_of = [&](int shard) { return std::pair(loads[shard], totals[shard]); };
    const int least = std::ranges::min(std::views::iota(0, shards), {}, load_of);
    loads[least] += bundle.cost;
    totals[least] += bundle.cost;
    owners[bundle.group] = least + 1;
  }
  return owners;
}

}  // namespace

Shard parse_shard(const std::string& text) {
  const std::string_view view = text;
  if (const std::size_t slash = view.find('/'); slash != std::string_view::npos) {
    const Shard shard{parse_exactly<int>(view.substr(0, slash)).value_or(0),
                      parse_exactly<int>(view.substr(slash + 1)).value_or(0)};
    if (shard.index >= 1 && shard.index <= shard.count && shard.count <= most_shards) return shard;
  }
  throw InputError(fmt::format(
      "--shard takes I/N, such as 2/8, with I from 1 to N and N up to {}; '{}' is not that",
      most_shards, text));
}

std::vector<Task> take_shard(const std::vector<Task>& tasks, Shard shard) {
  const std::map<std::string, int> owners = assign_shards(tasks, shard.count);
  std::vector<Task> taken;
  std::ranges::copy_if(tasks, std::back_inserter(taken),
                       [&](const Task& task) { return owners.at(task.group) == shard.index; });
  return taken;
}

}  // namespace penta
