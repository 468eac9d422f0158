// The answers of matmul-sizes.

#include <fmt/format.h>

#include <cmath>
#include <utility>

#include "core/text.hpp"
#include "workloads/matmul/report.hpp"

namespace penta::matmul_workload {

using namespace report;

namespace {

/// The runs of one variant by size, on the GPU if there is one.
Runs sizes_of(const Runs& runs, const std::string& variant) {
  return runs.variant(variant).sorted(size_value);
}

Table agreement_table(std::string name, std::string caption, const Runs& runs) {
  return run_table(
      std::move(name), std::move(caption), runs,
      {{"Variant", variant_name},
       {"n", Format::count, size_value},
       {"Block", block_of},
       {"Threads", Format::count, block_value},
       {"Grid", launch_grid},
       {"Kernel", Format::seconds, seconds_in("kernel")},
       {"Elements compared", Format::count, [](Run run) { return run->size * run->size; }},
       {"Error", Format::number, [](Run run) { return run->check_error; }}});
}

void answer_one_block(Section& section, const Runs& verified) {
  const Runs runs = verified.variant("one-team").main_place();
  section.heading("Step 1. Matrices that fit one block");
  if (section.runs().backend("cuda").empty())
    section.say("No GPU was measured, so the CPU's threads run the kernels in its place.");
  section.say(
      "The program computes P = M N, and prints P as C. M and N are random, and all three are "
      "stored by rows in one-dimensional arrays. `--size` sets their "
      "size n, and `--block` the block. `one-team` launches a single block, with a thread for each "
      "element of the product. If the block is smaller than the matrix, it walks over it. Every "
      "run checks that P x = M (N x) for a random vector x. With `--verify full`, the CPU also "
      "computes the product in a plain loop, and every element is compared. The output shows "
      "whichever of the two checks came closer to its tolerance.");
  if (runs.empty()) return;
  Run worst = runs.most([](Run run) { return run->check_error; });
  section.answer(
      "Step 1. The product of a single block agrees with the CPU's in every element, for n = {} "
      "and blocks of {}. The relative errors are at most {}.",
      {listed(runs, [](Run run) { return format_as(Format::count, run->size); }),
       listed(runs, block_of), as_number(worst != nullptr ? worst->check_error : unknown)});
  section.show_transcript(runs.last());
  section.add(agreement_table(
      "matmul-one-block",
      fmt::format("A single block on {}, against the CPU's plain loop. The error is that of the "
                  "closer check, relative to the size of the sum's terms.",
                  place_of(runs.first())),
      runs));
}

Table times_table(const Runs& runs) {
  Table table{"matmul-times", "Kernel time by size.", {{"n", Format::count}}};
  const std::vector<Runs> kernels = runs.by(variant_and_place);
  for (const Runs& kernel : kernels) {
    const std::string block = kernel.last()->block;
    table.columns.push_back(
        {joined({variant_name_and_place(kernel.first()), block.empty() ? "" : "block " + block}),
         Format::seconds});
  }
  for (const Runs& size : runs.sorted(size_value).by(size_of)) {
    std::vector<Cell>& row = table.rows.emplace_back(1, Value(size.first()->size));
    for (const Runs& kernel : kernels)
      row.emplace_back(seconds(size.like(kernel.first(), variant_and_place).first(), "kernel"));
  }
  return table;
}

void explain_parallel_kernel(Section& section, const Runs& sizes) {
  const Growth growth = growth_of(sizes);
  const auto last_bound_by = [&](Limit limit) {
    return sizes
        .where([&](Run run) {
          return bound_of(run, "kernel", section.roof(run, "kernel"), growth.launch).limit == limit;
        })
        .last();
  };
  if (Run run = last_bound_by(Limit::launch_overhead)) {
    section.say(
        "Up to n = {}, at least half the time of {} is its launch overhead of {}, so its curve "
        "starts flat.",
        {as_count(run->size), variant_name(run), as_time(growth.launch)});
  }
  if (Run run = last_bound_by(Limit::idle_multiprocessors)) {
    section.say(
        "At n = {} it has only {} teams for {} multiprocessors, so a larger matrix puts more of "
        "them to work.",
        {as_count(run->size), as_count(run->teams), as_count(run->hardware.processors)});
  }
  if (growth.fitted.empty()) return;
  section.say("From n = {} on, the time of {} grows with the exponent {}.",
              {as_count(growth.fitted.first()->size), variant_name(sizes.last()),
               as_number(growth.exponent)});
  Run best = sizes.most(rate_in("kernel"));
  Run last = sizes.last();
  if (exceeds(growth.exponent, 3) && exceeds(rate(best, "kernel"), rate(last, "kernel")) &&
      2 * last->size * last->size * sizeof(double) > last->hardware.cache_bytes) {
    section.say(
        "That is above 3 because its rate falls from {} Gflop/s at n = {} to {} at n = {}, as M "
        "and N outgrow the {} of cache.",
        {as_number(rate(best, "kernel")), as_count(best->size), as_number(rate(last, "kernel")),
         as_count(last->size), format_bytes(last->hardware.cache_bytes)});
  }
}

void explain_plain_loop(Section& section, const Runs& sizes) {
  constexpr double clear_fall = 1.5;
  Run best = sizes.most(rate_in("kernel"));
  Run last = sizes.last();
  if (best == nullptr) return;
  section.end_paragraph();
  section.say("The CPU's plain loop grows with the exponent {}.",
              {as_number(growth_of(sizes).exponent)});
  if (!exceeds(rate(best, "kernel"), clear_fall * rate(last, "kernel"))) return;
  const auto matrix_bytes = [](Run run) {
    return format_bytes(run->size * run->size * sizeof(double));
  };
  section.say(
      "Its rate falls from {} Gflop/s at n = {} to {} at n = {}. It reads all of N for each row of "
      "P, and N grows from {} to {}, so that it comes from ever slower caches, or from memory.",
      {as_number(rate(best, "kernel")), as_count(best->size), as_number(rate(last, "kernel")),
       as_count(last->size), matrix_bytes(best), matrix_bytes(last)});
  section.say(
      "At the largest size those reads come to {} GB/s, where one core reads {} GB/s from memory.",
      {as_number(rate(last, "kernel") * sizeof(double) / 2), as_number(last->hardware.memory)});
}

/// At the largest size that both ran.
void compare_with_cpu(Section& section, const Runs& loop, const Runs& naive) {
  Run parallel = naive.where([&](Run run) { return !loop.like(run, size_of).empty(); }).last();
  if (parallel == nullptr) return;
  Run baseline = loop.like(parallel, size_of).first();
  const std::string verdict = sentence(
      "At n = {}, {}{}.", {as_count(baseline->size),
                           comparison(variant_name_and_place(parallel),
                                      speedup(parallel, baseline, "total"), "the CPU's plain loop"),
                           on_gpu(parallel) ? ", transfers included" : ""});
  section.say("{}", {verdict});
  section.answer(
      "Step 2. The time grows about as n³. The fitted exponent is {} for {}, and {} for the CPU. "
      "{}",
      {as_number(growth_of(naive).exponent), variant_name_and_place(parallel),
       as_number(growth_of(loop).exponent), verdict});
}

void answer_any_size(Section& section, const Runs& runs, const Runs& verified) {
  section.heading("Step 2. Any size, and the time against the size");
  section.say(
      "`naive` covers the product with a two-dimensional grid of blocks, and threads past its edge "
      "do nothing. So any block works with any size. The times come from the host's monotonic "
      "clock, which stands in for gettimeofday, and is read once the kernel has finished.");
  section.add(agreement_table(
      "matmul-blocks", "Blocks that do not divide the size, for steps 2 and 3, against the CPU.",
      verified.where([](Run run) { return !run->variant.one_team; }).main_place()));
  section.add(Figure{"matmul-time",
                     sentence("Kernel time against size, on logarithmic axes, with each fitted "
                              "exponent p. `reference` is the CPU's plain loop.",
                              {}),
                     {time_curves(runs)}});
  section.add(times_table(runs));
  section.say(
      "A product takes 2n³ flops, so at a steady rate the time grows with n³: eightfold for each "
      "doubling.");
  const Runs naive = sizes_of(runs, "naive");
  if (!naive.empty()) explain_parallel_kernel(section, naive);
  if (Run team = sizes_of(runs, "one-team").last(); team != nullptr && on_gpu(team)) {
    section.say(
        "A single block uses only one multiprocessor, so at n = {}, {}.",
        {as_count(team->size),
         comparison(code("naive"), speedup(naive.like(team, size_of).first(), team, "kernel"),
                    code("one-team"))});
  }
  explain_plain_loop(section, sizes_of(runs, "reference"));
  compare_with_cpu(section, sizes_of(runs, "reference"), naive);
  section.add(exponents_table(runs));
}

void answer_tiles(Section& section, const Runs& runs) {
  const Runs naive = sizes_of(runs, "naive");
  const auto baseline = [&](Run run) { return naive.like(run, size_of).first(); };
  const Quantity gain = [&](Run run) { return speedup(run, baseline(run), "kernel"); };
  const Runs tiled = sizes_of(runs, "tiled").where([&](Run run) { return gain(run).known(); });
  if (tiled.empty()) return;
  Run last = tiled.last();
  section.heading("Step 3. Tiles in shared memory");
  section.say(
      "`tiled` has the same kind of grid, with blocks of {}. A team scans M and N in tiles of that "
      "size. It copies a tile of each into scratch, with zeros past the edges, waits at a barrier, "
      "and adds their product to its block of P. Each number is so read from global memory once "
      "for {} threads.",
      {last->block, as_count(std::sqrt(last->block_threads))});
  section.show_transcript(last);
  Curves curves{"",
                {"size n", Scale::log2},
                {"speedup over naive"},
                curves_of(tiled, variant_and_place, "kernel", size_value, gain)};
  curves.series.push_back({"a tie", {{tiled.first()->size, 1}, {last->size, 1}}, Stroke::guide});
  section.add(Figure{"matmul-tiled-gain",
                     sentence("The speedup of `tiled`, with blocks of {}, over `naive`, with {}.",
                              {last->block, baseline(last)->block}),
                     {curves}});

  const auto verdict = [&](Run run) {
    return sentence("At n = {}, {} ({} against {}).",
                    {as_count(run->size), comparison(code("tiled"), gain(run), code("naive")),
                     as_time(seconds(run, "kernel")), as_time(seconds(baseline(run), "kernel"))});
  };
  section.answer("Step 3. {}", {verdict(last)});
  section.say("{}", {verdict(last)});
  Run behind = tiled.where([&](Run run) { return !exceeds(gain(run), 1); }).last();
  if (behind != nullptr && behind != last) {
    section.say(
        "It is ahead at every size above {}. The copies and barriers of the tiles pay only once "
        "the rows and columns that `naive` reads no longer stay in cache.",
        {as_count(behind->size)});
  }
  if (gain(last) < std::sqrt(last->block_threads)) {
    section.say(
        "The gain is far below the saving in loads from global memory, because the caches already "
        "serve most loads of `naive`. `tiled` is bound by its two loads from scratch for each "
        "multiply-add, which hold it to {} of the {}.",
        {as_share(arithmetic_roof(last, "kernel", false).share()),
         arithmetic_roof(last, "kernel", false).name});
  }
  section.say("Tiles change the constant, and not the law: the exponent of `tiled` is {}.",
              {as_number(growth_of(tiled).exponent)});
}

}  // namespace

void answer_sizes(Section& section) {
  const Runs problems = section.runs().default_tuning().most_varied(settings_of, size_of);
  const Runs verified = problems.where([](Run run) { return run->verified_in_full; });
  const Runs timed = problems.where([](Run run) { return !run->verified_in_full; });
  std::vector<Run> shown;
  for (const char* variant : {"reference", "one-team", "naive", "tiled"}) {
    for (Run run : timed.variant(variant).main_place().fastest_by(size_of, "kernel"))
      shown.push_back(run);
  }
  answer_one_block(section, verified);
  answer_any_size(section, Runs(shown), verified);
  answer_tiles(section, Runs(shown));
}

}  // namespace penta::matmul_workload
