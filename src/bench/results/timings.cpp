#include "bench/results/timings.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "core/statistics.hpp"
#include "harness/timing.hpp"
#include "io/wording.hpp"

namespace penta {

std::ptrdiff_t count_disturbed(const std::vector<Round>& rounds) {
  return std::ranges::count_if(rounds, &Conditions::disturbed, &Round::conditions);
}

double median_condition(const std::vector<Round>& rounds, double Conditions::*member) {
  std::vector<double> values;
  for (const Round* round : counted_rounds(rounds)) values.push_back(round->conditions.*member);
  return values.empty() ? 0 : median(values);
}

bool is_disturbed(const std::vector<Round>& rounds) {
  const auto disturbed = count_disturbed(rounds);
  return disturbed > 0 && 2 * disturbed >= std::ssize(rounds);
}

std::vector<const Round*> counted_rounds(const std::vector<Round>& rounds) {
  const bool counts_all = std::ssize(rounds) - count_disturbed(rounds) < 2;
  std::vector<const Round*> counted;
  for (const Round& round : rounds) {
    if (counts_all || !round.conditions.disturbed()) counted.push_back(&round);
  }
  return counted;
}

std::map<std::string, Timing> timings_of(const std::vector<Round>& rounds) {
  std::map<std::string, Timing> timings;
  for (const Round* round : counted_rounds(rounds)) {
    for (const PhaseSeconds& repetition : round->repetitions) {
      for (const auto& [phase, seconds] : repetition) timings[phase].repetitions.push_back(seconds);
    }
    for (const auto& [phase, seconds] : medians_of(round->repetitions))
      timings[phase].rounds.push_back(seconds);
  }
  for (auto& [phase, timing] : timings) {
    timing.median = median(timing.rounds);
    timing.spread = statistics::coefficient_of_variation(
        timing.rounds.size() > 1 ? timing.rounds : timing.repetitions);
  }
  return timings;
}

std::optional<double> StoredCase::joules() const {
  std::vector<Round> measured = rounds;
  std::erase_if(measured, [](const Round& round) { return round.conditions.watts <= 0; });
  if (measured.empty()) return {};
  return median_condition(measured, &Conditions::watts) * timings.at("total").median;
}

std::string busy_warning(const std::vector<StoredCase>& cases) {
  int timed = 0;
  int disturbed = 0;
  std::vector<double> loads;
  for (const StoredCase& stored : cases) {
    if (stored.rounds.empty()) continue;
    ++timed;
    if (is_disturbed(stored.rounds)) ++disturbed;
    const double load = median_condition(stored.rounds, &Conditions::load);
    if (load >= busy_load) loads.push_back(load);
  }
  if (disturbed == 0 && loads.empty()) return {};
  std::vector<std::string> signs;
  if (disturbed > 0)
    signs.push_back(fmt::format("{} of {} cases were disturbed", disturbed, timed));
  if (!loads.empty()) {
    signs.push_back(fmt::format("other processes used about {:.1f} CPUs beside {}", median(loads),
                                io::counted(loads.size(), "case")));
  }
  return fmt::format("the machine was busy: {}. Times may be too long.",
                     fmt::join(signs, ", and "));
}

}  // namespace penta
