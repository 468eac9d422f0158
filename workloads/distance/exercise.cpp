// The answers of distance-timings.

#include <fmt/format.h>

#include <cmath>

#include "core/text.hpp"
#include "workloads/distance/report.hpp"

namespace penta::distance {

using namespace report;

namespace {

constexpr const char* loop = "the sequential loop";

bool is_sequential(Run run) { return run->variant.role == Role::reference; }

void answer_devices(Section& section, Run run) {
  const Hardware& hardware = run->hardware;
  section.heading("1. The devices");
  if (!on_gpu(run)) {
    section.say(
        "No GPU was measured, so the CPU, {}, runs the kernels, and nothing is transferred.",
        {hardware.cpu});
    return;
  }
  const Gpu& gpu = hardware.gpu;
  section.say(
      "The machine has {}. Device 0 is the {}, of compute capability {}. It has {} "
      "multiprocessors at {} MHz and {} of memory, and a block can have up to {} threads. `penta "
      "info` prints these properties, and the last table has more.",
      {counted(hardware.gpu_count, "CUDA device"), gpu.name,
       fmt::format("{:.1f}", gpu.capability / 10.0), as_count(gpu.multiprocessors),
       as_count(gpu.clock_mhz), format_bytes(gpu.memory_bytes), as_count(gpu.max_block)});
}

/// `runs` are those of every size, and `main` the parallel one of the timings.
void answer_distances(Section& section, const Runs& runs, Run main) {
  section.heading("2. The distance, for large and small N");
  section.say(
      "The two points have N random coordinates from 0 to 99. `reference` is the sequential loop "
      "on the host. In `host-sum`, a thread squares one difference; the squares are copied back, "
      "and the host adds them up and takes the root. `reduce` goes further, and adds them up in "
      "the kernel. The grid has N / block teams, rounded up, and threads past the end do nothing.");
  const Runs printed = runs.where([](Run run) { return run->settings.contains("print"); });
  if (!printed.empty()) section.say("With a small N, the program can print both arrays:");
  section.show_transcript(printed.last());

  const Runs compared = runs.like(main, settings_of);
  const auto sequential = [&](Run run) {
    return compared.like(run, size_of).where(is_sequential).first();
  };
  const Runs rows = compared.like(main, both(variant_of, block_of)).sorted(size_value);
  const Quantity difference = [&](Run run) {
    return largest_difference(compared.like(run, size_of), run, "distance");
  };
  section.add(run_table(
      "distance-sizes",
      sentence(
          "The distance by the sequential loop, and by {} with blocks of {}. The last column is "
          "the largest difference from any other variant or block.",
          {variant_name_and_place(main), main->block}),
      rows,
      {{"N", Format::count, size_value},
       {"Grid", launch_grid},
       {"Threads at work in the last block", Format::count,
        [](Run run) { return std::fmod(run->size - 1, run->block_threads) + 1; }},
       {"Sequential", Format::precise,
        [&](Run run) { return result_of(sequential(run), "distance"); }},
       {"Parallel", Format::precise, [](Run run) { return result_of(run, "distance"); }},
       {"Largest difference", Format::number, difference}}));
  Run worst = rows.most(difference);
  if (worst == nullptr) return;
  const std::string agreement =
      difference(worst) == 0 ? "agree to the last bit"
                             : sentence("differ by at most {}", {as_number(difference(worst))});
  section.answer(
      "The distance for N = {} is {}. The parallel and the sequential code {}, for each N tried "
      "from {} up.",
      {as_count(main->size), as_precise(result_of(main, "distance")), agreement,
       as_count(rows.first()->size)});
}

void state_winner(Section& section, const Runs& runs, const std::string& variant) {
  Run sequential = runs.where(is_sequential).first();
  const Runs blocks = runs.variant(variant);
  Run best = blocks.fastest("total");
  if (best == nullptr || sequential == nullptr) return;
  std::vector<std::string> means;
  for (Run run : blocks) {
    means.push_back(sentence("{} with a block of {} and a grid of {}",
                             {as_time(mean_timing(run, true)), run->block, run->grid}));
  }
  const Value gain = mean_timing(sequential, true) / mean_timing(best, true);
  const char* outcome = exceeds(gain, 1) ? "wins" : "does not win";
  const std::string verdict =
      sentence("With {}, the {} {}: {}.",
               {variant == "reduce" ? "the sum in the kernel" : "the sum on the host",
                on_gpu(best) ? "GPU" : "parallel code", outcome,
                comparison(variant_name(best), gain, loop)});
  section.say("{}", {verdict});
  section.answer("{} It takes {}.", {verdict, joined(means, ", and ")});
}

/// The check adds the squares up in a loop of its own, which can beat `reference`.
void compare_with_faster_loop(Section& section, const Runs& runs, Run main) {
  const Value time = result_of(main, "sequential_seconds");
  if (!exceeds(mean_timing(runs.where(is_sequential).first(), true), time)) return;
  std::vector<std::string> verdicts;
  for (const char* variant : {"host-sum", "reduce"}) {
    Run best = runs.variant(variant).fastest("total");
    if (best == nullptr) continue;
    verdicts.push_back(sentence(
        "{}", {comparison(variant_name(best), time / mean_timing(best, true), "that loop")}));
  }
  const std::string text =
      sentence("The check's own sequential loop is faster, with {} in a single run: {}.",
               {as_time(time), joined(verdicts, ", and ")});
  section.say("{}", {text});
  section.answer("{}", {text});
}

void answer_times(Section& section, const Runs& runs, const Runs& all_sizes, Run main) {
  section.heading("3. Three timings and their mean");
  section.say(
      "The sequential time is that of the loop alone. A parallel time covers the copies of both "
      "arrays to the device, the kernel, the copy back and the sum, and leaves out allocation.");
  if (on_gpu(main)) {
    section.say(
        "Kokkos has no events, so each time is taken by the host's monotonic clock, with the GPU "
        "idle at the start and waited for at the end (a fence). Two CUDA events around the same "
        "steps would time the same interval on the GPU's clock, less the time that the host needs "
        "to issue the first step and to notice the end of the last.");
    Run smallest =
        all_sizes.like(main, both(variant_of, block_of)).most([](Run run) { return -run->size; });
    if (smallest != main) {
      section.say(
          "The whole run for N = {}, which is all overhead, takes {}. So the two methods differ by "
          "less than that, or {} of the shortest time below.",
          {as_count(smallest->size), as_time(seconds(smallest, "total")),
           as_share(seconds(smallest, "total") / seconds(runs.fastest("total"), "total"))});
    }
  }
  section.add(timings_table(runs, true));
  section.answer("The sequential loop takes {}, as the mean of three timings.",
                 {as_time(mean_timing(runs.where(is_sequential).first(), true))});
  state_winner(section, runs, "host-sum");
  state_winner(section, runs, "reduce");
  compare_with_faster_loop(section, runs, main);
  section.end_paragraph();
  section.say(
      "This is what the main case printed in its last round. The time on its line `sequential` is "
      "one run of the check's own loop, and not of `reference`.");
  section.show_transcript(main);
}

Figure phases_figure(const Runs& runs) {
  Bars bars{"", "milliseconds"};
  for (Run run : runs) {
    for (const char* phase : {"upload", "kernel", "download", "host"}) {
      const Value time = 1e3 * seconds(run, phase);
      bars.bars.push_back({joined({variant_of(run), run->block}, "\nblock "), phase, time,
                           format_as(Format::number, time)});
    }
  }
  return {"distance-phases", "The median time of each phase.", {bars}};
}

void explain_variant(Section& section, const Runs& blocks) {
  Run best = blocks.fastest("total");
  if (best == nullptr) return;
  const auto share = [&](const char* phase) {
    Value part = seconds(best, phase) / seconds(best, "total");
    part.noise = 0;  // a part and its whole vary together
    return as_share(part);
  };
  section.end_paragraph();
  if (share("host").value > 0.5) {
    section.say(
        "{} is bound by its sum on one CPU core, which takes {} of its time. That core must read "
        "as many bytes as the sequential loop does, so little is left to gain.",
        {variant_name(best), share("host")});
    section.say("The upload takes {}, the kernel {}, and the copy back {}.",
                {share("upload"), share("kernel"), share("download")});
  } else if (share("upload").value > 0.5) {
    section.say(
        "{} is bound by the link to the GPU. The upload takes {} of its time, at {} GB/s, where a "
        "separate probe of the link gave {}.",
        {variant_name(best), share("upload"), as_number(rate(best, "upload")),
         as_number(best->hardware.upload)});
  } else {
    section.say("The kernel of {} takes {} of its time, and is {}.",
                {variant_name(best), share("kernel"),
                 as_bound(bound_of(best, "kernel", section.roof(best, "kernel")))});
  }
  Run small = blocks.first();
  Run large = blocks.last();
  if (small == large) return;
  const auto verdict = [&](const char* phase) {
    return comparison("block " + large->block, speedup(large, small, phase),
                      "block " + small->block);
  };
  section.say("In the kernel, {}. In all, {}.", {verdict("kernel"), verdict("total")});
}

void explain_sizes(Section& section, const Runs& runs, Run main) {
  const Runs shown = runs.like(main, settings_of).where([&](Run run) {
    return is_sequential(run) || run->block == main->block;
  });
  section.add(Figure{
      "distance-time",
      fmt::format("Total time against N, with blocks of {}.", main->block),
      {Curves{"",
              {"N", Scale::log10},
              {"seconds", Scale::log10},
              curves_of(shown, variant_and_place, "total", size_value, seconds_in("total"))}}});
  const Quantity gain = [&](Run run) {
    return speedup(run, shown.like(run, size_of).where(is_sequential).first(), "total");
  };
  Run behind = shown.variant("reduce").where([&](Run run) { return exceeds(1, gain(run)); }).last();
  if (behind == nullptr || behind->size == main->size) return;
  section.say(
      "For a small N the sequential loop wins, since a parallel run has an overhead that does not "
      "shrink with N. At N = {}, {}.",
      {as_count(behind->size), comparison(code("reduce"), gain(behind), loop)});
}

}  // namespace

void answer_timings(Section& section) {
  const Runs runs = plain_runs(section.runs());
  const Runs host_sums = runs.variant("host-sum");
  Run main = (host_sums.empty() ? runs : host_sums).last();
  if (main == nullptr || is_sequential(main)) return;
  const Runs all_sizes =
      section.runs().where([&](Run run) { return !runs.like(run, variant_and_place).empty(); });
  answer_devices(section, main);
  answer_distances(section, all_sizes, main);
  answer_times(section, runs, all_sizes, main);

  section.heading("4. Where the time goes");
  section.add(phases_figure(runs));
  explain_variant(section, host_sums);
  explain_variant(section, runs.variant("reduce"));
  explain_sizes(section, all_sizes, main);
}

}  // namespace penta::distance
