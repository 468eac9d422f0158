// The answers of logistic-diagram.

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "workloads/logistic/report.hpp"

namespace penta::logistic {

using namespace report;

namespace {

/// Well inside the range from 3/4 to 5/4, where the orbit of period two attracts.
constexpr double period_two_a = 1.1;

bool is_spread(Run run) { return setting_of(run, "sampling") == "spread"; }
bool is_single(Run run) { return setting_of(run, "starts") == "1"; }
bool is_original(Run run) { return !is_spread(run) && !is_single(run); }

/// Null if the plan kept no such diagram.
const KeptDiagram* find_diagram(const std::vector<KeptDiagram>& diagrams, bool second_iterate,
                                bool (*has_starts)(Run)) {
  const auto found = std::ranges::find_if(diagrams, [&](const KeptDiagram& diagram) {
    return diagram.is_second_iterate() == second_iterate && has_starts(diagram.run);
  });
  return found == diagrams.end() ? nullptr : &*found;
}

bool have_same_counts(Run first, Run second) {
  return first != nullptr && second != nullptr && !text_of(first, "checksum").empty() &&
         text_of(first, "checksum") == text_of(second, "checksum");
}

void answer_serial(Section& section, const KeptDiagram& diagram, Run serial) {
  Run run = diagram.run;
  section.heading("1. The serial code, and its diagram");
  section.say(
      "The map is x → a − x², for {} values of a from {} to {}. For each a, a random start is "
      "iterated THRESH = {} times (`--transient`), so that the transient dies out. If it leaves "
      "[−2, 2] meanwhile, it would escape to infinity, and another is drawn. Its next MAXITER = {} "
      "iterates (`--iterations`) are counted into xRES = {} equal bins over [−2, 2] (`--bins`). "
      "That is done for {} of each a.",
      {as_count(run->size), as_precise(diagram.a_min), as_precise(diagram.a_max),
       as_count(param_of(run, "transient")), as_count(param_of(run, "iterations")),
       as_count(param_of(run, "bins")), counted(param_of(run, "starts"), "start")});
  section.say(
      "The bins of each a are then normalised: they are divided by the fullest, so that their "
      "maximum is 1.");
  section.say("The serial code, `reference`, takes {} on one core.",
              {as_time(seconds(serial, "total"))});
  section.add(Figure{"logistic-diagram",
                     "The bifurcation diagram. Darker bins are visited more often. The fixed point "
                     "splits at a = 0.75 and again at 1.25; chaos sets in near 1.40, and a window "
                     "of period three opens at 1.75.",
                     {density_of(diagram)}});
}

Table times_table(const Runs& runs, Run serial) {
  return run_table(
      "logistic-times",
      "The times. The kernel's includes clearing and normalising the bins, and on a GPU the total "
      "adds the copy back to the host. The speedup is that of the total over the serial code's.",
      runs,
      {{"Variant", variant_name},
       {"Back end", place_of},
       {"Diagram", [](Run run) { return KeptDiagram{run}.title(); }},
       {"Block", block_of},
       {"Teams", Format::count, [](Run run) { return run->teams; }},
       {"Kernel", Format::seconds, seconds_in("kernel")},
       {"Total", Format::seconds, seconds_in("total")},
       {"Speedup", Format::ratio, [=](Run run) {
          const bool comparable =
              serial != nullptr && run != serial && run->problem == serial->problem;
          return comparable ? speedup(run, serial, "total") : Value();
        }}});
}

void answer_per_a(Section& section, const Runs& parallel, Run per_a, Run serial) {
  section.heading("2. A thread for each a, and its time");
  if (per_a == nullptr) return;
  if (!on_gpu(per_a)) {
    section.say(
        "No GPU was measured. On a CPU a team is one thread, which takes the team's whole share of "
        "the work.");
  }
  section.say(
      "`per-a` replaces the serial loop over a by a one-dimensional grid of {} teams of {} "
      "threads. Each thread follows all the orbits of one a, and owns that a's bins, so it needs "
      "no atomics. Its random starts come from a counter-based generator that runs inside the "
      "kernel, and a bin is found by one multiply-add, with no search. The bins are normalised on "
      "the device, and only they are copied back.",
      {as_count(per_a->teams), per_a->block});
  const bool agrees = have_same_counts(per_a, serial);
  if (agrees) section.say("Every bin has the same count as in the serial code.");
  section.show_transcript(per_a);
  std::vector<Run> rows(parallel.begin(), parallel.end());
  if (serial != nullptr) rows.insert(rows.begin(), serial);
  section.add(times_table(Runs(rows), serial));

  const Quote verdict =
      comparison(variant_name_and_place(per_a), speedup(per_a, serial, "total"), "the serial code");
  if (agrees) {
    section.answer(
        "With a thread for each a, every bin of the diagram has the same count as in the serial "
        "code.");
  }
  section.answer("The parallel code takes {}, and the serial code {}: {}.",
                 {as_time(seconds(per_a, "total")), as_time(seconds(serial, "total")), verdict});
  section.say("{}.", {verdict});
  section.say("`per-a` is {}.",
              {as_bound(bound_of(per_a, "kernel", section.roof(per_a, "kernel")))});
  section.say("Each iterate needs the one before, so only more threads can make it faster.");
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
      "√(4a − 3))/2. Those two points are two coexisting fixed points of the second iterate. So "
      "one orbit of the map visits both, while one orbit of the second iterate stays on one, and "
      "its start decides which. Many starts find both again. The same holds for every even period, "
      "and for an even number of chaotic bands that an orbit visits in turn.");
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

std::string verdict_on(const Difference& difference) {
  if (difference.differing.empty()) {
    return sentence(
        "they are not: both find the same attractors at every a, with weights that differ by at "
        "most {}",
        {as_share(difference.largest())});
  }
  return sentence(
      "they are: at {} of the values of a, from {} to {}, a single orbit finds only one of the "
      "coexisting attractors",
      {as_share(difference.share()), as_number(difference.differing.front()),
       as_number(difference.differing.back())});
}

void compare_second_iterates(Section& section, const std::vector<KeptDiagram>& diagrams,
                             const KeptDiagram& spread) {
  Figure figure{
      "logistic-diagrams",
      "The second iterate, x → a − (a − x²)², by the original code and with spread starts."};
  Curves distances{"", {"a"}, {"total variation distance"}};
  std::vector<Difference> differences;
  std::vector<std::string> verdicts;
  for (const auto& [has_starts, how] :
       {std::pair(&is_original, "Against the original code with its many random starts for each a"),
        std::pair(&is_single, "Against the original code with one start for each a")}) {
    const KeptDiagram* original = find_diagram(diagrams, true, has_starts);
    if (original == nullptr || !original->has_shape_of(spread)) continue;
    const Difference& difference = differences.emplace_back(difference_between(spread, *original));
    figure.panels.emplace_back(density_of(*original));
    distances.series.push_back(
        {"against " + original->title(), difference.distances, Stroke::line});
    verdicts.push_back(fmt::format("{}, {}.", how, verdict_on(difference)));
  }
  figure.panels.emplace_back(density_of(spread));
  section.heading(2, "Are the results different on the second iterate?");
  section.add(std::move(figure));
  if (differences.empty()) return;
  section.answer(
      "Extra credit: are the results of spread starts on the second iterate different? {}",
      {joined(verdicts, " ")});
  section.say("{}", {joined(verdicts, " ")});
  section.say(
      "Each attractor's weight is the share of the starts in its basin of attraction. Spread "
      "starts sample the basins evenly, while random ones add sampling noise.");
  explain_period_two(section, diagrams);
  section.add(differences_table(differences));
  section.add(Figure{"logistic-differences",
                     "How far the diagram of spread starts is from the original code's, at each a: "
                     "0 for equal histograms, and 0.5 where one of two equal branches is missing. "
                     "Where the map is chaotic, one short orbit also samples its bins unevenly.",
                     {distances}});
}

void answer_spread(Section& section, const Runs& parallel, const std::vector<KeptDiagram>& diagrams,
                   Run per_a) {
  const KeptDiagram* spread = find_diagram(diagrams, true, is_spread);
  if (spread == nullptr) return;
  section.heading("3. Extra credit: starts spread over [−2, 2]");
  Run run = parallel.like(spread->run, problem_of).variant("per-start").first();
  if (run != nullptr) {
    section.say(
        "`per-start` adds a second dimension to the grid, which is now {} x {} teams of {} "
        "threads, with a thread for each start of each a. A team bins its orbits together in "
        "scratch, with atomics, and then adds its counts to those of its a.",
        {as_count(run->size), as_count(run->teams / run->size), run->block});
  }
  section.say(
      "With `--sampling spread`, the starts are the midpoints of {} equal cells of [−2, 2]. An "
      "orbit that escapes is not binned: of the {} starts, {} stay bounded.",
      {as_count(param_of(spread->run, "starts")),
       as_count(param_of(spread->run, "starts") * spread->run->size),
       as_count(result_of(spread->run, "orbits"))});
  Run same_work = parallel.like(per_a, problem_of).variant("per-start").first();
  section.say("On the work of section 2, by kernel time, {}.{}",
              {comparison(code("per-start"), speedup(same_work, per_a, "kernel"), code("per-a")),
               have_same_counts(same_work, per_a) ? " Both give the same counts." : ""});
  section.show_transcript(run);
  compare_second_iterates(section, diagrams, *spread);
}

}  // namespace

void answer_diagram(Section& section) {
  const std::vector<KeptDiagram> diagrams = read_diagrams(section);
  const Runs kept = section.runs().where([](Run run) { return !run->output.empty(); });
  const Runs runs = kept.empty() ? section.runs() : kept;
  const Runs parallel = runs.where([](Run run) { return run->variant.role != Role::reference; })
                            .main_place()
                            .sorted(rank_value);
  Run per_a = parallel.variant("per-a").first();
  Run serial = runs.variant("reference").like(per_a, problem_of).first();
  const KeptDiagram* original = find_diagram(diagrams, false, is_original);
  if (original == nullptr) original = find_diagram(diagrams, false, is_single);
  if (original != nullptr) answer_serial(section, *original, serial);
  answer_per_a(section, parallel, per_a, serial);
  answer_spread(section, parallel, diagrams, per_a);
}

}  // namespace penta::logistic
