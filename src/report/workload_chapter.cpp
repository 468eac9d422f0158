// A workload's chapter: the parts that every workload gets, around what it wrote itself.

#include <fmt/format.h>

#include <algorithm>

#include "report/baselines.hpp"
#include "report/chapters.hpp"

namespace penta::report {
namespace {

Table variants_table(const Section& section) {
  Table table{.name = section.description().name + "-variants",
              .caption = "How each variant that was run is parallelised.",
              .columns = {{"Variant"}, {"How it works"}}};
  const Runs ladder = section.runs().sorted([](Run run) { return run->rank; });
  for (const Runs& runs : ladder.by([](Run run) { return run->variant.name; })) {
    const Variant& variant = runs.first()->variant;
    table.rows.push_back(
        {variant.name + (variant.role == Role::peer ? " (peer)" : ""), variant.description});
  }
  return table;
}

void add_kept_pictures(Document& document, const Section& section) {
  const Runs kept = section.runs().where([](Run run) { return run->output.extension() == ".png"; });
  for (const Runs& problem : kept.by(problem_of)) {
    Run run = problem.last();
    document.add(Picture{section.description().name + "-output",
                         fmt::format("The output for {}.", problem_of(run)), run->output});
  }
}

void add_commands(Document& document, const Dataset& dataset, const Section& section) {
  Commands sweeps;
  for (const std::string& plan : dataset.built_in_plans()) {
    sweeps.lines.push_back(fmt::format("penta sweep {} --workload {} --out results", plan,
                                       section.description().name));
  }
  if (!sweeps.lines.empty()) {
    sweeps.lines.emplace_back("penta report results");
    document.add(Paragraph{"To measure this chapter again:"});
    document.add(std::move(sweeps));
  }
  Commands singles;
  const Runs featured = featured_problem(section).sorted([](Run run) { return run->rank; });
  for (Run run : featured.fastest_by(variant_of, section.main_phase()))
    singles.lines.push_back(run->command);
  if (singles.lines.empty()) return;
  document.add(
      Paragraph{"To run each variant alone, where it was fastest (tables/cases.csv has the command "
                "of every case):"});
  document.add(std::move(singles));
}

}  // namespace

void write_workload(Document& document, const Dataset& dataset, const Section& section) {
  const Description& description = section.description();
  document.heading(1, description.title == description.name
                          ? description.name
                          : fmt::format("{}: {}", description.name, description.title));
  document.add(variants_table(section));
  document.append(section.document());
  document.heading(2, "Output");
  add_kept_pictures(document, section);
  document.heading(2, "The ladder of variants");
  write_ladder(document, section);
  document.heading(2, "Rate against size");
  write_sizes(document, section);
  document.heading(2, "OpenMP scaling");
  write_scaling(document, section);
  document.heading(2, "Observations");
  document.add(Bullets{observations_of(section)});
  document.heading(2, "Commands");
  add_commands(document, dataset, section);
}

}  // namespace penta::report
