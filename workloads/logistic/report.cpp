// The diagrams that the plan kept, and where they differ.

#include "workloads/logistic/report.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <numeric>
#include <utility>

#include <penta/error.hpp>

#include "io/npy.hpp"

namespace penta::logistic {

using namespace report;

namespace {

using Histogram = std::vector<double>;

/// Two histograms differ where more than this share of the iterates would have to move. Losing one
/// of two branches moves half, and the sampling noise of a single chaotic orbit about a quarter.
constexpr double notable_distance = 0.4;
constexpr std::size_t most_diagrams = 6;

KeptDiagram read_diagram(Run run) {
  const auto option = [&](const char* name, const char* default_value) {
    return std::strtod(setting_of(run, name, default_value).c_str(), nullptr);
  };
  KeptDiagram diagram{run, option("a-min", "0"), option("a-max", "2")};
  io::NpyReader reader(run->output.string());
  const std::int64_t bins = reader.header().shape.empty() ? 1 : reader.header().shape.back();
  const std::int64_t count = reader.header().size();
  const HostArray<double> values = reader.read<double>();
  for (std::int64_t first = 0; first < count; first += bins) {
    diagram.columns.emplace_back(values.data() + first, values.data() + first + bins);
  }
  return diagram;
}

std::string starts_of(Run run) {
  const std::string starts = setting_of(run, "starts");
  const std::string kind = setting_of(run, "sampling") == "spread" ? "spread" : "random";
  return starts == "1" ? "one " + kind + " start" : joined({starts, kind, "starts"}, " ");
}

/// The size and the settings that a diagram's title leaves out.
std::string resolution_of(Run run) {
  Settings rest = run->settings;
  for (const char* name : {"map", "sampling", "starts"}) rest.erase(name);
  return joined({size_of(run), format_settings(rest)});
}

/// The total variation distance: 0 for equal shapes, 1 for histograms with no bin in common.
double distance_between(const Histogram& first, const Histogram& second) {
  const double first_sum = std::accumulate(first.begin(), first.end(), 0.0);
  const double second_sum = std::accumulate(second.begin(), second.end(), 0.0);
  if (first_sum == 0 || second_sum == 0) return first_sum == second_sum ? 0 : 1;
  double distance = 0;
  for (std::size_t bin = 0; bin < first.size(); ++bin) {
    distance += std::abs(first[bin] / first_sum - second[bin] / second_sum) / 2;
  }
  return distance;
}

Figure diagrams_figure(const std::vector<KeptDiagram>& diagrams) {
  if (diagrams.empty()) return {};
  Figure figure{
      "logistic-diagrams",
      fmt::format("Bifurcation diagrams for {}. For each a, darker bins are visited more often.",
                  resolution_of(diagrams.front().run))};
  for (const KeptDiagram& diagram : diagrams) figure.panels.emplace_back(density_of(diagram));
  return figure;
}

/// Each second iterate against the map with the same starts, and any other against the first.
std::vector<Difference> differences_among(const std::vector<KeptDiagram>& diagrams) {
  std::vector<Difference> differences;
  for (const KeptDiagram& diagram : diagrams) {
    const KeptDiagram& its_map =
        *std::ranges::find(diagrams, starts_of(diagram.run),
                           [](const KeptDiagram& each) { return starts_of(each.run); });
    const KeptDiagram& base = &its_map == &diagram ? diagrams.front() : its_map;
    if (&base != &diagram && diagram.has_shape_of(base))
      differences.push_back(difference_between(diagram, base));
  }
  return differences;
}

}  // namespace

double KeptDiagram::a_at(std::size_t index) const {
  return a_min + (a_max - a_min) * static_cast<double>(index) /
                     std::max(1.0, static_cast<double>(columns.size()) - 1);
}

bool KeptDiagram::is_second_iterate() const { return setting_of(run, "map") == "second-iterate"; }

bool KeptDiagram::has_shape_of(const KeptDiagram& other) const {
  return columns.size() == other.columns.size() && columns[0].size() == other.columns[0].size();
}

std::string KeptDiagram::title() const {
  return fmt::format("{}, {}", is_second_iterate() ? "second iterate" : "map", starts_of(run));
}

double Difference::largest() const {
  return std::ranges::max(distances, {}, [](const Point& point) { return point.y.number; })
      .y.number;
}

double Difference::share() const {
  return static_cast<double>(differing.size()) / static_cast<double>(distances.size());
}

std::vector<KeptDiagram> read_diagrams(Section& section) {
  // Every back end gives the same counts, so any run of a problem will do.
  const Runs runs =
      section.runs()
          .where([](Run run) { return run->output.extension() == ".npy"; })
          .most_varied(resolution_of, problem_of)
          .fastest_by(problem_of, "kernel")
          .sorted([](Run run) {
            return setting_of(run, "starts") == "1" ? 2 : run->settings.count("sampling");
          })
          .sorted([](Run run) { return run->settings.count("map"); });
  std::vector<KeptDiagram> diagrams;
  for (Run run : runs) {
    if (diagrams.size() == most_diagrams) break;
    try {
      KeptDiagram diagram = read_diagram(run);
      if (!diagram.columns.empty()) diagrams.push_back(std::move(diagram));
    } catch (const InputError& error) {
      section.say("The diagram for {} is left out: {}.", {problem_of(run), error.what()});
    }
  }
  return diagrams;
}

Density density_of(const KeptDiagram& diagram) {
  const double half_step =
      diagram.a_max > diagram.a_min ? (diagram.a_at(1) - diagram.a_min) / 2 : 0.5;
  return {
      diagram.title(), "a", "x", {diagram.a_min - half_step, diagram.a_max + half_step}, {-2, 2},
      diagram.columns};
}

Difference difference_between(const KeptDiagram& diagram, const KeptDiagram& base) {
  Difference difference{&diagram, &base};
  for (std::size_t index = 0; index < base.columns.size(); ++index) {
    const double distance = distance_between(diagram.columns[index], base.columns[index]);
    difference.distances.push_back({base.a_at(index), distance});
    if (distance > notable_distance) difference.differing.push_back(base.a_at(index));
  }
  return difference;
}

Table differences_table(const std::vector<Difference>& differences) {
  Table table{
      .name = "logistic-differences",
      .caption = fmt::format(
          "Where the diagrams differ. The total variation distance at one a is the share of the "
          "iterates that would have to change bin to turn one histogram into the other. An a "
          "differs if that is over {}.",
          notable_distance),
      .columns = {{"Diagram"},
                  {"Against"},
                  {"Mean distance", Format::number},
                  {"Largest", Format::number},
                  {"Values of a that differ", Format::share},
                  {"From a", Format::number},
                  {"To a", Format::number}}};
  for (const Difference& difference : differences) {
    Value sum = 0;
    for (const Point& point : difference.distances) sum = sum + point.y;
    const std::vector<double>& differing = difference.differing;
    table.rows.push_back({difference.diagram->title(), difference.base->title(),
                          sum / static_cast<double>(difference.distances.size()),
                          difference.largest(), difference.share(),
                          differing.empty() ? unknown : differing.front(),
                          differing.empty() ? unknown : differing.back()});
  }
  return table;
}

void write_section(Section& section) {
  section.traits.title = [](Run, const std::string&) { return "Logistic map"; };
  section.traits.baselines = {"reference", "per-a"};
  section.traits.exercises = {
      {"logistic-diagram", "The bifurcation diagram of the logistic map",
       "The map f(x) = a − x², and its second iterate f(f(x)), are iterated for a from 0 to 2. "
       "After a transient, a histogram for each a counts where the orbits go.",
       answer_diagram}};
  section.heading("Diagrams");
  const std::vector<KeptDiagram> diagrams = read_diagrams(section);
  section.add(diagrams_figure(diagrams));
  section.add(differences_table(differences_among(diagrams)));
}

}  // namespace penta::logistic
