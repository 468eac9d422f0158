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

/// The table of rates, and the row and column of it that the text follows.
struct Rates {
  explicit Rates(const Runs& runs)
      : all(runs),
        best(runs.largest().fastest("kernel")),
        sizes(runs.like(best, block_of).sorted(size_value)),
        blocks(runs.largest().sorted(block_value).fastest_by(block_of, "kernel")),
        leaders(blocks.leaders("kernel")),
        slower(blocks.where([&](Run run) { return leaders.like(run, block_of).empty(); })) {}

  Runs all;
  Run best;
  Runs sizes;   ///< with the block of `best`
  Runs blocks;  ///< at the largest size
  Runs leaders;
  Runs slower;
};

std::string coefficients_of(Run run) {
  return fmt::format("Q = {:.1f}, L = {:.1f} and C = {:.1f}", result_of(run, "q"),
                     result_of(run, "l"), result_of(run, "c"));
}

std::string data_of(Run run) {
  constexpr double sample_pairs = 4'194'304;
  const bool is_sample = !run->settings.contains("data") && !run->settings.contains("seed");
  return is_sample && run->size <= sample_pairs ? code("p6.data") : "the input";
}

void answer_machine(Section& section, Run run) {
  const Hardware& hardware = run->hardware;
  section.heading("1. The machine");
  if (on_gpu(run)) {
    section.say("The GPU is the {}, with {} multiprocessors, and its host is the {}.",
                {hardware.gpu.name, as_count(hardware.processors), hardware.cpu});
  } else {
    section.say("No GPU was measured, so the kernel ran on {} of the {}.",
                {hardware.scope, hardware.cpu});
  }
  section.say("The last table has the details.");
}

void answer_table(Section& section, const Rates& rates) {
  section.heading("2. The table and the graphs");
  section.say(
      "The size (DATASIZE) is the number of pairs, and the block (LOCALSIZE) the threads of a "
      "work-group, which Kokkos calls a team. In `host-sum`, each thread writes the seven terms "
      "x⁴, x³, x², x, x²y, xy and y of one pair into seven arrays, after centring x and y for "
      "accuracy. The host fetches those, adds each one up, and solves the three normal equations. "
      "The rates are those of the kernel, with a cold cache.");
  section.add(size_by_block_table(rates.all, "kernel"));
  const std::string overlap =
      rates.leaders.size() < 2
          ? ""
          : fmt::format(
                " Where curves coincide, as those of blocks {} do, they are drawn one "
                "inside the other.",
                listed(rates.leaders, block_of));
  section.add(Figure{"quadreg-by-size",
                     "Performance against DATASIZE, with a curve for each LOCALSIZE." + overlap,
                     {rate_by_size(rates.all)}});
  section.add(Figure{"quadreg-by-block",
                     "Performance against LOCALSIZE, with a curve for each DATASIZE.",
                     {rate_by_block(rates.all)}});
}

std::string size_pattern(const Rates& rates) {
  Run smallest = rates.sizes.first();
  const Value gain = rate(rates.best, "kernel") / rate(smallest, "kernel");
  if (smallest == rates.best) return "";
  const char* trend = exceeds(gain, 1) ? "More data raises the rate" : "More data lowers the rate";
  return sentence(
      "{}: it is {} million pairs a second at {} pairs, and {} at {}.",
      {ties(gain, 1) ? "The size makes no difference to the rate beyond the noise" : trend,
       as_number(rate(smallest, "kernel")), as_count(smallest->size),
       as_number(rate(rates.best, "kernel")), as_count(rates.best->size)});
}

std::string block_pattern(const Rates& rates) {
  if (rates.blocks.size() < 2) return "";
  if (rates.slower.empty()) return "At the largest size, all blocks tie.";
  Run worst = rates.slower.most(seconds_in("kernel"));
  const bool several = rates.leaders.size() > 1;
  return sentence("At the largest size, block{} {} {}, and block {} takes {} as long.",
                  {several ? "s" : "", listed(rates.leaders, block_of),
                   several ? "tie for first place" : "is the fastest", worst->block,
                   as_ratio(speedup(rates.best, worst, "kernel"))});
}

/// How one block's curve starts and ends.
void describe_steps(Section& section, const Runs& sizes) {
  if (sizes.size() < 3) return;
  const auto step = [](auto from) { return rate(from[1], "kernel") / rate(from[0], "kernel"); };
  const Value first = step(sizes.begin());
  const Value last = step(sizes.end() - 2);
  section.say(
      "With block {}, the first step in size multiplies the rate by {}, and the last by {}{}.",
      {sizes.first()->block, as_number(first), as_number(last),
       exceeds(first, last) ? ", so its rise slows" : ""});
}

void answer_patterns(Section& section, const Rates& rates) {
  section.heading("3. The patterns in the curves");
  section.answer("{}", {size_pattern(rates)});
  section.answer("{}", {block_pattern(rates)});
  section.say("{}", {size_pattern(rates)});
  describe_steps(section, rates.sizes);
  if (!rates.slower.empty())
    describe_steps(section, rates.all.like(rates.slower.first(), block_of).sorted(size_value));
  section.end_paragraph();
  section.say("{}", {block_pattern(rates)});
  const Runs least = rates.all.like(rates.sizes.first(), size_of).sorted(block_value);
  if (least.size() < 2 || rates.sizes.size() < 2) return;
  section.say("At {} pairs, {}.", {as_count(least.first()->size),
                                   comparison("block " + least.last()->block,
                                              speedup(least.last(), least.first(), "kernel"),
                                              "block " + least.first()->block)});
}

