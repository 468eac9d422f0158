// The answers of matmul-sizes.

#include <cmath>
#include <utility>

#include "core/text.hpp"
#include "workloads/matmul/report.hpp"

namespace penta::matmul_workload {

using namespace report;

namespace {

void answer_agreement(Section& section, const Runs& runs) {
  Table table{.name = "matmul-agreement",
              .caption =
                  "One element of C from the plain CPU loop, and how far that of any other kernel "
                  "is from it. "
                  "The element is C[451][451], or the last one of a smaller matrix.",
              .columns = {{"n", Format::count},
                          {"Plain loop", Format::precise},
                          {"Compared with"},
                          {"Largest difference", Format::number}}};
  double largest = unknown;
  for (const Runs& size : runs.sorted(size_value).by(size_of)) {
    Run loop = size.variant("reference").first();
    if (loop == nullptr || size.size() < 2) continue;
    std::vector<std::string> others;
    for (Run run : size) {
      if (run != loop) others.push_back(variant_of(run));
    }
    const double difference = largest_difference(size, loop, "probe");
    largest = std::fmax(difference, largest);
    table.rows.push_back({loop->size, result_of(loop, "probe"), joined(others), difference});
  }
  const bool gpu = !runs.backend("cuda").empty();
  section.heading(gpu ? "CPU and GPU agree" : "The kernels agree");
  if (!gpu) section.say("No GPU was measured, so the CPU's threads run the kernels in its place.");
  section.say(
      "Each run checks all of C: for a random vector x, C x must equal A (B x) to within "
      "rounding.");
  if (largest == 0) {
    section.say("The element below is also the same in every kernel, to the last bit.");
  } else {
    section.say("In the element below, no kernel differs from the plain loop by more than {}.",
                {as_number(largest)});
  }
  section.add(std::move(table));
  section.add(variants_table("matmul-variants", runs));
}

void answer_times(Section& section, const Runs& runs) {
  section.heading("Time against size");
  section.add(Figure{"matmul-time",
                     "Kernel time against size, on logarithmic axes, with each fitted exponent p. "
                     "reference is the plain CPU loop.",
                     {time_curves(runs)}});
  const Runs ordered = runs.sorted(rank_value);
  section.add(pivot_table("matmul-times", "Kernel time by size n.", ordered,
                          {"Kernel", variant_and_place, size_value, "", "kernel",
                           seconds_in("kernel"), Format::seconds}));
}

void explain_parallel_kernel(Section& section, const Runs& sizes) {
  const Growth growth = growth_of(sizes);
  const std::string name = variant_of(sizes.last());
  const auto last_bound_by = [&](const std::string& cause) {
    return sizes
        .where([&](Run run) {
          return bound_of(run, "kernel", section.roof(run, "kernel"), growth.launch).cause == cause;
        })
        .last();
  };
  if (Run run = last_bound_by("launch cost")) {
    section.say(
        "Up to n = {}, at least half the time of {} is its launch cost of {}, so its curve starts "
        "flat.",
        {as_count(run->size), name, as_time(growth.launch)});
  }
  if (Run run = last_bound_by("idle multiprocessors")) {
    section.say(
        "At n = {} it has only {} teams for {} multiprocessors, so a larger matrix puts more of "
        "them to work.",
        {as_count(run->size), as_count(run->teams), as_count(run->hardware.processors)});
  }
  if (growth.fitted.size() < 2) return;
  section.say(
      "From n = {} on, the time of {} grows with the exponent {}, and its rate goes from {} to {} "
      "Gflop/s.",
      {as_count(growth.fitted.first()->size), name, as_number(growth.exponent),
       as_number(rate(growth.fitted.first(), "kernel")),
       as_number(rate(growth.fitted.last(), "kernel"))});
}

void explain_plain_loop(Section& section, const Runs& sizes) {
  constexpr double clear_fall = 1.5;
  Run best = sizes.trusted().most(rate_in("kernel"));
  Run last = sizes.last();
  if (best == nullptr) return;
  section.say("The plain loop grows with the exponent {}.", {as_number(growth_of(sizes).exponent)});
  if (!(rate(best, "kernel") > clear_fall * rate(last, "kernel"))) return;
  const auto bytes_of_b = [](Run run) {
    return format_bytes(run->size * run->size * sizeof(double));
  };
  section.say(
      "Its rate falls from {} Gflop/s at n = {} to {} at n = {}. It reads all of B for each row of "
      "C, and B grows "
      "from {} to {}, so that it comes from ever slower caches, or from memory.",
      {as_number(rate(best, "kernel")), as_count(best->size), as_number(rate(last, "kernel")),
       as_count(last->size), bytes_of_b(best), bytes_of_b(last)});
  section.say(
      "At the largest size those reads come to {} GB/s, where one core reads {} GB/s from memory.",
      {as_number(rate(last, "kernel") * sizeof(double) / 2), as_number(last->hardware.memory)});
}

void answer_growth(Section& section, const Runs& runs) {
  const auto sizes_of = [&](const char* variant) {
    return runs.variant(variant).sorted(size_value);
  };
  section.heading("How the time depends on the size");
  section.say(
      "A product takes 2n³ flops, so at a steady rate the time grows with n³: eightfold for each "
      "doubling.");
  section.add(exponents_table(runs));
  for (const char* variant : {"naive", "tiled"}) {
    if (sizes_of(variant).empty()) continue;
    explain_parallel_kernel(section, sizes_of(variant));
    section.end_paragraph();
    section.examples.push_back(sizes_of(variant).last());
  }
  if (Run team = sizes_of("one-team").last(); team != nullptr && on_gpu(team)) {
    Run spread = runs.variant("naive").like(team, size_of).first();
    section.say(
        "one-team keeps one multiprocessor busy and leaves the others idle. At n = {} naive, which "
        "has a team for each block, is {} as fast.",
        {as_count(team->size), as_ratio(speedup(spread, team, "kernel"))});
    section.end_paragraph();
    section.examples.push_back(team);
  }
  const Runs loop = sizes_of("reference");
  explain_plain_loop(section, loop);
  section.examples.push_back(loop.last());
  const Runs tiled =
      sizes_of("tiled").where([&](Run run) { return !loop.like(run, size_of).empty(); });
  if (tiled.empty()) return;
  Run rival = loop.like(tiled.last(), size_of).first();
  section.end_paragraph();
  section.say("At n = {}, {} is {} as fast as the plain loop in the kernel{}.",
              {as_count(rival->size), variant_and_place(tiled.last()),
               as_ratio(speedup(tiled.last(), rival, "kernel")),
               on_gpu(tiled.last()) ? sentence(", and {} with the transfers",
                                               {as_ratio(speedup(tiled.last(), rival, "total"))})
                                    : ""});
}

}  // namespace

void answer_sizes(Section& section) {
  const Runs problems = section.runs().default_tuning().most_varied(settings_of, size_of);
  std::vector<Run> shown;
  for (const char* variant : {"reference", "one-team", "naive", "tiled"}) {
    for (Run run : problems.variant(variant).main_place().fastest_by(size_of, "kernel"))
      shown.push_back(run);
  }
  const Runs runs(shown);
  answer_agreement(section, runs);
  answer_times(section, runs);
  answer_growth(section, runs);
}

}  // namespace penta::matmul_workload
