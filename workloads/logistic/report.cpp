// The diagrams that the plan kept, and where they differ.

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <map>
#include <numeric>

#include <penta/error.hpp>

#include "harness/section.hpp"
#include "io/npy.hpp"

namespace penta::logistic {
namespace {

using namespace report;

using Histogram = std::vector<double>;

/// Two histograms differ where more than this share of the iterates would have to move.
constexpr double notable_distance = 0.25;

struct KeptDiagram {
  Run run = nullptr;
  double a_min = 0;
  double a_max = 0;
  std::vector<Histogram> columns;  ///< one for each a

  [[nodiscard]] double a_at(std::size_t index) const {
    return a_min + (a_max - a_min) * static_cast<double>(index) /
                       std::max(1.0, static_cast<double>(columns.size()) - 1);
  }
};

KeptDiagram read_diagram(Run run) {
  const auto option = [&](const char* name, const char* fallback) {
    return std::strtod(setting_of(run, name, fallback).c_str(), nullptr);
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

std::string map_of(Run run) { return setting_of(run, "map", "logistic"); }

std::string starts_of(Run run) {
  const std::string starts = setting_of(run, "starts");
  std::string sampling = setting_of(run, "sampling", "retry");
  if (starts.empty()) return sampling;
  return fmt::format("{}, {}", sampling, starts == "1" ? "a single start" : starts + " starts");
}

/// The settings that the two labels above leave out.
std::string grid_of(Run run) {
  Measurement rest = *run;
  for (const char* name : {"map", "sampling", "starts"}) rest.settings.erase(name);
  return problem_of(&rest);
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

std::string diagram_title(const KeptDiagram& diagram) {
  return fmt::format("{}: {}", map_of(diagram.run), starts_of(diagram.run));
}

struct Differences {
  Table table{
      .name = "logistic-differences",
      .caption = fmt::format(
          "Where the diagrams differ. The distance at one a is the share of the iterates that "
          "would have to change bin to turn one histogram into the other. An a differs if that is "
          "over {}.",
          notable_distance),
      .columns = {{"Diagram"},
                  {"Against"},
                  {"Mean distance", Format::number},
                  {"Largest", Format::number},
                  {"Values of a that differ", Format::share},
                  {"From a", Format::number},
                  {"To a", Format::number}}};
  std::map<std::string, Curves> panels;

  void add(const KeptDiagram& diagram, const KeptDiagram& base) {
    if (diagram.columns.size() != base.columns.size() ||
        diagram.columns[0].size() != base.columns[0].size())
      return;
    Series series{diagram_title(diagram), {}, Stroke::line};
    std::vector<double> notable;
    double sum = 0;
    double largest = 0;
    for (std::size_t index = 0; index < base.columns.size(); ++index) {
      const double distance = distance_between(diagram.columns[index], base.columns[index]);
      series.points.push_back({base.a_at(index), distance});
      sum += distance;
      largest = std::max(largest, distance);
      if (distance > notable_distance) notable.push_back(base.a_at(index));
    }
    const auto steps = static_cast<double>(base.columns.size());
    table.rows.push_back({series.name, diagram_title(base), sum / steps, largest,
                          static_cast<double>(notable.size()) / steps,
                          notable.empty() ? unknown : notable.front(),
                          notable.empty() ? unknown : notable.back()});
    const std::string title = "Against " + diagram_title(base);
    panels
        .try_emplace(
            title,
            Curves{.title = title, .x = {"a"}, .y = {"distance"}, .top = {"no bin in common", 1}})
        .first->second.series.push_back(std::move(series));
  }
};

/// Each map's first diagram is held against the first of all, and the others against their map's.
void add_differences(Section& section, const std::vector<KeptDiagram>& diagrams) {
  Differences differences;
  for (const KeptDiagram& diagram : diagrams) {
    const KeptDiagram& first_of_map = *std::ranges::find(
        diagrams, map_of(diagram.run), [](const KeptDiagram& each) { return map_of(each.run); });
    const KeptDiagram& base = &first_of_map == &diagram ? diagrams.front() : first_of_map;
    if (&base != &diagram) differences.add(diagram, base);
  }
  const auto& rows = differences.table.rows;
  if (rows.empty()) return;
  constexpr std::size_t share_column = 4;
  const auto& most =
      *std::ranges::max_element(rows, {}, [](const auto& row) { return row[share_column]; });
  if (const double share = std::get<double>(most[share_column]); share > 0) {
    section.observe(fmt::format(
        "The diagrams furthest apart are \"{}\" and \"{}\": they differ at {} of the values of a.",
        std::get<std::string>(most[0]), std::get<std::string>(most[1]),
        format_as(Format::share, share)));
  }
  Figure figure{"logistic-differences", "The distance between the diagrams at each a."};
  for (const auto& [title, curves] : differences.panels) figure.panels.emplace_back(curves);
  section.add(std::move(figure));
  section.add(std::move(differences.table));
}

void add_diagrams(Section& section, const Runs& runs) {
  std::vector<KeptDiagram> diagrams;
  // Every back end gives the same counts, so any run of a problem will do.
  const Runs plainest_first =
      runs.fastest_by(problem_of, "kernel")
          .sorted([](Run run) { return map_of(run) != "logistic"; })
          .sorted([](Run run) {
            return 2 * run->settings.count("starts") + run->settings.count("sampling");
          });
  for (Run run : plainest_first) {
    try {
      diagrams.push_back(read_diagram(run));
    } catch (const InputError& error) {
      section.add(Paragraph{
          fmt::format("The diagram for {} is left out: {}", problem_of(run), error.what())});
    }
  }
  Figure figure{
      "logistic-diagrams",
      fmt::format("Bifurcation diagrams for {}. Darker bins are visited more often, among "
                  "those of their own a.",
                  grid_of(runs.first()))};
  for (const KeptDiagram& diagram : diagrams) {
    const double half_step =
        diagram.a_max > diagram.a_min ? (diagram.a_at(1) - diagram.a_min) / 2 : 0.5;
    figure.panels.emplace_back(Density{diagram_title(diagram),
                                       "a",
                                       "x",
                                       {diagram.a_min - half_step, -2},
                                       {diagram.a_max + half_step, 2},
                                       diagram.columns});
  }
  section.add(std::move(figure));
  add_differences(section, diagrams);
}

}  // namespace

void write_section(Section& section) {
  section.traits = {.title = [](Run, const std::string&) { return "Logistic map"; },
                    .rivals = {"reference", "per-a"}};
  section.heading("Diagrams");
  const Runs kept = section.runs().where([](Run run) { return run->output.extension() == ".npy"; });
  for (const Runs& runs : kept.by(grid_of)) add_diagrams(section, runs);
}

}  // namespace penta::logistic
