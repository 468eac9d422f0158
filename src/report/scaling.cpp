// How a workload's speed changes with its size, and with the number of threads.

#include <fmt/format.h>

#include "harness/outcome.hpp"
#include "report/chapters.hpp"

namespace penta::report {
namespace {

/// A curve that stays under this share of the highest would be lost on a linear axis.
constexpr double lost_on_linear_axis = 0.01;

/// A plan may vary its options in thousands of ways. The plainest few get curves.
constexpr std::size_t most_settings = 4;
constexpr std::size_t most_curves = 10;

Curves rate_curves(const WorkloadRuns& workload, const Runs& place, const std::string& phase) {
  Curves curves{place_of(place.first()),
                {workload.description().size_option, Scale::log2},
                {rate_unit(workload.description())},
                curves_of(place.sorted(rank_value), variant_of, phase, size_value, rate_in(phase))};
  Run best = place.largest().fastest(phase);
  curves.top = edge_of(workload.roof(best, phase), best, phase);
  const auto best_rate = [&](const Runs& runs) { return rate(runs.most(rate_in(phase)), phase); };
  const Value top = best_rate(place);
  for (const Runs& variant : place.by(variant_of)) {
    if (best_rate(variant) < lost_on_linear_axis * top) curves.y.scale = Scale::log10;
  }
  return curves;
}

void add_rates(Document& document, const WorkloadRuns& workload, const Runs& runs,
               const std::string& phase) {
  const Description& description = workload.description();
  const std::string name =
      joined({description.name, phase, "rate", settings_of(runs.first())}, "-");
  const std::string drawn = phase == workload.main_phase() ? workload.ladder_phase() : phase;

  Figure figure{name,
                fmt::format("Rate of {}, against {}.",
                            joined({describe_phase(drawn), settings_of(runs.first())}, ", with "),
                            description.size_option)};
  for (const Runs& place : runs.sorted(backend_order).by(place_of)) {
    figure.panels.emplace_back(rate_curves(workload, place, drawn));
  }
  document.add(std::move(figure));
  Table table = pivot_table(name, "", runs.sorted(rank_value).sorted(backend_order),
                            {"Variant", variant_and_place, size_value, "", phase, rate_in(phase)});
  table.csv_only = true;
  document.add(std::move(table));
}

/// A kernel that was forced at one size only makes no curve. The ratio table has it.
Runs without_lone_forced(const Runs& runs) {
  std::vector<Run> kept;
  for (const Runs& curve : runs.by(variant_and_place)) {
    if (curve.first()->tuning.empty() || curve.count(size_of) > 1) {
      kept.insert(kept.end(), curve.begin(), curve.end());
    }
  }
  return Runs(kept);
}

}  // namespace

void write_sizes(Document& document, const WorkloadRuns& workload) {
  const Runs sized = workload.comparable().without_scaling_steps().sorted(size_value);
  std::size_t shown = 0;
  for (const Runs& alike :
       sized.sorted([](Run run) { return run->settings.size(); }).by(settings_of)) {
    const Runs runs = without_lone_forced(alike);
    if (runs.count(size_of) < 2) continue;
    if (++shown > most_settings) break;
    for (const std::string& phase : workload.kernel_phases())
      add_rates(document, workload, runs, phase);
  }
}

void write_scaling(Document& document, const WorkloadRuns& workload) {
  const std::string& phase = workload.main_phase();
  const std::string name = workload.name() + "-threads";
  const auto threads = [](Run run) -> double { return run->threads; };
  const Label curve = [](Run run) {
    return joined({variant_of(run), problem_of(run), run->machine});
  };

  Table table{
      .name = name,
      .caption = fmt::format("The {} phase by OpenMP threads. The speedup is over the same variant "
                             "on the fewest threads, and the efficiency needs a run on one.",
                             phase),
      .columns = {{"Case"},
                  {"Threads", Format::count},
                  {"Time", Format::seconds},
                  {rate_unit(workload.description()), Format::number},
                  {"Speedup", Format::ratio},
                  {"Efficiency", Format::share}}};
  Curves speedups{
      "Speedup over the fewest threads", {"threads", Scale::log2}, {"speedup", Scale::log2}};
  Curves efficiencies{"Efficiency", {"threads", Scale::log2}, {"efficiency (%)"}};
  Series ideal{"ideal", {}, Stroke::guide};
  for (const Runs& runs : workload.runs().backend("openmp").by(curve)) {
    const Runs steps = runs.sorted(threads).fastest_by(place_of, phase);
    if (steps.size() < 2) continue;
    Run base = steps.first();
    Series gain{curve(base), {}};
    Series per_thread = gain;
    for (Run run : steps) {
      table.rows.push_back({curve(run), threads(run), seconds(run, phase), rate(run, phase),
                            speedup(run, base, phase), efficiency(run, base, phase)});
      gain.points.push_back({threads(run), speedup(run, base, phase)});
      per_thread.points.push_back({threads(run), 100 * efficiency(run, base, phase)});
    }
    if (speedups.series.size() == most_curves) continue;
    speedups.series.push_back(std::move(gain));
    efficiencies.series.push_back(std::move(per_thread));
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
