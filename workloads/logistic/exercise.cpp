// The answers of logistic-diagram.

#include <fmt/format.h>

#include <cmath>
#include <cstdlib>
#include <numeric>
#include <utility>

#include "workloads/logistic/report.hpp"

namespace penta::logistic {

using namespace report;

namespace {

/// Well inside the range from 3/4 to 5/4, where the orbit of period two attracts.
constexpr double period_two_a = 1.1;

void answer_times(Section& section, const Runs& runs) {
  if (runs.empty()) return;
  const auto diagram_of = [](Run run) { return KeptDiagram{run}.title(); };
  const Runs rows =
      runs.sorted([](Run run) { return run->settings.count("map"); }).sorted([](Run run) {
        return setting_of(run, "starts") == "1" ? 0 : 1;
      });
  section.heading("The times");
  if (!on_gpu(runs.first()))
    section.say(
        "No GPU was measured. On a CPU a team is one thread, which takes the team's whole share of "
        "the work.");
  section.add(run_table(
      "logistic-times",
      fmt::format("Times on {}.{}", place_of(runs.first()),
                  on_gpu(runs.first()) ? " The total includes copying the diagram back." : ""),
      rows,
      {{"Diagram", diagram_of},
       {"Variant", variant_of},
       {"Block", block_of},
       {"Teams", Format::count, [](Run run) { return run->teams; }},
       {"kernel", Format::seconds, seconds_in("kernel")},
       {"total", Format::seconds, seconds_in("total")},
       {"Million iterates a second", Format::number, rate_in("kernel")}}));
  section.add(variants_table("logistic-variants", runs));

  const Runs pair = rows.most_varied(problem_of, variant_of);
  Run per_a = pair.variant("per-a").fastest("kernel");
  Run per_start = pair.variant("per-start").fastest("kernel");
  section.examples = {rows.first(), per_start};
  if (per_a == nullptr || per_start == nullptr) return;
  section.say("On the same work ({}), per-start has {} the speed of per-a.",
              {diagram_of(per_a), as_ratio(speedup(per_start, per_a, "kernel"))});
  if (on_gpu(per_a)) say_bound(section, "per-a", per_a, "kernel", section.roof(per_a, "kernel"));
  if (!leaves_processors_idle(per_a)) {
    section.say(
        "Both have a team for every processor here, so more teams bring no more parallelism.");
  } else if (on_gpu(per_a)) {
    section.say(
        "Each iterate needs the one before, so a thread cannot hurry, and only more threads help: "
        "per-start launches {}, and per-a {}.",
        {as_count(per_start->teams * per_start->block_threads),
         as_count(per_a->teams * per_a->block_threads)});
  }
  if (const std::string checksum = text_of(per_a, "checksum");
      !checksum.empty() && checksum == text_of(per_start, "checksum")) {
    section.say("The two give the same counts in every bin (checksum {}).", {checksum});
  }
}

/// The middles of the bins that are visited, each with its share of the iterates.
std::string visited_bins(const std::vector<double>& histogram) {
  constexpr std::size_t most_listed = 4;
  const double sum = std::accumulate(histogram.begin(), histogram.end(), 0.0);
  std::vector<std::string> bins;
  for (std::size_t bin = 0; bin < histogram.size(); ++bin) {
    if (histogram[bin] == 0) continue;
    const double x =
        -2 + 4 * (static_cast<double>(bin) + 0.5) / static_cast<double>(histogram.size());
    bins.push_back(fmt::format("{:.2f} ({:.0f}%)", x, 100 * histogram[bin] / sum));
  }
  return bins.size() > most_listed ? counted(static_cast<double>(bins.size()), "bin")
                                   : joined(bins, " and ");
}

void explain_period_two(Section& section, const std::vector<KeptDiagram>& diagrams) {
  const KeptDiagram& first = diagrams.front();
  if (!(first.a_min < period_two_a && period_two_a < first.a_max)) return;
  const auto index = static_cast<std::size_t>(
      std::lround((period_two_a - first.a_min) / (first.a_max - first.a_min) *
                  static_cast<double>(first.columns.size() - 1)));
  const double a = first.a_at(index);
  if (a <= 0.75 || a >= 1.25) return;
  const double root = std::sqrt(4 * a - 3);
  section.end_paragraph();
  section.say(
      "From a = 3/4 to 5/4 the map has a stable orbit of period two, which alternates between (1 ± "
      "√(4a − 3))/2. "
      "Those two points are fixed points of the second iterate. So one orbit of the map visits "
      "both, while one orbit "
      "of the second iterate stays on one, and its start decides which. Many starts find both "
      "again. "
      "The same holds for every even period, and for an even number of chaotic bands that an orbit "
      "visits in turn.");
  Table table{"logistic-period-two",
              fmt::format("The bins that are visited at a = {:.3f}, where the orbit of period two "
                          "is {:.2f} and {:.2f}.",
                          a, (1 - root) / 2, (1 + root) / 2),
              {{"Diagram"}, {"x, with its share of the iterates"}}};
  for (const KeptDiagram& diagram : diagrams) {
    if (index < diagram.columns.size())
      table.rows.push_back({diagram.title(), visited_bins(diagram.columns[index])});
  }
  section.add(std::move(table));
}

void answer_differences(Section& section, const std::vector<KeptDiagram>& diagrams) {
  const std::vector<Difference> differences = differences_among(diagrams);
  if (differences.empty()) return;
  section.heading("Whether the results differ, and why");
  for (const Difference& difference : differences) {
    const std::string pair =
        fmt::format("\"{}\" and \"{}\"", difference.base->title(), difference.diagram->title());
    if (difference.differing.empty()) {
      section.say("The diagrams {} show the same attractor: their distance never passes {}.",
                  {pair, as_number(difference.largest())});
    } else {
      section.say("The diagrams {} differ at {} of the values of a, from {} to {}.",
                  {pair, as_share(difference.share()), as_number(difference.differing.front()),
                   as_number(difference.differing.back())});
    }
  }
  section.say(
      "Smaller distances have two causes. A finite number of iterates samples a chaotic orbit "
      "unevenly. And the sets of starts that lead the second iterate to each branch differ in "
      "size, so the branches get unequal shares.");
  section.add(differences_table(differences));
  section.add(differences_figure(differences));
  explain_period_two(section, diagrams);
}

}  // namespace

void answer_diagram(Section& section) {
  section.heading("The diagrams");
  const std::vector<KeptDiagram> diagrams = read_diagrams(section);
  for (const KeptDiagram& diagram : diagrams) {
    if (diagram.is_second_iterate() || setting_of(diagram.run, "sampling") != "spread") continue;
    const double starts =
        std::strtod(setting_of(diagram.run, "starts", "nan").c_str(), nullptr) * diagram.run->size;
    section.say(
        "A random start whose orbit escapes from [−2, 2] to infinity is drawn again, and a spread "
        "one is dropped. Of the {} spread starts, {} stay bounded.",
        {as_count(starts), as_count(result_of(diagram.run, "orbits"))});
  }
  section.add(diagrams_figure(diagrams));
  const Runs kept = section.runs().where([](Run run) { return !run->output.empty(); });
  answer_times(section, (kept.empty() ? section.runs() : kept).main_place());
  answer_differences(section, diagrams);
}

}  // namespace penta::logistic
