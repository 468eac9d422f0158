// How a workload's speed changes with its size, and with the number of threads.

#include <fmt/format.h>

#include "harness/outcome.hpp"
#include "report/baselines.hpp"
#include "report/chapters.hpp"

namespace penta::report {
namespace {

/// A curve that stays under this share of the highest would be lost on a linear axis.
constexpr double lost_on_linear_axis = 0.01;

Curves rate_curves(const Section& section, const Runs& place, const std::string& phase) {
  Curves curves{.title = place_of(place.first()),
                .x = {section.description().size_option, Scale::log2},
                .y = {rate_unit(section.description())},
                .series = curves_of(place.sorted([](Run run) { return run->rank; }), variant_of,
                                    phase, size_value, rate_in(phase)),
                .top = edge_of(section, place.largest().fastest(phase), phase)};
  const auto best_rate = [&](const Runs& runs) {
    return phase_of(runs.most(rate_in(phase)), phase).rate;
  };
  const double top = best_rate(place);
  for (const Runs& variant : place.by(variant_of)) {
    if (best_rate(variant) < lost_on_linear_axis * top) curves.y.scale = Scale::log10;
  }
  return curves;
}

void add_rates(Document& document, const Section& section, const Runs& runs,
               const std::string& phase) {
  const Description& description = section.description();
  const std::string name =
      joined({description.name, phase, "rate", settings_of(runs.first())}, "-");
  const std::string subject =
      joined({"the " + phase + " phase", settings_of(runs.first())}, " with ");
  const Runs by_place = runs.sorted(backend_order);

  Figure figure{name, fmt::format("Rate of {}, against {}.", subject, description.size_option)};
  std::vector<Run> rows;
  for (const Runs& place : by_place.by(place_of)) {
    figure.panels.emplace_back(rate_curves(section, place, phase));
    for (Run run : place.sorted([](Run each) { return each->rank; })) rows.push_back(run);
  }
  document.add(std::move(figure));
  document.add(pivot_table(
      name,
      fmt::format("{} of {}, by {}.", rate_unit(description), subject, description.size_option),
      Runs(rows),
      {.corner = "Variant",
       .row = variant_and_place,
       .column = size_value,
       .phase = phase,
       .value = rate_in(phase)}));
}

/// A kernel that was forced at one size only makes no curve. The ratio table has it.
Runs without_lone_forced(const Runs& runs) {
  return runs.where([&](Run run) {
    return run->tuning.empty() ||
           runs.like(run, both(variant_and_place, settings_of)).count(size_of) > 1;
  });
}

}  // namespace

void write_sizes(Document& document, const Section& section) {
  const Runs sized =
      without_lone_forced(section.comparable().without_scaling_steps()).sorted(size_value);
  for (const Runs& runs :
       sized.sorted([](Run run) { return run->settings.size(); }).by(settings_of)) {
    if (runs.count(size_of) < 2) continue;
    for (const std::string& phase : section.kernel_phases()) {
      add_rates(document, section, runs, phase);
    }
  }
}

void write_scaling(Document& document, const Section& section) {
  const std::string& phase = section.main_phase();
  const std::string name = section.description().name + "-threads";
  const Quantity threads = [](Run run) { return run->threads; };
  const Label curve = [](Run run) {
    return joined({variant_of(run), problem_of(run), run->machine});
  };

  Table table{.name = name,
              .caption = fmt::format("The {} phase by OpenMP threads. Speedup and efficiency are "
                                     "over the same variant on the fewest threads.",
                                     phase),
              .columns = {{"Case"},
                          {"Threads", Format::count},
                          {"Time", Format::seconds},
                          {rate_unit(section.description()), Format::number},
                          {"Speedup", Format::ratio},
                          {"Efficiency", Format::share}}};
  Curves speedups{
      "Speedup over the fewest threads", {"threads", Scale::log2}, {"speedup", Scale::log2}};
  Curves efficiencies{"Efficiency", {"threads", Scale::log2}, {"efficiency (%)"}};
  Series ideal{"ideal", {}, Stroke::guide};
  for (const Runs& runs : section.runs().backend("openmp").by(curve)) {
    const Runs steps = runs.sorted(threads).fastest_by(place_of, phase);
    if (steps.size() < 2) continue;
    Run base = steps.first();
    speedups.series.push_back({curve(base)});
    efficiencies.series.push_back({curve(base)});
    for (Run run : steps) {
      table.rows.push_back({curve(run), threads(run), seconds(run, phase),
                            phase_of(run, phase).rate, speedup(run, base, phase),
                            efficiency(run, base, phase)});
      speedups.series.back().points.push_back({threads(run), speedup(run, base, phase)});
      efficiencies.series.back().points.push_back(
          {threads(run), 100 * efficiency(run, base, phase)});
    }
    if (ideal.points.empty() || threads(steps.last()) > ideal.points.back().x) {
      ideal.points = {{threads(base), 1},
                      {threads(steps.last()), threads(steps.last()) / threads(base)}};
    }
  }
  speedups.series.push_back(ideal);
  for (Point& point : ideal.points) point.y = 100;
  efficiencies.series.push_back(ideal);
  document.add(Figure{
      name, fmt::format("OpenMP scaling of the {} phase.", phase), {speedups, efficiencies}});
  document.add(std::move(table));
}

}  // namespace penta::report
