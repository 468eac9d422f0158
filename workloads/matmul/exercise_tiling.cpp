// The answers of matmul-tiling.

#include <fmt/format.h>

#include <cmath>
#include <utility>

#include "workloads/matmul/report.hpp"

namespace penta::matmul_workload {

using namespace report;

namespace {

/// The run with the exercise's block or, failing that, the fastest.
Run with_block(const Runs& runs, const std::string& variant, const std::string& block) {
  const Runs all = runs.variant(variant);
  Run asked = all.where([&](Run run) { return run->block == block; }).first();
  return asked != nullptr ? asked : all.fastest("kernel");
}

bool is_just_below(Run run, Run other) {
  return run->size < other->size && run->size > 0.9 * other->size;
}

void explain_traffic(Section& section, Run naive, Run tiled) {
  const double edge = std::sqrt(tiled->block_threads);
  section.say(
      "naive loads two numbers from global memory for each multiply-add. tiled fetches each number "
      "once "
      "for a whole row or column of its block, which divides those loads by {}.",
      {as_count(edge)});
  const Value loads = rate(naive, "kernel") * sizeof(double);  // one for each flop
  const Value demand = loads / naive->hardware.memory;
  if (demand > 1 && speedup(tiled, naive, "kernel") < edge) {
    section.say(
        "The gain is nevertheless {}, because most loads of naive never reach memory. They come to "
        "{} GB/s, "
        "which is {} the measured bandwidth of {} GB/s, so the caches already serve at least {} of "
        "them.",
        {as_ratio(speedup(tiled, naive, "kernel")), as_number(loads), as_ratio(demand),
         as_number(naive->hardware.memory), as_share(1 - 1 / demand)});
  } else {
    section.say(
        "The loads of naive come to {} GB/s, beside a measured memory bandwidth of {} GB/s, and "
        "the gain is {}.",
        {as_number(loads), as_number(naive->hardware.memory),
         as_ratio(speedup(tiled, naive, "kernel"))});
  }
}

void explain_remaining_limit(Section& section, Run naive, Run tiled) {
  const auto share = [&](Run run) {
    return as_share(arithmetic_roof(run, "kernel", false).share());
  };
  section.end_paragraph();
  section.say("Of the {}, naive reaches {} and tiled {}.",
              {arithmetic_roof(tiled, "kernel", false).name, share(naive), share(tiled)});
  const auto loads = [](Run run) {
    return as_number(rate(run, "kernel") * 1e9 / run->hardware.processors / run->hardware.clock_hz);
  };
  constexpr double half_of_the_banks = 8;
  if (!(loads(naive).value > half_of_the_banks &&
        arithmetic_roof(tiled, "kernel", false).share() < 0.5))
    return;
  section.say(
      "Tiles change where the operands come from, and not how many are loaded: tiled still reads "
      "two from scratch for each "
      "multiply-add. That is {} loads a clock cycle on each multiprocessor, and {} in naive. "
      "Scratch and L1 cache deliver 128 bytes a cycle, which is 16 doubles, or more loads where "
      "threads share one. So loads, and not arithmetic, limit both. To go much faster, "
      "a thread must keep several sums in registers, so that each load serves more than one.",
      {loads(tiled), loads(naive)});
}

void explain_blocks(Section& section, const Runs& runs, Run naive, Run tiled) {
  const auto alike = [&](const char* variant, Run other) {
    return runs.variant(variant).like(other, block_of).first();
  };
  if (naive->block == tiled->block) return;
  section.end_paragraph();
  section.say(
      "The two kernels also differ in their blocks. With {} for both the gain of the tiles is {}, "
      "and with {} for both it is {}.",
      {naive->block, as_ratio(speedup(alike("tiled", naive), naive, "kernel")), tiled->block,
       as_ratio(speedup(tiled, alike("naive", tiled), "kernel"))});
}

void explain_aliasing(Section& section, const Runs& place, Run naive, Run tiled) {
  constexpr double clear_effect = 1.5;
  const auto nearby = [&](Run run) {
    return place.like(run, both(variant_of, block_of))
        .where([&](Run other) { return is_just_below(other, run); })
        .first();
  };
  Run other = nearby(naive);
  if (other == nullptr) return;
  const Value effect = rate(other, "kernel") / rate(naive, "kernel");
  section.end_paragraph();
  if (!(effect > clear_effect)) {
    section.say(
        "On {}, the size being a power of two plays no large part: at {} the rate of naive is {} "
        "that at {}.",
        {place_of(naive), size_of(other), as_ratio(effect), size_of(naive)});
    return;
  }
  section.say(
      "On {}, cache aliasing adds to the gain. naive walks down a column of B, whose elements lie "
      "{} bytes apart. "
      "That power of two maps them to a few cache sets, where they evict each other. At {} the "
      "same kernel has {} the rate, "
      "and the gain of tiled is {} in place of {}.",
      {place_of(naive), as_count(naive->size * sizeof(double)), size_of(other), as_ratio(effect),
       as_ratio(speedup(nearby(tiled), other, "kernel")),
       as_ratio(speedup(tiled, naive, "kernel"))});
}

Bars rate_bars(const Runs& place) {
  Bars bars{place_of(place.first()), "Gflop/s"};
  for (Run run : place.sorted([](Run each) { return -each->size; })) {
    bars.bars.push_back({fmt::format("n = {}\n{}", run->size, run->block), variant_of(run),
                         rate(run, "kernel"), format_as(Format::number, rate(run, "kernel"))});
  }
  return bars;
}

}  // namespace

void answer_tiling(Section& section) {
  const Runs rungs = section.runs().without_scaling_steps().where(
      [](Run run) { return run->variant.name == "naive" || run->variant.name == "tiled"; });
  const Runs constant = rungs.where([](Run run) { return setting_of(run, "fill") == "constant"; });
  const Runs problem =
      (constant.empty() ? rungs : constant).most_varied(problem_of, variant_and_place);
  std::vector<Run> asked;
  for (const Runs& place :
       problem.sorted([](Run run) { return -backend_order(run); }).by(place_of)) {
    asked.insert(asked.end(),
                 {with_block(place, "naive", "16x16"), with_block(place, "tiled", "32x32")});
    if (asked.end()[-1] == nullptr || asked.end()[-2] == nullptr) asked.resize(asked.size() - 2);
  }
  if (asked.empty()) return;
  Run naive = asked[0];
  Run tiled = asked[1];
  section.examples = {naive, tiled};

  section.heading("The result and the times");
  if (!on_gpu(naive))
    section.say(
        "No GPU was measured. On a CPU a team is one thread, the block is its share of C, and "
        "scratch is ordinary memory that stays in cache.");
  if (setting_of(naive, "fill") == "constant") {
    section.say("Every element of C is a sum of {} products 1 x 2, and so must be {}.",
                {as_count(naive->size), as_precise(2 * naive->size)});
  }
  section.add(naive_tiled_table(Runs(asked)));
  section.add(variants_table("matmul-variants", Runs(asked)));

  section.heading("Why the gain is what it is");
  Figure figure{"matmul-tiling",
                "Rate of each kernel by size and block: the exercise's pair, and those that test "
                "the explanations below."};
  const std::vector<Runs> places =
      rungs.like(naive, settings_of)
          .where([&](Run run) {
            return (run == naive || run == tiled || run->backend != "serial") &&
                   (run->size == naive->size || is_just_below(run, naive));
          })
          .sorted([](Run run) { return -backend_order(run); })
          .by(place_of);
  for (const Runs& place : places) figure.panels.emplace_back(rate_bars(place));
  section.add(std::move(figure));
  explain_traffic(section, naive, tiled);
  explain_remaining_limit(section, naive, tiled);
  explain_blocks(section, problem.like(naive, place_of), naive, tiled);
  for (std::size_t pair = 0; pair < asked.size(); pair += 2) {
    explain_aliasing(section, rungs.like(asked[pair], both(place_of, settings_of)), asked[pair],
                     asked[pair + 1]);
  }
}

}  // namespace penta::matmul_workload