void explain_size(Section& section, const Rates& rates) {
  Run best = rates.best;
  const Value launch = launch_overhead(rates.sizes, "kernel");
  const auto bound = [&](Run run) { return bound_of(run, "kernel", traffic_of(run), launch); };
  section.heading(2, "The size");
  Run last =
      rates.sizes.where([&](Run run) { return bound(run).limit == Limit::launch_overhead; }).last();
  if (last != nullptr) {
    section.say(
        "A kernel takes about {} however little it does. Up to {} pairs that is most of the time, "
        "so the rate grows almost in step with the size.",
        {as_time(launch), as_count(last->size)});
  }
  const Roof roof = traffic_of(best);
  section.say(
      "For each pair the kernel moves {} bytes, and does only a few multiplications. At the "
      "largest size that comes to {} GB/s, and the kernel is {}.",
      {as_count(std::round((roof.achieved * 1e3 / rate(best, "kernel")).number)),
       as_number(roof.achieved), as_bound(bound(best))});
  section.add(run_table(
      "quadreg-bounds",
      fmt::format("What bounds the kernel at each size, with block {}.", best->block), rates.sizes,
      {{"Size", Format::count, size_value},
       {"Kernel", Format::seconds, seconds_in("kernel")},
       {"GB/s", Format::number, [](Run run) { return traffic_of(run).achieved; }},
       {"Bound by", [&](Run run) { return bound(run).cause(); }},
       {"Evidence", [&](Run run) { return bound(run).evidence; }}}));
}

void explain_block(Section& section, const Rates& rates) {
  if (rates.blocks.size() < 2) return;
  Run best = rates.best;
  const Quantity per_team = [](Run run) { return 1e9 * seconds(run, "kernel") / run->teams; };
  section.heading(2, "The block");
  section.say(
      on_gpu(best)
          ? "A smaller block needs more teams for the same pairs, and the GPU can start only so "
            "many teams a second."
          : "On a CPU a team is one thread, and the block is the number of pairs that it takes at "
            "a time. A smaller block pays the overhead of a team more often.");
  constexpr double steady = 1.25;
  Run smallest = rates.blocks.first();
  const Runs start_bound =
      rates.slower.where([&](Run run) { return per_team(run) < steady * per_team(smallest); });
  if (start_bound.size() > 1) {
    section.say(
        "That bounds blocks {}: each takes {} to {} ns for a team, whatever the team does, so "
        "doubling the block nearly doubles the rate.",
        {listed(start_bound, block_of), as_number(per_team(smallest)),
         as_number(per_team(start_bound.last()))});
  }
  const double warp = best->hardware.gpu.warp_size;
  if (smallest->block_threads < warp) {
    section.say("A team of {} also occupies a whole warp of {} lanes, and leaves {} of them idle.",
                {smallest->block, as_count(warp), as_share(1 - smallest->block_threads / warp)});
  }
  if (rates.leaders.size() > 1 &&
      bound_of(best, "kernel", traffic_of(best)).limit == Limit::memory_bandwidth) {
    section.say(
        "Blocks {} all wait for the same memory, which no block makes faster, so their curves "
        "coincide.",
        {listed(rates.leaders, block_of)});
  }
  if (launch_overhead(rates.sizes, "kernel").known()) {
    section.say("At the smallest sizes, the launch overhead hides what the block does.");
  }
  section.add(run_table(
      "quadreg-teams", fmt::format("The blocks at {} pairs.", format_as(Format::count, best->size)),
      rates.blocks,
      {{"Block", Format::count, block_value},
       {"Teams", Format::count, [](Run run) { return run->teams; }},
       {"Kernel", Format::seconds, seconds_in("kernel")},
       {"Nanoseconds for each team", Format::number, per_team},
       {"Of the memory bandwidth", Format::share,
        [](Run run) { return traffic_of(run).share(); }}}));
  section.say(
      "With {}the host's sums, the whole run at the largest size takes {}, of which the kernel "
      "takes {}.",
      {on_gpu(best) ? "the transfers and " : "", as_time(seconds(best, "total")),
       as_time(seconds(best, "kernel"))});
}

void answer_fit(Section& section, Run run) {
  section.heading("5. Q, L and C");
  section.say("The {} pairs of {} give {}.",
              {as_count(run->size), data_of(run), coefficients_of(run)});
  if (data_of(run) == code("p6.data")) {
    section.say(
        "The program's built-in sample is that file, byte for byte, and a smaller size takes its "
        "first pairs. `--data p6.data` reads the file itself. The output has further digits, and "
        "its GB/s count only the reading of x and y:");
  }
  section.show_transcript(run);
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
  const Rates rates(runs);
  section.answer("For {}, the parabola y = Qx² + Lx + C has {}.",
                 {data_of(rates.best), coefficients_of(rates.best)});
  answer_machine(section, rates.best);
  answer_table(section, rates);
  answer_patterns(section, rates);
  section.heading("4. Why the patterns look this way");
  explain_size(section, rates);
  explain_block(section, rates);
  answer_fit(section, rates.best);
}

}  // namespace penta::quadreg
