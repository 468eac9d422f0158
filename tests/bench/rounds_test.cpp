/// Rounds, disturbed cases, the cold cache, and alternating runs.

#include <algorithm>
#include <set>
#include <thread>

#include "bench/machine/counters.hpp"
#include "bench/results/rounds.hpp"
#include "bench/results/timings.hpp"
#include "bench/running/alternation.hpp"
#include "core/clock.hpp"
#include "core/statistics.hpp"
#include "core/stopwatch.hpp"
#include "tests/bench/sweep_fixture.hpp"

namespace penta::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

Round round_of(const std::vector<double>& times, const std::string& disturbance = {}) {
  Round round;
  for (const double time : times) round.repetitions.push_back({{"total", time}});
  round.conditions.disturbance = disturbance;
  return round;
}

TEST(Timings, TheNoiseIsThatBetweenRounds) {
  const Timing timing =
      timings_of({round_of({1, 1, 9}), round_of({3, 3, 3}), round_of({2, 2, 2})}).at("total");
  EXPECT_THAT(timing.rounds, ElementsAre(1, 3, 2));
  EXPECT_EQ(timing.median, 2);
  EXPECT_EQ(timing.spread, 0.5);
}

TEST(Timings, DisturbedRoundsAreLeftOutWhileTwoOthersRemain) {
  std::vector<Round> rounds = {round_of({1}), round_of({9}, "busy"), round_of({2})};
  EXPECT_FALSE(is_disturbed(rounds));
  EXPECT_EQ(timings_of(rounds).at("total").median, 1.5);
  rounds.push_back(round_of({8}, "busy"));
  EXPECT_TRUE(is_disturbed(rounds));
  EXPECT_EQ(timings_of(rounds).at("total").median, 1.5);
  rounds.erase(rounds.begin());
  EXPECT_EQ(timings_of(rounds).at("total").median, 8);
}

TEST(Timings, ARoundWithASlowCoreIsDisturbedIfTheCaseFeltIt) {
  Record all;
  all.report["benchmarks"] = Json::array();
  for (const auto& [seconds, probe] : {std::pair{2.0, 6e-5}, {1, 3e-5}, {1, 6e-5}, {3, 3.1e-5}}) {
    Record next;
    next.stored.rounds = {round_of({seconds})};
    next.stored.rounds[0].conditions.core_probe = probe;
    next.report["benchmarks"] = Json::array({seconds});
    prepend_rounds(next, all);
    all = next;
  }
  EXPECT_THAT(all.stored.rounds[0].conditions.disturbance, HasSubstr("100% slower"));
  EXPECT_EQ(count_disturbed(all.stored.rounds), 1);
  drop_disturbed_rounds(all, 2);
  EXPECT_THAT(all.stored.timings.at("total").rounds, ElementsAre(1, 1, 3));
  EXPECT_EQ(all.report.at("benchmarks"), Json::array({1, 1, 3}));
}

TEST(Timings, EnergyAndLoadComeFromTheConditions) {
  StoredCase stored;
  stored.rounds = {round_of({2}), round_of({2})};
  stored.timings = timings_of(stored.rounds);
  EXPECT_FALSE(stored.joules());
  EXPECT_EQ(busy_warning({stored}), "");
  stored.rounds[0].conditions.watts = 300;
  stored.rounds[0].conditions.load = stored.rounds[1].conditions.load = 1.5;
  EXPECT_EQ(stored.joules(), 600);
  EXPECT_THAT(busy_warning({stored}), HasSubstr("other processes used about 1.5 CPUs"));
}

TEST(Statistics, MatchTheTables) {
  EXPECT_NEAR(statistics::students_t(0.025, 1), 12.706, 1e-3);
  EXPECT_NEAR(statistics::students_t(0.025, 8), 2.306, 1e-3);
  EXPECT_NEAR(statistics::students_t(0.0005, 5), 6.869, 1e-3);
  // Winsorised, these are 2, 2, 3, 4, 4, whose squared deviations add up to 4.
  const statistics::TrimmedMean trimmed = statistics::trimmed_mean({100, 2, 3, 4, 1});
  EXPECT_EQ(trimmed.mean, 3);
  EXPECT_DOUBLE_EQ(trimmed.standard_error, std::sqrt(4.0 / (3 * 2)));
  EXPECT_EQ(trimmed.degrees_of_freedom, 2);
}

TEST_F(Sweeps, EachRoundHasAFreshProcessAndCoversThePlan) {
  const std::filesystem::path log_file = folder_.path() / "log_file";
  sweep("sizes = [1, 2]\nrounds = 3\nenvironment = { NAP_LOG = '" + log_file.string() + "' }");
  std::istringstream lines(read_file(log_file));
  std::vector<int> sizes;
  std::set<int> processes;
  for (int process = 0, size = 0; lines >> process >> size;) {
    processes.insert(process);
    sizes.push_back(size);
  }
  EXPECT_THAT(sizes, ElementsAre(1, 2, 1, 2, 1, 2));
  EXPECT_EQ(processes.size(), 3);
}

