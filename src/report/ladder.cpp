// Every variant on one problem: times, rates, and speedups over three baselines.

#include <fmt/format.h>

#include "harness/outcome.hpp"
#include "report/baselines.hpp"
#include "report/chapters.hpp"

namespace penta::report {
namespace {

Table times_table(const Section& section, const Runs& runs) {
  const Description& description = section.description();
  const std::string& main = section.main_phase();
  Table table{.name = description.name + "-times",
              .caption = fmt::format("Times by phase for {}, and the rate of the {} phase. Where "
                                     "several blocks were tried, the fastest is shown.",
                                     problem_of(runs.first()), main),
              .columns = {{"Variant"}, {"Back end"}, {"Block"}}};
  std::vector<std::string> phases = description.phases;
  phases.emplace_back("total");
  for (const std::string& phase : phases) table.columns.push_back({phase, Format::seconds});
  table.columns.push_back({rate_unit(description), Format::number});
  for (Run run : runs) {
    std::vector<Cell> row{variant_of(run), place_of(run), run->block};
    for (const std::string& phase : phases) row.emplace_back(seconds(run, phase));
    row.emplace_back(phase_of(run, main).rate);
    table.rows.push_back(std::move(row));
  }
  return table;
}

Table speedups_table(const Section& section, const Runs& runs) {
  const std::string& phase = section.main_phase();
  Run one_core = section.fastest_on_one_core(runs.first(), phase);
  Table table{.name = section.description().name + "-speedups",
              .caption = fmt::format(
                  "Speedup of the {} phase for {}, each followed by its efficiency: over the same "
                  "variant on Serial and on all cores{}.",
                  phase, problem_of(runs.first()),
                  one_core != nullptr
                      ? ", and over the fastest one-core variant, " + variant_and_place(one_core)
                      : ""),
              .columns = {{"Variant"},
                          {"Back end"},
                          {"Over Serial", Format::ratio},
                          {"Efficiency to Serial", Format::share},
                          {"Over all cores", Format::ratio},
                          {"Efficiency to all cores", Format::share},
                          {"Over fastest one-core", Format::ratio},
                          {"Efficiency to fastest", Format::share}}};
  table.caption += note_on_serial(section, runs);
  for (Run run : runs) {
    std::vector<Cell> row{variant_of(run), place_of(run)};
    for (Run baseline : {on_serial(section, run), on_all_cores(section, run), one_core}) {
      row.emplace_back(speedup(run, baseline, phase));
      row.emplace_back(efficiency(run, baseline, phase));
    }
    table.rows.push_back(std::move(row));
  }
  return table;
}

/// A kernel that leaves the work to the host looks faster than its variant is.
std::string caveat_on_host_work(const Runs& runs) {
  Run run = runs.most([](Run each) { return seconds(each, "host") / seconds(each, "total"); });
  const double share = seconds(run, "host") / seconds(run, "total");
  constexpr double most_of_it = 0.5;
  if (!(share > most_of_it)) return "";
  return fmt::format(" It leaves out the host phase, which takes {} of the total time of {}.",
                     format_as(Format::share, share), variant_and_place(run));
}

Figure ladder_figure(const Section& section, const Runs& runs) {
  const std::string& phase = section.main_phase();
  Figure figure{.name = section.description().name + "-ladder",
                .caption = fmt::format("Rate of the {} phase by variant, for {}.{}", phase,
                                       problem_of(runs.first()), caveat_on_host_work(runs))};
  for (const Runs& place : runs.by(place_of)) {
    if (place.size() < 2) continue;
    Bars bars{.title = place_of(place.first()),
              .y_label = rate_unit(section.description()),
              .top = edge_of(section, place.fastest(phase), phase)};
    for (Run run : place) {
      const double rate = phase_of(run, phase).rate;
      bars.bars.push_back({variant_of(run), run->variant.role == Role::peer ? "peer" : "Pentathlon",
                           rate, format_as(Format::number, rate)});
    }
    figure.panels.emplace_back(std::move(bars));
  }
  return figure;
}

}  // namespace

void write_ladder(Document& document, const Section& section) {
  const Runs runs = featured_problem(section).fastest_by(variant_and_place, section.main_phase());
  if (runs.empty()) return;
  document.add(ladder_figure(section, runs));
  document.add(times_table(section, runs));
  document.add(speedups_table(section, runs));

  // The slowest variants keep that problem small, which is unfair to a GPU.
  const Runs large =
      section.comparable()
          .like(headline_runs(section).richest(problem_of, place_of).first(), problem_of)
          .without_scaling_steps()
          .fastest_by(variant_and_place, section.main_phase());
  if (large.size() > 1 && problem_of(large.first()) != problem_of(runs.first())) {
    document.add(speedups_table(section, large));
  }
}

}  // namespace penta::report
