// The answers of matmul-tiling.

#include <cmath>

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

double edge_of_block(Run run) { return std::sqrt(run->block_threads); }

Quote tiled_against_naive(Run tiled, Run naive) {
  return comparison(code("tiled"), speedup(tiled, naive, "kernel"), code("naive"));
}

void present_approach(Section& section, int number, Run run) {
  section.answer(
      "Approach {}, {}, with a block of {} and a grid of {}, gives C[451][451] = {}. Its kernel "
      "takes {}.",
      {as_count(number), variant_name(run), run->block, run->grid,
       as_precise(result_of(run, "probe")), as_time(seconds(run, "kernel"))});
  section.show_transcript(run);
}

void answer_approaches(Section& section, Run naive, Run tiled) {
  section.heading("1. Approach 1: global memory only");
  if (!on_gpu(naive)) {
    section.say(
        "No GPU was measured. On a CPU a team is one thread, the block is its share of C, and "
        "scratch is ordinary memory that stays in cache.");
  }
  section.say(
      "`naive` has a grid of {} teams, each a block of {} threads. A thread computes one element "
      "of C, and reads its row of A and its column of B from global memory.",
      {naive->grid, naive->block});
  if (setting_of(naive, "fill") == "constant") {
    section.say("With A = 1 and B = 2, each element is a sum of {} products, and must be {}.",
                {as_count(naive->size), as_precise(2 * naive->size)});
  }
  present_approach(section, 1, naive);

  section.heading("2. Approach 2: block multiplication in shared memory");
  section.say(
      "`tiled` has a grid of {} teams, each a block of {} threads. In each of {} steps, the team "
      "copies a {} tile of A and one of B into scratch, waits at a barrier, multiplies the two "
      "tiles, and waits at a second barrier before they are overwritten.",
      {tiled->grid, tiled->block, as_count(std::ceil(tiled->size / edge_of_block(tiled))),
       tiled->block});
  present_approach(section, 2, tiled);
}

void explain_traffic(Section& section, Run naive, Run tiled) {
  const Value gain = speedup(tiled, naive, "kernel");
  const Value loads = rate(naive, "kernel") * sizeof(double);  // one for each flop
  const Value demand = loads / naive->hardware.memory;
  const bool is_cached = exceeds(demand, 1) && gain < edge_of_block(tiled);
  section.answer("{}. {}", {tiled_against_naive(tiled, naive),
                            is_cached ? "Tiles cut the loads from global memory, but the caches "
                                        "already served most of those."
                                      : "Tiles cut the loads from global memory."});
  section.heading(2, "What the tiles save");
  section.say(
      "{}. For each multiply-add, `naive` loads two numbers from global memory. `tiled` fetches "
      "each number once for a whole row or column of its block, which divides those loads by {}.",
      {tiled_against_naive(tiled, naive), as_count(edge_of_block(tiled))});
  if (is_cached) {
    section.say(
        "The gain is far smaller than that, because most loads of `naive` never reach memory. They "
        "come to {} GB/s, which is {} the measured bandwidth of {} GB/s, so the caches already "
        "serve at least {} of them.",
        {as_number(loads), as_ratio(demand), as_number(naive->hardware.memory),
         as_share(1 - 1 / demand)});
  } else {
    section.say("The loads of `naive` come to {} GB/s, beside a memory bandwidth of {} GB/s.",
                {as_number(loads), as_number(naive->hardware.memory)});
  }
}

void explain_remaining_limit(Section& section, Run naive, Run tiled) {
  const Roof roof = arithmetic_roof(tiled, "kernel", false);
  section.heading(2, "What bounds both kernels");
  section.say("Of the {}, `naive` reaches {} and `tiled` {}.",
              {roof.name, as_share(arithmetic_roof(naive, "kernel", false).share()),
               as_share(roof.share())});
  if (roof.share() >= 0.5) return section.say("So `tiled` is bound by arithmetic.");
  section.say(
      "Both are bound by their loads. Tiles change where the operands come from, and not how many "
      "are loaded: `tiled` still reads two from scratch for each multiply-add.");
  const auto loads = [](Run run) {
    return as_number(rate(run, "kernel") * 1e9 / run->hardware.processors / run->hardware.clock_hz);
  };
  section.say(
      "That is {} loads a clock cycle on each multiprocessor, and {} in `naive`. Scratch and the "
      "L1 cache are the same hardware, which delivers 128 bytes a cycle: 16 doubles, or a few more "
      "loads where threads share one.",
      {loads(tiled), loads(naive)});
  section.say(
      "To go much faster, a thread must keep several sums in registers, so that each load serves "
      "more than one. The variant `registers` does that.");
}

