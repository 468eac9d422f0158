#include "bench/results/timings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "bench/results/statistics.hpp"
#include "harness/timing.hpp"

namespace penta {
namespace {

std::optional<double> median_condition(const std::vector<Round>& rounds,
                                       double Conditions::*member) {
  std::vector<double> values;
  for (const Round* round : counted_rounds(rounds)) {
    if (round->conditions.*member > 0) values.push_back(round->conditions.*member);
  }
  if (values.empty()) return {};
  return median(values);
}

}  // namespace

bool is_disturbed(const std::vector<Round>& rounds) {
  const auto disturbed = std::ranges::count_if(rounds, &Conditions::disturbed, &Round::conditions);
  return disturbed > 0 && 2 * disturbed >= std::ssize(rounds);
}

std::vector<const Round*> counted_rounds(const std::vector<Round>& rounds) {
  const bool counts_all = is_disturbed(rounds);
  std::vector<const Round*> counted;
  for (const Round& round : rounds) {
    if (counts_all || !round.conditions.disturbed()) counted.push_back(&round);
  }
  return counted;
}

std::map<std::string, Timing> timings_of(const std::vector<Round>& rounds) {
  std::map<std::string, Timing> timings;
  for (const Round* round : counted_rounds(rounds)) {
    std::map<std::string, std::vector<double>> times;
    for (const PhaseSeconds& repetition : round->repetitions) {
      for (const auto& [phase, seconds] : repetition) times[phase].push_back(seconds);
    }
    for (const auto& [phase, repetitions] : times) {
      Timing& timing = timings[phase];
      timing.repetitions.insert(timing.repetitions.end(), repetitions.begin(), repetitions.end());
      timing.rounds.push_back(median(repetitions));
    }
  }
  for (auto& [phase, timing] : timings) {
    timing.median = median(timing.rounds);
    timing.spread = statistics::coefficient_of_variation(
        timing.rounds.size() > 1 ? timing.rounds : timing.repetitions);
  }
  return timings;
}

std::optional<double> StoredCase::joules() const {
  const std::optional<double> watts = median_condition(rounds, &Conditions::watts);
  if (!watts) return {};
  return *watts * timings.at("total").median;
}

std::optional<double> StoredCase::gpu_clock_mhz() const {
  return median_condition(rounds, &Conditions::gpu_clock_mhz);
}

std::string busy_warning(const std::vector<StoredCase>& cases) {
  int timed = 0;
  int disturbed = 0;
  std::vector<double> loads;
  for (const StoredCase& stored : cases) {
    if (stored.rounds.empty()) continue;
    ++timed;
    if (is_disturbed(stored.rounds)) ++disturbed;
    std::vector<double> own;
    for (const Round* round : counted_rounds(stored.rounds)) own.push_back(round->conditions.load);
    if (const double load = median(own); load >= busy_load) loads.push_back(load);
  }
  if (disturbed == 0 && loads.empty()) return {};
  std::string text =
      fmt::format("the machine was busy: {} of {} cases were disturbed", disturbed, timed);
  if (!loads.empty()) {
    text += fmt::format(", and other processes used about {:.1f} CPUs during {}", median(loads),
                        loads.size());
  }
  return text + ". Times may be too long.";
}

}  // namespace penta
