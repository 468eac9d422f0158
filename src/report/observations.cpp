// Sentences about a workload, each computed from its runs.

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "report/baselines.hpp"
#include "report/chapters.hpp"

namespace penta::report {
namespace {

using Sentences = std::vector<std::string>;

/// From this share of its roof up, a kernel is said to be bound by it.
constexpr double bound_share = 0.5;

std::string time_text(Run run, const std::string& phase) {
  return format_as(Format::seconds, seconds(run, phase));
}

void observe_fastest(Sentences& sentences, const Section& section) {
  const std::string& phase = section.main_phase();
  const Runs runs = featured_problem(section);
  Run best = runs.fastest(phase);
  Run reference =
      runs.where([](Run run) { return run->variant.role == Role::reference; }).fastest(phase);
  if (best == nullptr || runs.count(variant_and_place) < 2) return;
  std::string text = fmt::format("For {}, {} has the fastest {} phase, {}", problem_of(best),
                                 variant_and_place(best), phase, time_text(best, phase));
  if (reference != nullptr && reference != best) {
    text += fmt::format(": {} the speed of {}",
                        format_as(Format::ratio, speedup(best, reference, phase)),
                        variant_and_place(reference));
  }
  Run best_total = runs.fastest("total");
  if (best_total != nullptr && variant_and_place(best_total) != variant_and_place(best)) {
    text += fmt::format(". By total time, {} comes first, with {}", variant_and_place(best_total),
                        time_text(best_total, "total"));
  }
  sentences.push_back(text + ".");
}

void observe_blocks(Sentences& sentences, const Section& section) {
  const std::string& phase = section.main_phase();
  for (const Runs& variant : section.runs().by(variant_and_place)) {
    const Runs blocks =
        variant.richest(problem_of, block_of).fastest_by(block_of, phase).sorted(seconds_in(phase));
    if (blocks.size() < 2) continue;
    Run best = blocks.first();
    Run worst = blocks.last();
    const double gain = speedup(best, worst, phase);
    const double noise =
        2 * std::hypot(phase_of(best, phase).spread, phase_of(worst, phase).spread);
    const std::string subject = fmt::format("{} at {}", variant_and_place(best), problem_of(best));
    sentences.push_back(
        gain - 1 <= noise
            ? fmt::format("For {}, the {} blocks tried differ by no more than their noise.",
                          subject, blocks.size())
            : fmt::format("For {}, the best block is {}: {} the speed of the worst, {}.", subject,
                          best->block, format_as(Format::ratio, gain), worst->block));
  }
}

void observe_crossover(Sentences& sentences, const Section& section, const std::string& phase) {
  const Runs hosts = section.comparable().where([](Run run) { return !on_gpu(run); });
  const auto rival = [&](Run run) { return hosts.like(run, problem_of).fastest(phase); };
  const Runs gpu = section.top_rung()
                       .unforced()
                       .where([&](Run run) { return on_gpu(run) && rival(run) != nullptr; })
                       .richest(both(settings_of, place_of), size_of)
                       .fastest_by(size_of, phase);
  if (gpu.empty()) return;
  const Runs behind = gpu.where([&](Run run) { return speedup(run, rival(run), phase) <= 1; });
  Run last = gpu.last();
  std::string verdict = "is ahead of every CPU run at each size that both ran";
  if (behind.last() == last) {
    verdict = "is behind the fastest CPU run at the largest size that both ran";
  } else if (!behind.empty()) {
    verdict = fmt::format("overtakes the fastest CPU run between {} and {}", size_of(behind.last()),
                          size_of(*std::next(std::ranges::find(gpu, behind.last()))));
  }
  sentences.push_back(fmt::format(
      "{}, {} {}. At {} it has {} the speed of {}.",
      phase == "total" ? "By total time, transfers included" : "In the " + phase + " phase",
      variant_and_place(last), verdict, problem_of(last),
      format_as(Format::ratio, speedup(last, rival(last), phase)), variant_and_place(rival(last))));
}

void observe_bounds(Sentences& sentences, const Section& section) {
  const std::string& phase = section.main_phase();
  const Runs top = section.top_rung().without_scaling_steps().unforced();
  for (const Runs& place : top.by(place_of)) {
    Run run = place.richest(settings_of, size_of).largest().fastest(phase);
    const Ceiling ceiling = ceiling_of(section, run, phase);
    if (std::isnan(ceiling.share())) continue;
    std::string verdict = ceiling.is_memory ? "memory bandwidth bounds it" : "arithmetic bounds it";
    if (ceiling.share() < bound_share) {
      verdict = "neither arithmetic nor memory bandwidth bounds it";
    } else if (ceiling.is_passed()) {
      verdict = "that peak was measured too low";
      if (ceiling.is_memory) verdict += ", or a cache holds part of the data";
      if (ceiling.is_memory && fits_in_cache(run)) verdict = "its data fits in cache";
    }
    sentences.push_back(
        fmt::format("At {}, {} reaches {} of the {}: {}.", problem_of(run), variant_and_place(run),
                    format_as(Format::share, ceiling.share()), ceiling.name, verdict));
  }
}

void observe_flags(Sentences& sentences, const Section& section) {
  std::map<std::string, int> counts;
  for (Run run : section.runs()) {
    for (const std::string& flag : run->flags) ++counts[flag];
  }
  std::vector<std::string> parts;
  parts.reserve(counts.size());
  for (const auto& [flag, count] : counts) parts.push_back(fmt::format("{} as {}", count, flag));
  if (parts.empty()) return;
  sentences.push_back(fmt::format("Of {}, the sweep flagged {}. The appendix shows which.",
                                  counted(static_cast<double>(section.runs().size()), "case"),
                                  joined(parts)));
}

}  // namespace

std::vector<std::string> observations_of(const Section& section) {
  Sentences sentences;
  observe_fastest(sentences, section);
  sentences.insert(sentences.end(), section.observations().begin(), section.observations().end());
  observe_blocks(sentences, section);
  if (section.main_phase() != "total") observe_crossover(sentences, section, section.main_phase());
  observe_crossover(sentences, section, "total");
  observe_bounds(sentences, section);
  observe_flags(sentences, section);
  return sentences;
}

}  // namespace penta::report
