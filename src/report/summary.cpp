// The first page: the best variant of each workload, and its kernels beside the peers'.

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/text.hpp"
#include "harness/outcome.hpp"
#include "report/baselines.hpp"
#include "report/chapters.hpp"

namespace penta::report {
namespace {

constexpr const char* definitions =
    "A time is the median of fenced repetitions. The total includes transfers and host steps, and "
    "leaves out allocation, file reading and the check. A speedup is the baseline's time over the "
    "case's own. Efficiency is that speedup over the ratio of their processors: threads on a CPU, "
    "multiprocessors on a GPU. A multiprocessor is much wider than a core, so a GPU's efficiency "
    "can pass 100%. So can a share of the memory bandwidth, where the data stays in cache. A dash "
    "stands where a case or its baseline was not run.";

std::string what_was_run(const Dataset& dataset) {
  std::vector<std::string> days;
  for (const StoredCase* stored : dataset.cases()) {
    if (stored->status == Status::passed)
      days.push_back(stored->date.substr(0, stored->date.find('T')));
  }
  const std::vector<std::string>& plans = dataset.results().plans;
  const std::string of_plans =
      fmt::format("the plan{} {}", plans.size() == 1 ? "" : "s", join_words(plans, "and"));
  if (days.empty()) return fmt::format("No case of {} has passed.", of_plans);
  const auto [first, last] = std::ranges::minmax(days);
  return fmt::format("This report holds {} of {}, measured {}. Each passed a check of its answer.",
                     counted(static_cast<double>(days.size()), "case"), of_plans,
                     first == last ? "on " + first : fmt::format("from {} to {}", first, last));
}

void add_kernel_bars(Bars& bars, const Kernel& kernel) {
  const Section& section = *kernel.section;
  const Ceiling ours = ceiling_of(section, kernel.run, kernel.phase);
  Run peer = peers_of(section, kernel.run).fastest(kernel.phase);
  constexpr double thousand = 1000;
  const bool tera = ours.limit >= 2 * thousand;
  const std::string group = joined(
      {kernel.title, size_of(kernel.run), "in " + (tera ? "T" + ours.unit.substr(1) : ours.unit),
       peer != nullptr ? "vs " + peer->variant.name : ""},
      "\n");
  const auto add = [&](const std::string& series, double achieved) {
    bars.bars.push_back({group, series, 100 * achieved / ours.limit,
                         format_as(Format::number, tera ? achieved / thousand : achieved)});
  };
  add("Pentathlon", ours.achieved);
  add("fastest peer", ours.achieved * speedup(peer, kernel.run, kernel.phase));
}

Figure headline_figure(const Dataset& dataset, const std::vector<Kernel>& kernels) {
  Run run = kernels.front().run;
  const auto stored = std::ranges::find_if(dataset.cases(), [&](const StoredCase* candidate) {
    const auto letter = dataset.letters().find(hardware_of(*candidate));
    return candidate->status == Status::passed && candidate->planned.backend == run->backend &&
           (run->machine.empty() || letter->second == run->machine);
  });
  const std::string hardware = hardware_of(**stored);
  Bars bars{
      .title = on_gpu(run) ? hardware : joined({hardware, place_of(run)}),
      .y_label = "share of the measured peak (%)",
      .top = {"the measured peak of arithmetic or bandwidth, whichever bounds the kernel", 100}};
  for (const Kernel& kernel : kernels) add_kernel_bars(bars, kernel);
  return {.name = joined({on_gpu(run) ? "headline-gpu" : "headline-cpu", run->machine}, "-"),
          .caption = fmt::format("Each kernel beside its fastest peer, on {}. The height of a bar "
                                 "is its share of the peak, and the figure on it is its rate.",
                                 place_of(run)),
          .panels = {bars}};
}

}  // namespace

Table summary_table(const Dataset& dataset) {
  Table table{.name = "summary",
              .caption =
                  "The top variant of each workload, in its main phase. Speedup and "
                  "efficiency are over the same variant on Serial. The peak is that of arithmetic "
                  "or bandwidth, whichever bounds it.",
              .columns = {{"Workload"},
                          {"Problem"},
                          {"Variant"},
                          {"Back end"},
                          {"Time", Format::seconds},
                          {"Rate", Format::number},
                          {"Unit"},
                          {"Over Serial", Format::ratio},
                          {"Efficiency", Format::share},
                          {"Of peak", Format::share}}};
  for (const Section& section : dataset.sections()) {
    const std::string& phase = section.main_phase();
    const Runs runs = headline_runs(section);
    const std::string note = note_on_serial(section, runs);
    if (!table.caption.ends_with(note)) table.caption += note;
    for (Run run : runs) {
      Run serial = on_serial(section, run);
      const double rate = phase_of(run, phase).rate;
      table.rows.push_back({joined({section.description().name, phase}, " "), problem_of(run),
                            variant_of(run), place_of(run), seconds(run, phase), rate,
                            std::isnan(rate) ? "" : rate_unit(section.description()),
                            speedup(run, serial, phase), efficiency(run, serial, phase),
                            ceiling_of(section, run, phase).share()});
    }
  }
  return table;
}

void write_summary(Document& document, const Dataset& dataset) {
  document.heading(1, "Summary");
  document.add(Paragraph{what_was_run(dataset)});
  Bullets warnings{warnings_about(dataset)};
  for (std::string& warning : warnings.items) warning.insert(0, "Warning: ");
  document.add(std::move(warnings));
  std::vector<std::vector<Kernel>> places = kernels_by_place(dataset);
  if (places.empty()) return;
  // The GPU, if there is one, is last, and opens the report.
  document.add(headline_figure(dataset, places.back()));
  places.pop_back();
  document.add(summary_table(dataset));
  document.add(Paragraph{definitions});
  for (const std::vector<Kernel>& kernels : places) document.add(headline_figure(dataset, kernels));
}

}  // namespace penta::report