Figure blocks_figure(const Runs& runs) {
  Bars bars{place_of(runs.first()), "kernel time (ms)"};
  for (Run run : runs.sorted(rank_value).sorted(block_value)) {
    const Value time = seconds(run, "kernel");
    bars.bars.push_back(
        {"block " + run->block, variant_of(run), 1e3 * time, format_as(Format::seconds, time)});
  }
  return {"matmul-tiling", "Kernel time by block. Shorter is faster.", {bars}};
}

/// The time of `tiled` is that of its multiply-adds, and an overhead that grows with its steps.
void explain_small_tiles(Section& section, Run naive, Run small, Run large) {
  const double more_steps = edge_of_block(large) / edge_of_block(small);
  if (!exceeds(seconds(small, "kernel"), seconds(large, "kernel"))) return;
  const Value overhead = (seconds(small, "kernel") - seconds(large, "kernel")) / (more_steps - 1);
  const Value multiplying = seconds(large, "kernel") - overhead;
  section.say(
      "Each step of `tiled` has an overhead: it copies two tiles, waits at two barriers, and moves "
      "each sum out of scratch and back. A block of {} needs {} steps where one of {} needs {}, "
      "and a thread does only {} multiply-adds in each.",
      {small->block, as_count(std::ceil(small->size / edge_of_block(small))), large->block,
       as_count(std::ceil(large->size / edge_of_block(large))), as_count(edge_of_block(small))});
  if (multiplying <= 0 || !exceeds(seconds(naive, "kernel"), multiplying)) return;
  section.say(
      "If the multiply-adds take equally long with both, they take {}, which is {} less than "
      "`naive` needs. The overhead is then {} with {}, but {} with {}{}.",
      {as_time(multiplying), as_time(seconds(naive, "kernel") - multiplying), as_time(overhead),
       large->block, as_time(more_steps * overhead), small->block,
       exceeds(1, speedup(small, naive, "kernel")) ? ", where it outweighs that saving" : ""});
}

void explain_blocks(Section& section, const Runs& runs, Run naive, Run tiled) {
  section.heading(2, "What the block does");
  section.add(blocks_figure(runs));
  std::vector<std::string> verdicts;
  for (Run run : runs.variant("tiled").sorted(block_value)) {
    Run baseline = runs.variant("naive").like(run, block_of).first();
    verdicts.push_back(
        sentence("With {} for both, {}.", {run->block, tiled_against_naive(run, baseline)}));
  }
  if (joined(verdicts).empty()) return;
  section.say("The two approaches also differ in their blocks. {}", {joined(verdicts, " ")});
  Run small = runs.variant("tiled").like(naive, block_of).first();
  section.end_paragraph();
  if (small != nullptr && small->block_threads < tiled->block_threads)
    explain_small_tiles(section, naive, small, tiled);
}

void explain_aliasing(Section& section, const Runs& place, Run naive, Run tiled) {
  constexpr double clear_effect = 1.5;
  const auto nearby = [&](Run run) {
    return place.like(run, both(variant_of, block_of))
        .where([&](Run other) { return other->size < run->size && other->size > 0.9 * run->size; })
        .first();
  };
  Run other = nearby(naive);
  if (other == nullptr) return;
  const Value effect = rate(other, "kernel") / rate(naive, "kernel");
  if (effect < clear_effect) {
    section.say("On {} it shows no large effect: `naive` runs at {} Gflop/s, and at {} for {}.",
                {place_of(naive), as_number(rate(naive, "kernel")),
                 as_number(rate(other, "kernel")), size_of(other)});
    return;
  }
  section.say("On {}, these conflict misses {} to the gain. At {} `naive` has {} the rate, and {}.",
              {place_of(naive), exceeds(effect, 1) ? "add" : "may add", size_of(other),
               as_ratio(effect), tiled_against_naive(nearby(tiled), other)});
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
  answer_approaches(section, naive, tiled);

  section.heading("3. The execution times, and observations");
  section.say(
      "The kernel time runs from the launch until the kernel has finished. The total adds any "
      "copies of A and B to the GPU, and of C back. The table has the medians of all rounds.");
  section.add(naive_tiled_table(Runs(asked)));
  explain_traffic(section, naive, tiled);
  explain_remaining_limit(section, naive, tiled);
  explain_blocks(section, problem.like(naive, place_of), naive, tiled);

  section.heading(2, "Whether the power of two matters");
  section.say(
      "`naive` walks down a column of B, whose elements lie {} bytes apart. A stride that is a "
      "power of two can map them to a few cache sets, where they evict each other.",
      {as_count(naive->size * sizeof(double))});
  for (std::size_t pair = 0; pair < asked.size(); pair += 2) {
    explain_aliasing(section, rungs.like(asked[pair], both(place_of, settings_of)), asked[pair],
                     asked[pair + 1]);
  }
}

}  // namespace penta::matmul_workload
