// The first page: the best variant of each workload, and its kernels beside the peers'.

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "harness/outcome.hpp"
#include "report/chapters.hpp"
#include "report/selection.hpp"

namespace penta::report {
namespace {

constexpr const char* definitions =
    "A time is the median of fenced repetitions. The total includes transfers and host steps, and "
    "leaves out allocation, file reading and the check. A speedup is the baseline's time over the "
    "case's own. Efficiency is the speedup over the same code on one processor of the same kind, "
    "divided by the processors, so a GPU has none over a CPU. It can pass 100%, as more cores also "
    "bring more cache. A dash stands where a number does "
    "not apply, or its case or baseline was not run.";

void add_kernel_bars(Bars& bars, const Kernel& kernel) {
  const WorkloadRuns& workload = *kernel.workload;
  const Roof ours = workload.roof(kernel.run, kernel.phase);
  Run peer = workload.peers_of(kernel.run).fastest(kernel.phase);
  constexpr double thousand = 1000;
  const bool tera = ours.limit >= 2 * thousand;
  const std::string group = joined(
      {kernel.title, size_of(kernel.run), "in " + (tera ? "T" + ours.unit.substr(1) : ours.unit),
       peer != nullptr ? "vs " + peer->variant.name : ""},
      "\n");
  Roof theirs = ours;
  theirs.achieved = workload.roof(peer, kernel.phase).achieved;
  double top = 1;
  for (const Roof& roof : {ours, theirs}) {
    if (!roof.share().known()) top = std::fmax(top, roof.ratio().number);
  }
  for (const auto& [series, roof] :
       {std::pair("Pentathlon", ours), std::pair("fastest peer", theirs)}) {
    bars.bars.push_back(
        {group, series, 100 * (roof.ratio() / top),
         format_as(Format::number, roof.ratio() * roof.limit / (tera ? thousand : 1))});
  }
}

Figure headline_figure(const Dataset& dataset, const std::vector<Kernel>& kernels) {
  Run run = kernels.front().run;
  const auto stored = std::ranges::find(
      dataset.cases(), run, [&](const StoredCase* each) { return dataset.run_of(*each); });
  const std::string hardware = hardware_of(**stored);
  Bars bars{
      .title = on_gpu(run) ? hardware : joined({hardware, place_of(run)}),
      .y_label = "share of the measured peak (%)",
      .top = {"the measured peak of arithmetic or bandwidth, whichever bounds the kernel", 100}};
  for (const Kernel& kernel : kernels) add_kernel_bars(bars, kernel);
  return {.name = joined({on_gpu(run) ? "headline-gpu" : "headline-cpu", run->machine}, "-"),
          .caption = fmt::format(
              "Each kernel beside its fastest peer, on {}. The height of a bar "
              "is its share of the peak, and the number on it is its rate. "
              "Where data in cache outruns the memory, the higher rate stands for the peak.",
              place_of(run)),
          .panels = {bars}};
}

Table summary_table(const Dataset& dataset) {
  Table table{
      .name = "summary",
      .caption =
          "The top variant of each workload, in its main phase. Speedup and "
          "efficiency are over the same variant on Serial. The peak is that of arithmetic "
          "or bandwidth, whichever bounds it; data in cache that outruns the memory has none.",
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
  for (const WorkloadRuns& workload : dataset.workloads()) {
    const std::string& phase = workload.main_phase();
    const Runs runs = headline_runs(workload);
    const std::string note = note_on_serial(workload, runs);
    if (!table.caption.ends_with(note)) table.caption += note;
    for (Run run : runs) {
      Run serial = workload.on_serial(run);
      table.rows.push_back({joined({workload.name(), phase}, " "),
                            joined({problem_of(run), method_of(run)}), variant_of(run),
                            place_of(run), seconds(run, phase), rate(run, phase),
                            rate(run, phase).known() ? rate_unit(workload.description()) : "",
                            speedup(run, serial, phase), efficiency(run, serial, phase),
                            workload.roof(run, phase).share()});
    }
  }
  return table;
}

}  // namespace

void write_summary(Document& document, const Dataset& dataset) {
  document.heading(1, "Summary");
  write_provenance(document, dataset);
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
