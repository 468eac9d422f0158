#include "report/compare.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <set>

#include <penta/error.hpp>

#include "report/dataset.hpp"
#include "report/reading.hpp"

namespace penta::report {
namespace {

/// From this many repetitions up, one slow run does not count as noise.
constexpr std::size_t enough_for_outliers = 5;

double middle_of(std::vector<double> values) {
  std::ranges::sort(values);
  return (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2;
}

/// The standard deviation of one run, as a share of the median.
double scatter_of(const Timing& timing) {
  if (timing.repetitions.size() < 2) return unknown;
  if (timing.repetitions.size() < enough_for_outliers) return timing.spread;
  constexpr double normal_deviations_per_median_deviation = 1.4826;
  std::vector<double> deviations = timing.repetitions;
  for (double& time : deviations) time = std::abs(time / timing.median - 1);
  return normal_deviations_per_median_deviation * middle_of(deviations);
}

/// Two standard deviations hold 95% of the runs, but a few repetitions may understate them.
double coverage_for(std::size_t repetitions) {
  constexpr std::array students_t{4.3, 2.8, 2.4, 2.3, 2.2};  // for 2, 3, ... on each side
  return repetitions - 2 < students_t.size() ? students_t.at(repetitions - 2) : 2;
}

/// The newest run of each case. Skipped cases were not run.
std::map<std::string, const StoredCase*> runs_by_id(const Results& results) {
  std::map<std::string, const StoredCase*> runs;
  for (const StoredCase& stored : results.cases) {
    if (stored.status != Status::skipped) runs.emplace(stored.planned.id, &stored);
  }
  return runs;
}

std::string main_phase_of(const Registry& registry, const std::string& workload) {
  for (const Registration& entry : registry.entries) {
    const Description& description = entry.workload->description();
    if (description.name == workload) return description.main_phase;
  }
  return "total";
}

const Timing* timing_of(const StoredCase* stored, const std::string& phase) {
  if (stored == nullptr || stored->status != Status::passed || !stored->timings.contains(phase))
    return nullptr;
  const Timing& timing = stored->timings.at(phase);
  return timing.median > 0 ? &timing : nullptr;
}

ComparedCase compare_case(const StoredCase* before, const StoredCase* after,
                          const std::string& phase, double threshold) {
  const Timing* old_time = timing_of(before, phase);
  const Timing* new_time = timing_of(after, phase);
  ComparedCase compared{.name = describe_case((after != nullptr ? after : before)->planned),
                        .phase = phase,
                        .before = old_time != nullptr ? old_time->median : unknown,
                        .after = new_time != nullptr ? new_time->median : unknown,
                        .change = {Verdict::not_compared, unknown, unknown}};
  if (old_time != nullptr && new_time != nullptr) {
    compared.change = judge(*old_time, *new_time, threshold);
  } else if (before != nullptr && after != nullptr && before->status != after->status) {
    compared.change.verdict = after->status == Status::failed ? Verdict::broken : Verdict::mended;
  }
  return compared;
}

void note_differences(std::set<std::string>& warnings, const StoredCase& before,
                      const StoredCase& after) {
  if (hardware_of(before) != hardware_of(after)) {
    warnings.insert(fmt::format("the hardware differs: {} then, {} now.", hardware_of(before),
                                hardware_of(after)));
  }
  if (before.status == Status::passed && after.status == Status::passed &&
      threads_of(before) != threads_of(after)) {
    warnings.insert(
        fmt::format("the threads differ: {} then, {} now.", threads_of(before), threads_of(after)));
  }
}

}  // namespace

std::string_view label_of(Verdict verdict) {
  constexpr std::array labels{"slower",      "now failing",  "too noisy",   "faster",
                              "now passing", "within noise", "not compared"};
  return labels.at(static_cast<std::size_t>(verdict));
}

Change judge(const Timing& before, const Timing& after, double threshold) {
  const std::size_t repetitions = std::min(before.repetitions.size(), after.repetitions.size());
  // On a logarithmic scale, swapping the two sides changes only the direction.
  const double noise =
      coverage_for(repetitions) * std::hypot(scatter_of(before), scatter_of(after));
  const double ratio = after.median / before.median;
  Change change{Verdict::too_noisy, ratio, std::abs(std::expm1(ratio < 1 ? -noise : noise))};
  const double size = std::abs(std::log(ratio));
  const double least = std::log1p(threshold);
  if (size > least && size > noise) {
    change.verdict = ratio > 1 ? Verdict::slower : Verdict::faster;
  } else if (size <= least && noise / std::sqrt(static_cast<double>(repetitions)) <= least) {
    change.verdict = Verdict::within_noise;
  }
  return change;
}

std::size_t Comparison::count(Verdict verdict) const {
  return std::ranges::count(cases, verdict,
                            [](const ComparedCase& each) { return each.change.verdict; });
}

bool Comparison::has_regression() const {
  return count(Verdict::slower) + count(Verdict::broken) > 0;
}

Comparison compare(const Registry& registry, const Results& before, const Results& after,
                   const std::string& phase, double threshold) {
  std::map<std::string, std::pair<const StoredCase*, const StoredCase*>> pairs;
  for (const auto& [id, stored] : runs_by_id(before)) pairs[id].first = stored;
  for (const auto& [id, stored] : runs_by_id(after)) pairs[id].second = stored;

  Comparison comparison;
  std::set<std::string> warnings(before.warnings.begin(), before.warnings.end());
  warnings.insert(after.warnings.begin(), after.warnings.end());
  for (const auto& [id, pair] : pairs) {
    const auto [old_case, new_case] = pair;
    const std::string& workload = (new_case != nullptr ? new_case : old_case)->planned.workload;
    comparison.cases.push_back(compare_case(
        old_case, new_case, phase.empty() ? main_phase_of(registry, workload) : phase, threshold));
    if (old_case != nullptr && new_case != nullptr)
      note_differences(warnings, *old_case, *new_case);
  }
  if (comparison.count(Verdict::not_compared) == comparison.cases.size()) {
    throw InputError(
        phase.empty() ? "the two folders have no passed case in common; run the same plan into both"
                      : fmt::format("no case that passed in both folders has a phase '{}'", phase));
  }
  std::ranges::sort(comparison.cases, {}, [](const ComparedCase& each) {
    return std::tie(each.change.verdict, each.name);
  });
  comparison.warnings.assign(warnings.begin(), warnings.end());
  return comparison;
}

}  // namespace penta::report