TEST_F(Sweeps, MoreRoundsAreAddedToThoseThatAreStored) {
  sweep("rounds = 2");
  const std::vector<Round> first = results().cases.at(0).rounds;
  edit_case([](Json& stored) { stored["pace"]["rounds"] = 4; });
  EXPECT_THAT(results().warnings, ElementsAre(HasSubstr("did not finish the rounds of 1 case")));
  sweep("rounds = 4");
  EXPECT_THAT(log_, HasSubstr("Round 2 of 2"));
  const StoredCase stored = results().cases.at(0);
  ASSERT_EQ(stored.rounds.size(), 4);
  EXPECT_EQ(stored.rounds[1].repetitions, first[1].repetitions);

  const Json outcome = case_file().at("penta").at("outcome");
  const double seconds = stored.timings.at("sleep").median;
  EXPECT_NEAR(outcome.at("seconds").at("sleep").get<double>() / seconds, 1, 1e-4);
  EXPECT_NEAR(outcome.at("rate").at("sleep").get<double>() * seconds, 4e-3, 1e-6);
}

TEST_F(Sweeps, ResumingMeasuresTheDisturbedRoundsAgain) {
  sweep("rounds = 3");
  edit_case([](Json& stored) {
    stored["rounds"][0]["disturbance"] = stored["rounds"][2]["disturbance"] = "planted";
    stored["rounds"][1].erase("disturbance");
  });
  const Round quiet = results().cases.at(0).rounds.at(1);
  EXPECT_EQ(sweep("rounds = 3").reused, 1);

  settings_.extra_time = 1e-9;
  EXPECT_EQ(sweep("rounds = 3").passed, 1);
  EXPECT_THAT(log_, HasSubstr("Measuring 1 case again: disturbed"));
  const std::vector<Round> rounds = results().cases.at(0).rounds;
  ASSERT_EQ(rounds.size(), 3);
  EXPECT_EQ(rounds[0].repetitions, quiet.repetitions);
  EXPECT_THAT(case_file().dump(), testing::Not(HasSubstr("planted")));
}

TEST_F(Sweeps, ACaseThatSharesItsCpuIsTakenAgainAndThenFlagged) {
  if (read_thread_times().empty()) GTEST_SKIP() << "this kernel keeps no scheduler statistics";
  settings_.extra_time = 100;
  sweep("variants = 'crowded'\nsizes = 40\nrounds = 2\nrepetitions = 1");
  const StoredCase stored = results().cases.at(0);
  EXPECT_TRUE(stored.has_flag("disturbed"));
  EXPECT_EQ(stored.rounds.size(), 2);
  EXPECT_THAT(stored.rounds.at(0).conditions.disturbance, HasSubstr("waited for a CPU"));
  EXPECT_THAT(log_, HasSubstr("Extra round"));
  EXPECT_THAT(log_, HasSubstr("the machine was busy: 1 of 1 cases were disturbed"));
}

TEST_F(Sweeps, AColdCacheIsAnotherMeasurement) {
  sweep("rounds = 1");
  EXPECT_FALSE(results().cases.at(0).cold_cache);
  EXPECT_EQ(sweep("rounds = 1\ncache = 'Cold'").passed, 1);
  EXPECT_TRUE(results().cases.at(0).cold_cache);
  EXPECT_FALSE(results().cases.at(0).has_flag("fits-in-cache"));
}

TEST(Stopwatch, LeavesOutWhatPrecedesAPhase) {
  std::string steps;
  Stopwatch stopwatch;
  stopwatch.precede("kernel", [&] {
    steps += "evict ";
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
  });
  const auto start = SteadyClock::now();
  stopwatch.time("total", [&] {
    stopwatch.time("upload", [&] { steps += "upload "; });
    stopwatch.time("kernel", [&] { steps += "kernel"; });
  });
  EXPECT_LE(stopwatch.seconds().at("total"), seconds_since(start) - 5e-3);
  EXPECT_EQ(steps, "upload evict kernel");
}

TEST_F(Sweeps, TwoBinariesTakeTurnsUntilACaseIsDecided) {
  const std::filesystem::path log_file = folder_.path() / "log_file";
  const Plan plan =
      plan_of("sizes = [1, 2]\nenvironment = { NAP_LOG = '" + log_file.string() + "' }");
  AlternationSettings settings;
  for (int side = 0; side < 2; ++side) {
    settings.contenders.at(side).worker = settings_.worker;
    settings.contenders.at(side).folder = folder_.path() / std::to_string(side);
  }
  settings.most_rounds = 3;
  settings.is_decided = [](const StoredCase& first, const StoredCase& second) {
    EXPECT_EQ(first.rounds.size(), second.rounds.size());
    return first.planned.size == "1";
  };
  std::ostringstream out;
  run_alternation(nap_registry(), plan, settings, out);

  std::istringstream lines(read_file(log_file));
  std::vector<int> processes;
  std::vector<int> sizes;
  while (lines >> processes.emplace_back() >> sizes.emplace_back()) continue;
  sizes.pop_back();
  EXPECT_THAT(sizes, ElementsAre(1, 1, 2, 2, 2, 2, 2, 2));
  const Results second = load_results({settings.contenders[1].folder});
  EXPECT_THAT(second.warnings, IsEmpty());
  EXPECT_EQ(second.cases.at(0).rounds.size(), 1);
  EXPECT_EQ(second.cases.at(1).rounds.size(), 3);
  EXPECT_EQ(second.cases.at(0).outcome->result.numbers.at("process"), processes.at(1));
  EXPECT_EQ(second.cases.at(1).outcome->result.numbers.at("process"), processes.at(7));
}

}  // namespace
}  // namespace penta::test
