// The first page: the best variant of each workload, and the ratio of each kernel to its peer.

#include <fmt/format.h>

#include <algorithm>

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

/// The rate in the unit of the roof that bounds the kernel: "53.1 Tflop/s".
std::string rate_text(const Kernel& kernel) {
  constexpr double thousand = 1000;
  if (is_emulated(kernel.run)) {  // it has no roof
    return sentence("{} Tflop/s", {as_number(rate(kernel.run, kernel.phase) / thousand)});
  }
  const Roof roof = kernel.workload->roof(kernel.run, kernel.phase);
  const double achieved = roof.achieved.number;
  if (achieved < thousand) return format_as(Format::number, achieved) + " " + roof.unit;
  return sentence("{} T{}", {as_number(achieved / thousand), roof.is_memory ? "B/s" : "flop/s"});
}

/// A kernel without a peer has no bar.
Bar ratio_bar(const Kernel& kernel) {
  Run peer = kernel.workload->peers_of(kernel.run).fastest(kernel.phase);
  if (peer == nullptr) return {};
  const Value ratio = speedup(kernel.run, peer, kernel.phase);
  // Only the main phase is emulated.
  const std::string method =
      kernel.phase == kernel.workload->main_phase() ? method_of(kernel.run) : "";
  return {joined({kernel.title, size_of(kernel.run), method, rate_text(kernel),
                  "vs " + peer->variant.name},
                 "\n"),
          "Pentathlon", ratio, as_ratio(ratio).text + (ties(ratio, 1) ? ", a tie" : "")};
}

Figure headline_figure(const Dataset& dataset, const std::vector<Kernel>& kernels) {
  Run run = kernels.front().run;
  const auto stored = std::ranges::find(
      dataset.cases(), run, [&](const StoredCase* each) { return dataset.run_of(*each); });
  const std::string hardware = hardware_of(**stored);
  Bars bars{.title = on_gpu(run) ? hardware : joined({hardware, place_of(run)}),
            .y_label = "our speed over the peer's",
            .top = {"the peer's speed", 1}};
  for (const Kernel& kernel : kernels) bars.bars.push_back(ratio_bar(kernel));
  return {.name = joined({on_gpu(run) ? "headline-gpu" : "headline-cpu", run->machine}, "-"),
          .caption = fmt::format("The speed of each kernel over that of its fastest peer, on {}. "
                                 "Under each bar is our own rate.",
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
                            joined({problem_of(run), method_of(run)}), variant_name(run),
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
