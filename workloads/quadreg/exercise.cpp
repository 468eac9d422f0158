// The answers of quadreg-blocks.

#include <fmt/format.h>

#include <cmath>

#include "workloads/quadreg/report.hpp"

namespace penta::quadreg {

using namespace report;

namespace {

/// host-sum reads x and y, and writes seven terms.
Roof traffic_of(Run run) {
  constexpr double with_terms = (2 + 7) / 2.0;
  return memory_roof(
      run, "kernel",
      phase_of(run, "kernel").work.bytes * (run->variant.name == "host-sum" ? with_terms : 1));
}

void answer_fit(Section& section, const Runs& runs) {
  Run run = runs.largest().first();
  section.heading("Q, L and C");
  section.say(
      "All {} pairs give Q = {}, L = {} and C = {}. A smaller size takes the first pairs of the "
      "same sample.",
      {as_count(run->size), as_precise(result_of(run, "q")), as_precise(result_of(run, "l")),
       as_precise(result_of(run, "c"))});
  section.add(coefficients_table(section.runs().like(run, settings_of)));
}

void explain_size(Section& section, const Runs& runs) {
  Run best = runs.largest().fastest("kernel");
  const Runs sizes = runs.like(best, block_of).sorted(size_value);
  if (sizes.size() < 2) return;
  const Value launch = launch_cost(sizes, "kernel");
  const auto bound = [&](Run run) { return bound_of(run, "kernel", traffic_of(run), launch); };
  section.heading("What the size does");
  section.say("With block {}, the rate at {} pairs is {} that at {}.",
              {best->block, as_count(best->size),
               as_ratio(rate(best, "kernel") / rate(sizes.first(), "kernel")),
               as_count(sizes.first()->size)});
  if (Run last = sizes.where([&](Run run) { return bound(run).cause == "launch cost"; }).last()) {
    section.say(
        "A kernel takes about {} however little it does. Up to {} pairs that is most of the time, "
        "so the rate grows almost in step with the size.",
        {as_time(launch), as_count(last->size)});
  }
  const Roof roof = traffic_of(best);
  if (!roof.achieved.marks.cached) {
    section.say(
        "At the largest size the kernel reads and writes {} bytes for each pair, which comes to {} "
        "GB/s, or {} of the {}.",
        {as_count(std::round((roof.achieved * 1e3 / rate(best, "kernel")).number)),
         as_number(roof.achieved), as_share(roof.share()), roof.name});
  }
  section.add(run_table(
      "quadreg-bounds",
      fmt::format("What bounds the kernel at each size, with block {}.", best->block), sizes,
      {{"Size", Format::count, size_value},
       {"Teams", Format::count, [](Run run) { return run->teams; }},
       {"kernel", Format::seconds, seconds_in("kernel")},
       {"GB/s", Format::number, [](Run run) { return traffic_of(run).achieved; }},
       {"Bound by", [&](Run run) { return bound(run).cause; }},
       {"Evidence", [&](Run run) { return bound(run).evidence; }}}));
}

void explain_block(Section& section, const Runs& runs) {
  const Runs blocks = runs.largest().sorted(block_value).fastest_by(block_of, "kernel");
  if (blocks.size() < 2) return;
  Run best = blocks.fastest("kernel");
  Run smallest = blocks.first();
  section.heading("What the block does");
  section.say(on_gpu(best) ? "The block is the number of threads in a team, and each team must be "
                             "started on a multiprocessor."
                           : "On a CPU a team is one thread, and the block is only the number of "
                             "pairs that it takes at a time.");
  section.add(run_table(
      "quadreg-teams", fmt::format("The blocks at {} pairs.", format_as(Format::count, best->size)),
      blocks,
      {{"Block", Format::count, block_value},
       {"Teams", Format::count, [](Run run) { return run->teams; }},
       {"kernel", Format::seconds, seconds_in("kernel")},
       {"Nanoseconds a team", Format::number,
        [](Run run) { return 1e9 * seconds(run, "kernel") / run->teams; }},
       {"Of the memory bandwidth", Format::share,
        [](Run run) { return traffic_of(run).share(); }}}));
  if (best == smallest || !differ_beyond_noise(best, smallest, "kernel")) {
    section.say(
        "Small blocks cost nothing that shows above the noise: block {} has {} the speed of the "
        "fastest.",
        {smallest->block, as_ratio(speedup(smallest, best, "kernel"))});
    return;
  }
  section.say(
      "Block {} is the fastest {}, with {} the speed of block {}, which needs {} as many teams "
      "for the same pairs.",
      {best->block, blocks.trusted().size() == blocks.size() ? "here" : "without a flag",
       as_ratio(speedup(best, smallest, "kernel")), smallest->block,
       as_ratio(smallest->teams / best->teams)});
  const double warp = best->hardware.warp;
  if (smallest->block_threads < warp) {
    section.say("A team of {} also occupies a whole warp of {} lanes, and leaves {} of them idle.",
                {smallest->block, as_count(warp), as_share(1 - smallest->block_threads / warp)});
  }
  const Runs rest = blocks.where([&](Run run) { return run != smallest; });
  Run slowest = rest.most(seconds_in("kernel"));
  if (slowest != best) {
    section.say("From block {} up, the slowest takes {} as long as the fastest.",
                {rest.first()->block, as_ratio(speedup(best, slowest, "kernel"))});
  }
  if (traffic_of(slowest).share() > 0.5 && !traffic_of(slowest).achieved.marks.cached) {
    section.say(
        "Even the slowest of those reaches {} of the memory bandwidth, which no block can raise.",
        {as_share(traffic_of(slowest).share())});
  }
  const Runs least =
      runs.like(runs.sorted(size_value).first(), size_of).sorted(seconds_in("kernel"));
  if (least.first()->size < best->size) {
    section.say(
        "At {} pairs, the slowest of all blocks takes {} as long as the fastest.",
        {as_count(least.first()->size), as_ratio(speedup(least.first(), least.last(), "kernel"))});
  }
}

}  // namespace

void answer_blocks(Section& section) {
  const Runs runs = section.runs()
                        .sorted(block_value)
                        .sorted(size_value)
                        .sorted(seconds_in("kernel"))
                        .main_place()
                        .most_varied(both(variant_of, settings_of), both(size_of, block_of));
  if (runs.empty()) return;
  Run best = runs.largest().fastest("kernel");
  answer_fit(section, runs);

  section.heading("Million pairs a second");
  if (!on_gpu(best)) section.say("No GPU was measured, so the CPU runs the kernel.");
  section.say("{} The rates are those of the kernel.", {best->variant.description});
  section.say(
      "With {} the whole run at the largest size reaches {} million pairs a second, and the kernel "
      "takes {} of its time.",
      {on_gpu(best) ? "the transfers and the host's sums," : "the host's sums,",
       as_number(rate(best, "total")), as_share(seconds(best, "kernel") / seconds(best, "total"))});
  section.add(size_by_block_table(runs, "kernel"));
  section.add(size_by_block_figure(runs));
  explain_size(section, runs);
  explain_block(section, runs);
  section.examples = {best};
}

}  // namespace penta::quadreg
