// A workload's chapter: the parts that every workload gets, around what it wrote itself.

#include <fmt/format.h>

#include "report/chapters.hpp"

namespace penta::report {
namespace {

void add_kept_pictures(Document& document, const WorkloadRuns& workload) {
  const Runs kept =
      workload.runs().where([](Run run) { return run->output.extension() == ".png"; });
  for (const Runs& problem : kept.by(problem_of)) {
    Run run = problem.last();
    document.add(Picture{workload.name() + "-output",
                         fmt::format("The output for {}.", problem_of(run)), run->output});
  }
}

}  // namespace

void write_workload(Document& document, const WorkloadRuns& workload) {
  const Description& description = workload.description();
  document.heading(1, description.title == description.name
                          ? description.name
                          : fmt::format("{}: {}", description.name, description.title));
  document.add(variants_table(workload.name() + "-variants", workload.runs()));
  document.add(Bullets{observations_of(workload)});
  document.append(workload.section(), 1);
  document.heading(2, "Output");
  add_kept_pictures(document, workload);
  document.heading(2, "The ladder of variants");
  write_ladder(document, workload);
  document.heading(2, "Rate against size");
  write_sizes(document, workload);
}

}  // namespace penta::report
