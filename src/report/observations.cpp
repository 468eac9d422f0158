// Sentences about a workload, each computed from runs that no flag puts in doubt.

#include <fmt/format.h>

#include <algorithm>
#include <iterator>

#include "report/chapters.hpp"
#include "report/selection.hpp"

namespace penta::report {
namespace {

using Sentences = std::vector<std::string>;

/// A ranking would mislead if a flagged run might have changed it.
bool all_trusted(const Runs& runs) { return runs.trusted().size() == runs.size(); }

void observe_fastest(Sentences& sentences, const WorkloadRuns& workload) {
  const std::string phase = workload.ladder_phase();
  const Runs runs = featured_problem(workload);
  Run best = runs.most([&](Run run) { return 1 / seconds(run, phase); });
  if (best == nullptr || runs.count(variant_and_place) < 2) return;
  std::string text = sentence("For {}, {} is the fastest in {}, with {}.",
                              {problem_of(best), variant_and_place(best), describe_phase(phase),
                               as_time(seconds(best, phase))});
  if (text.empty()) return;
  Run reference = runs.variant("reference").fastest(phase);
  if (reference != best) {
    text += sentence(" That is {} the speed of reference.",
                     {as_ratio(speedup(best, reference, phase))});
  }
  Run overall = runs.most([](Run run) { return 1 / seconds(run, "total"); });
  if (overall != nullptr && variant_and_place(overall) != variant_and_place(best)) {
    text += sentence(" By total time, {} comes first, with {}.",
                     {variant_and_place(overall), as_time(seconds(overall, "total"))});
  }
  sentences.push_back(text);
}

void observe_blocks(Sentences& sentences, const WorkloadRuns& workload) {
  const std::string& phase = workload.main_phase();
  for (const Runs& variant : workload.runs().main_place().by(variant_of)) {
    const Runs blocks = variant.most_varied(problem_of, block_of)
                            .fastest_by(block_of, phase)
                            .sorted(seconds_in(phase));
    if (blocks.size() < 2 || !all_trusted(blocks)) continue;
    Run best = blocks.first();
    Run worst = blocks.last();
    const std::string subject = fmt::format("{} at {}", variant_and_place(best), problem_of(best));
    sentences.push_back(
        differ_beyond_noise(best, worst, phase)
            ? sentence("For {}, the best block is {}: {} the speed of the worst, {}.",
                       {subject, best->block, as_ratio(speedup(best, worst, phase)), worst->block})
            : fmt::format("For {}, the {} blocks tried differ by no more than their noise.",
                          subject, blocks.size()));
  }
}

void observe_crossover(Sentences& sentences, const WorkloadRuns& workload,
                       const std::string& phase) {
  const auto rival = [&](Run run) {
    return workload.same_problem(run)
        .where([](Run other) { return !on_gpu(other); })
        .most([&](Run other) { return 1 / seconds(other, phase); });
  };
  const auto lead = [&](Run run) { return speedup(run, rival(run), phase); };
  const Runs gpu = workload.top_rung()
                       .default_tuning()
                       .backend("cuda")
                       .fastest_by(both(problem_of, place_of), phase)
                       .where([&](Run run) { return lead(run).trusted(); })
                       .most_varied(both(settings_of, place_of), size_of)
                       .fastest_by(size_of, phase);
  if (gpu.empty()) return;
  const Runs behind = gpu.where([&](Run run) { return lead(run) <= 1; });
  Run last = gpu.last();
  std::string verdict = fmt::format("is ahead of every CPU run from {} on", size_of(gpu.first()));
  if (behind.last() == last) {
    verdict = "is still behind the fastest CPU run";
  } else if (!behind.empty()) {
    verdict = fmt::format("overtakes the fastest CPU run between {} and {}", size_of(behind.last()),
                          size_of(*std::next(std::ranges::find(gpu, behind.last()))));
  }
  sentences.push_back(sentence(
      "{}, {} {}. At {} it has {} the speed of {}.",
      {phase == "total" ? "By total time, transfers included" : "In " + describe_phase(phase),
       variant_and_place(last), verdict, problem_of(last), as_ratio(lead(last)),
       variant_and_place(rival(last))}));
}

void observe_bounds(Sentences& sentences, const WorkloadRuns& workload) {
  const std::string& phase = workload.main_phase();
  for (const Runs& place :
       workload.top_rung().without_scaling_steps().default_tuning().by(place_of)) {
    const Runs sizes = place.most_varied(settings_of, size_of);
    Run run = sizes.largest().fastest(phase);
    if (run == nullptr) continue;
    const Bound bound = bound_of(run, phase, workload.roof(run, phase), launch_cost(sizes, phase));
    if (bound.cause.empty()) continue;
    sentences.push_back(fmt::format("At {}, {} is bound by {}: {}.", problem_of(run),
                                    variant_and_place(run), bound.cause, bound.evidence));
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
