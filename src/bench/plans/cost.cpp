#include "bench/plans/cost.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>

namespace penta {
namespace {

constexpr double plain_flop_rate = 2e9;
constexpr double plain_byte_rate = 4e9;
constexpr double plain_item_rate = 4e8;
constexpr double tuned_flop_gain = 20;
constexpr double usual_cores = 16;
constexpr double gpu_gain = 500;           ///< over one core
constexpr double gpu_threads_a_core = 64;  ///< in one team, to match a core
constexpr double input_byte_rate = 1e9;    ///< generating, pinning and checking
constexpr double link_byte_rate = 4e10;    ///< to and from a GPU
constexpr double fixed_seconds = 0.01;

double one_core_seconds(const Estimate& estimate, double flop_gain) {
  const auto total = estimate.work.find("total");
  if (total == estimate.work.end()) return 0;
  const Work& work = total->second;
  return std::max({work.flops / (plain_flop_rate * flop_gain), work.bytes / plain_byte_rate,
                   work.items / plain_item_rate});
}

double guess_run(const PlannedCase& planned, const Variant& variant, const Estimate& estimate) {
  const bool is_tuned = variant.role == Role::peer || variant.name == "tuned";
  const double one_core = one_core_seconds(estimate, is_tuned ? tuned_flop_gain : 1);
  if (planned.backend != "cuda") {
    const double threads = planned.threads == 0 ? usual_cores : planned.threads;
    return variant.one_team ? one_core : one_core / threads;
  }
  if (!variant.one_team)
    return one_core / gpu_gain + estimate.footprint.host_bytes / link_byte_rate;
  const double block = std::strtod(planned.block.c_str(), nullptr);
  return block > 0 ? one_core * std::max(1.0, gpu_threads_a_core / block) : one_core;
}

}  // namespace

CostEstimate estimate_cost(const PlannedCase& planned, const Variant& variant,
                           const Estimate& estimate, const TimingPolicy& policy) {
  CostEstimate guess{.work = one_core_seconds(estimate, 1),
                     .run = guess_run(planned, variant, estimate),
                     .setup = fixed_seconds + estimate.footprint.host_bytes / input_byte_rate};
  const double runs =
      std::max(guess.run, policy.min_time) * (repetitions_for(policy, guess.run) + 1);
  const double seconds = guess.run > policy.time_limit
                             ? policy.time_limit
                             : runs + std::min(guess.setup, policy.time_limit);
  const std::int64_t milliseconds = 1 + std::llround(1000 * seconds);
  guess.round_cost = static_cast<double>(milliseconds);
  guess.cost = milliseconds * (guess.run > policy.time_limit ? 1 : rounds_for(policy));
  return guess;
}

}  // namespace penta
