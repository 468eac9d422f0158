// The answers of distance-timings. The report's table of the machine has the devices.

#include <fmt/format.h>

#include <cmath>

#include "workloads/distance/report.hpp"

namespace penta::distance {

using namespace report;

namespace {

void answer_distances(Section& section, const Runs& runs) {
  Run sequential = runs.first();
  Run parallel = runs.last();
  section.heading("The two distances");
  if (!on_gpu(parallel))
    section.say(
        "No GPU was measured, so the CPU runs the parallel kernels, and nothing is transferred.");
  section.say("The points have {} coordinates of type {}.",
              {as_count(parallel->size), text_of(parallel, "element")});
  Run widest = runs.most(block_value);
  if (widest != nullptr && std::fmod(widest->size, widest->block_threads) > 0) {
    section.say(
        "With blocks of {}, the last block has only {} of them, and its other threads must not "
        "read past the end.",
        {widest->block, as_count(std::fmod(widest->size, widest->block_threads))});
  }
  if (sequential->variant.role != Role::reference || sequential == parallel) return;
  const double difference = largest_difference(runs, sequential, "distance");
  section.end_paragraph();
  section.say("The sequential loop gives {}, and {} gives {}.",
              {as_precise(result_of(sequential, "distance")), variant_and_place(parallel),
               as_precise(result_of(parallel, "distance"))});
  if (difference == 0) {
    section.say("The {} runs of the next table agree to the last bit.",
                {as_count(static_cast<double>(runs.size()))});
  } else {
    section.say("No run differs from the loop by more than {}.", {as_number(difference)});
  }
  if (const std::string square = text_of(parallel, "exact_square"); !square.empty()) {
    section.say(
        "The squares are added as integers, so their sum, {}, does not depend on the order.",
        {square});
  }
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
  const std::string name = variant_of(best);
  const auto share = [&](const char* phase) {
    return seconds(best, phase) / seconds(best, "total");
  };
  section.end_paragraph();
  section.say(
      "{} spends {} of its time on the upload, at {} GB/s; a separate probe of the link gave {}.",
      {name, as_share(share("upload")), as_number(rate(best, "upload")),
       as_number(best->hardware.upload)});
  if (share("host") > 0.1) {
    section.say("{} leaves the sum to one CPU core, which takes {} of its time.",
                {name, as_share(share("host"))});
    section.say("Copying the squares back takes {}.", {as_share(share("download"))});
  } else {
    say_bound(section, "The kernel of " + name, best, "kernel", section.roof(best, "kernel"));
  }
  Run other = blocks.where([&](Run run) { return run != best; }).last();
  if (other == nullptr) return;
  section.say(differ_beyond_noise(best, other, "total")
                  ? "Block {} has {} the speed of block {} in the kernel, and {} in all."
                  : "Block {} has {} the speed of block {} in the kernel; in all it has {}, which "
                    "is within the noise.",
              {best->block, as_ratio(speedup(best, other, "kernel")), other->block,
               as_ratio(speedup(best, other, "total"))});
  section.examples.push_back(best);
}

}  // namespace

void answer_timings(Section& section) {
  const Runs runs = plain_runs(section.runs());
  if (runs.empty()) return;
  answer_distances(section, runs);

  section.heading("Three timings and their mean");
  section.add(timings_table(runs, true));
  section.add(variants_table("distance-variants", runs));

  section.heading("Where the time goes");
  section.add(phases_figure(runs));
  section.examples.push_back(runs.variant("reference").first());
  explain_variant(section, runs.variant("host-sum"));
  explain_variant(section, runs.variant("reduce"));
}

}  // namespace penta::distance
