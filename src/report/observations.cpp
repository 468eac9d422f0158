// Sentences about a workload, which draw a conclusion only where the effect exceeds the noise.

#include <fmt/format.h>

#include <algorithm>
#include <iterator>

#include "report/chapters.hpp"
#include "report/selection.hpp"

namespace penta::report {
namespace {

using Sentences = std::vector<std::string>;

/// "A is the fastest", or "A and B tie for the fastest".
std::string name_leaders(const Runs& leaders, const Label& name) {
  return listed(leaders, name) +
         (leaders.count(name) > 1 ? " tie for first place" : " is the fastest");
}

void observe_fastest(Sentences& sentences, const WorkloadRuns& workload) {
  const std::string phase = workload.ladder_phase();
  const Runs runs = featured_problem(workload);
  const Runs leaders = runs.leaders(phase).sorted(seconds_in(phase));
  if (leaders.empty() || runs.count(variant_and_place) < 2) return;
  Run best = leaders.first();
  std::string text = sentence("For {}, {} in {}, with {}.",
                              {problem_of(best), name_leaders(leaders, variant_name_and_place),
                               describe_phase(phase), as_time(seconds(best, phase))});
  if (leaders.variant("reference").empty()) {
    text += sentence(" That is {} the speed of `reference`.",
                     {as_ratio(speedup(best, runs.variant("reference").fastest(phase), phase))});
  }
  const Runs overall = runs.leaders("total").sorted(seconds_in("total"));
  if (!overall.empty() && overall.like(best, variant_and_place).empty()) {
    text += sentence(" By total time, {}, with {}.", {name_leaders(overall, variant_name_and_place),
                                                      as_time(seconds(overall.first(), "total"))});
  }
  sentences.push_back(text);
}

void observe_blocks(Sentences& sentences, const WorkloadRuns& workload) {
  const std::string& phase = workload.main_phase();
  for (const Runs& variant : workload.runs().main_place().by(variant_of)) {
    const Runs blocks = variant.most_varied(problem_of, block_of).fastest_by(block_of, phase);
    const Runs leaders = blocks.leaders(phase);
    if (blocks.size() < 2 || leaders.empty()) continue;
    Run best = leaders.fastest(phase);
    const std::string subject = variant_name_and_place(best) + " at " + problem_of(best);
    Run worst = blocks.where([&](Run run) { return leaders.like(run, block_of).empty(); })
                    .most(seconds_in(phase));
    sentences.push_back(
        worst == nullptr
            ? fmt::format("For {}, all {} blocks tie.", subject, blocks.size())
            : sentence("For {}, block{} {}, at {} the speed of block {}.",
                       {subject, leaders.size() > 1 ? "s" : "", name_leaders(leaders, block_of),
                        as_ratio(speedup(best, worst, phase)), worst->block}));
  }
}

void observe_crossover(Sentences& sentences, const WorkloadRuns& workload,
                       const std::string& phase) {
  const auto best_on_cpu = [&](Run run) {
    return workload.same_problem(run)
        .where([](Run other) { return !on_gpu(other); })
        .most([&](Run other) { return 1 / seconds(other, phase); });
  };
  const auto lead = [&](Run run) { return speedup(run, best_on_cpu(run), phase); };
  const Runs gpu = workload.top_rung()
                       .default_tuning()
                       .backend("cuda")
                       .fastest_by(both(problem_of, place_of), phase)
                       .where([&](Run run) { return lead(run).known(); })
                       .most_varied(both(settings_of, place_of), size_of)
                       .fastest_by(size_of, phase);
  if (gpu.empty()) return;
  const Runs behind = gpu.where([&](Run run) { return !exceeds(lead(run), 1); });
  Run last = gpu.last();
  std::string verdict = fmt::format("is ahead of every CPU run from {} on", size_of(gpu.first()));
  if (behind.last() == last) {
    verdict = "does not overtake the fastest CPU run";
  } else if (!behind.empty()) {
    verdict = fmt::format("overtakes the fastest CPU run between {} and {}", size_of(behind.last()),
                          size_of(*std::next(std::ranges::find(gpu, behind.last()))));
  }
  sentences.push_back(sentence(
      "{}, {} {}. At {}, {}.",
      {phase == "total" ? "By total time, transfers included" : "In " + describe_phase(phase),
       variant_name_and_place(last), verdict, problem_of(last),
       comparison("it", lead(last), variant_name_and_place(best_on_cpu(last)))}));
}

void observe_bounds(Sentences& sentences, const WorkloadRuns& workload) {
  const std::string& phase = workload.main_phase();
  for (const Runs& place :
       workload.top_rung().without_scaling_steps().default_tuning().by(place_of)) {
    const Runs sizes = place.most_varied(settings_of, size_of);
    Run run = sizes.largest().fastest(phase);
    if (run == nullptr) continue;
    const Bound bound =
        bound_of(run, phase, workload.roof(run, phase), launch_overhead(sizes, phase));
    sentences.push_back(sentence("At {}, {} is {}.",
                                 {problem_of(run), variant_name_and_place(run), as_bound(bound)}));
  }
}

}  // namespace

std::vector<std::string> observations_of(const WorkloadRuns& workload) {
  Sentences sentences;
  observe_fastest(sentences, workload);
  observe_blocks(sentences, workload);
  if (workload.main_phase() != "total")
    observe_crossover(sentences, workload, workload.ladder_phase());
  observe_crossover(sentences, workload, "total");
  observe_bounds(sentences, workload);
  return sentences;
}

}  // namespace penta::report
