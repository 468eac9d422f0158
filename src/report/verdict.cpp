#include "report/verdict.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>

#include "core/statistics.hpp"
#include "document/content.hpp"
#include "harness/timing.hpp"

// Times are compared on a logarithmic scale, where swapping the sides changes only the sign.

namespace penta::report {
namespace {

constexpr double usual_tail = 0.025;

/// The family-wise error rate, which a Bonferroni correction divides among the cases. It is low,
/// because the test is repeated after every round.
constexpr double family_wise_error_rate = 0.002;
constexpr std::size_t fewest_pairs = 6;

/// Among this many times, one outlier is dropped. The ratio is above 2, because a case that
/// sometimes shares a core is bimodal, with its modes a factor of 2 apart.
constexpr std::size_t enough_for_an_outlier = 5;
constexpr double outlier_ratio = 3;

double scatter_of(std::vector<double> times) {
  std::ranges::sort(times);
  if (times.size() >= enough_for_an_outlier && times.back() > outlier_ratio * median(times))
    times.pop_back();
  for (double& time : times) time = std::log(time);
  return statistics::standard_deviation(times);
}

struct Increase {
  double size;
  double scatter;  ///< what a round of each side could differ by, at 95%
  double noise;  ///< that, or the size at which the fastest repetition would just exceed the drift
};

/// A neighbour can slow every round of a case, but it seldom slows every repetition.
Increase increase_between(const CaseTimes& from, const CaseTimes& to, double drift) {
  const auto rounds = static_cast<int>(std::min(from.seen.most.size(), to.seen.least.size()));
  const double scatter = statistics::students_t(usual_tail, 2 * (rounds - 1)) *
                         std::hypot(scatter_of(from.seen.most), scatter_of(to.seen.least));
  const double time = median(to.counted.least);
  return {std::log(time / median(from.counted.most)), scatter,
          std::max(scatter, std::log((1 + drift) * time / to.fastest))};
}

double as_share(double noise, double ratio) {
  return std::abs(std::expm1(ratio < 1 ? -noise : noise));
}

}  // namespace

std::string_view label_of(Verdict verdict) {
  constexpr std::array labels{"slower",      "now failing",  "too noisy",   "faster",
                              "now passing", "within noise", "not compared"};
  return labels.at(static_cast<std::size_t>(verdict));
}

std::string change_text(double ratio) {
  return std::isnan(ratio) ? "–" : fmt::format("{:+.1f}%", 100 * (ratio - 1));
}

Change judge(const CaseTimes& before, const CaseTimes& after, double threshold, Drift drift) {
  const double ratio = median(after.counted.most) / median(before.counted.most);
  const std::size_t rounds = std::min(before.seen.most.size(), after.seen.most.size());
  if (rounds < 2) return {Verdict::too_noisy, ratio, unknown};

  const double least = std::log1p(threshold);
  const Increase up = increase_between(before, after, drift.slower);
  const Increase down = increase_between(after, before, drift.faster);
  if (up.size > std::max(least, up.noise))
    return {Verdict::slower, ratio, as_share(up.noise, ratio)};
  if (down.size > std::max(least, down.noise)) {
    return {Verdict::faster, ratio, as_share(down.noise, ratio)};
  }
  // Each size is a lower bound on the change one way, so its negative bounds the opposite change.
  const bool is_small = -up.size <= least && -down.size <= least;
  const bool is_known = std::max(up.scatter, down.scatter) / std::sqrt(rounds) <= least;
  return {is_small && is_known ? Verdict::within_noise : Verdict::too_noisy, ratio,
          as_share(ratio < 1 ? down.noise : up.noise, ratio)};
}

Change judge_pairs(const std::vector<double>& before, const std::vector<double>& after,
                   double threshold, int cases) {
  std::vector<double> changes(std::min(before.size(), after.size()));
  for (std::size_t i = 0; i < changes.size(); ++i) changes[i] = std::log(after[i] / before[i]);
  if (changes.size() < 2) return {Verdict::too_noisy, std::exp(changes.at(0)), unknown};

  const statistics::TrimmedMean change = statistics::trimmed_mean(changes);
  const auto margin = [&](double tail) {
    return statistics::students_t(tail, change.degrees_of_freedom) * change.standard_error;
  };
  const double ratio = std::exp(change.mean);
  const double size = std::abs(change.mean);
  const double least = std::log1p(threshold);
  Change judged{Verdict::too_noisy, ratio, as_share(margin(usual_tail), ratio)};
  if (changes.size() < fewest_pairs) return judged;
  if (size > std::max(least, margin(family_wise_error_rate / cases))) {
    judged.verdict = ratio > 1 ? Verdict::slower : Verdict::faster;
  } else if (size + margin(usual_tail) <= least) {
    judged.verdict = Verdict::within_noise;
  }
  return judged;
}

}  // namespace penta::report
