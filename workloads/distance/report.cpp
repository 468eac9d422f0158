// Three timings and their mean, with and without transfers.

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "harness/section.hpp"

namespace penta::distance {
namespace {

using namespace report;

constexpr std::size_t timings_shown = 3;

/// The time that the given phases took together, in each of the first few repetitions.
std::vector<double> timings_of(Run run, const std::vector<std::string>& phases) {
  std::vector<double> sums(std::min(timings_shown, phase_of(run, "total").repetitions.size()));
  for (const std::string& phase : phases) {
    const std::vector<double>& times = phase_of(run, phase).repetitions;
    for (std::size_t index = 0; index < std::min(sums.size(), times.size()); ++index)
      sums[index] += times[index];
  }
  return sums;
}

double mean_of(const std::vector<double>& times) {
  return std::accumulate(times.begin(), times.end(), 0.0) / static_cast<double>(times.size());
}

Table timings_table(const Runs& runs, const std::string& name, const std::string& scope,
                    const std::vector<std::string>& phases) {
  Run sequential = runs.variant("reference").first();
  Table table{
      .name = name,
      .caption = fmt::format("Timings for {}, {}. The speedup is of the means, over the sequential "
                             "code, which is reference.",
                             problem_of(runs.first()), scope),
      .columns = {{"Variant"},
                  {"Back end"},
                  {"Block"},
                  {"First", Format::seconds},
                  {"Second", Format::seconds},
                  {"Third", Format::seconds},
                  {"Mean", Format::seconds},
                  {"Over reference", Format::ratio},
                  {"Distance", Format::precise}}};
  for (Run run : runs) {
    std::vector<double> times = timings_of(run, phases);
    const double mean = mean_of(times);
    times.resize(timings_shown, unknown);
    table.rows.push_back({variant_of(run), place_of(run), run->block, times[0], times[1], times[2],
                          mean, mean_of(timings_of(sequential, phases)) / mean,
                          result_of(run, "distance")});
  }
  return table;
}

void observe_transfers(Section& section, const Runs& runs) {
  for (const Runs& variant : runs.backend("cuda").by(variant_and_place)) {
    Run run = variant.fastest("total");
    const double share =
        mean_of(timings_of(run, {"upload", "download"})) / mean_of(timings_of(run, {"total"}));
    if (!(share > 0)) continue;
    section.observe(fmt::format("At {}, transfers take {} of the total time of {}.",
                                problem_of(run), format_as(Format::share, share),
                                variant_and_place(run)));
  }
}

}  // namespace

void write_section(Section& section) {
  section.traits = {.title = [](Run, const std::string&) { return "Distance"; }};
  const Runs plain = section.runs().without_scaling_steps().where([](Run run) {
    const std::string& name = run->variant.name;
    return name == "reference" || name == "host-sum" || name == "reduce";
  });
  const Label row = both(variant_and_place, block_of);
  const Runs runs = plain.richest(problem_of, row).fastest_by(row, "total");
  if (runs.empty()) return;
  section.heading("Three timings and their mean");
  section.add(timings_table(runs, "distance-without-transfers",
                            "without transfers: the kernel and the host's sum",
                            {"kernel", "host"}));
  section.add(
      timings_table(runs, "distance-with-transfers", "with transfers: the total", {"total"}));
  observe_transfers(section, runs);
}

}  // namespace penta::distance
