#include "report/compare.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <random>

#include "tests/report/fixture.hpp"

namespace penta::test {
namespace {

using report::Verdict;

constexpr double five_percent = 0.05;

Verdict verdict_on(const std::vector<double>& before, const std::vector<double>& after,
                   double threshold = five_percent) {
  StoredCase stored;
  set_times(stored, "before", before);
  set_times(stored, "after", after);
  return report::judge(stored.timings["before"], stored.timings["after"], threshold).verdict;
}

TEST(Judge, TellsAChangeFromNoise) {
  const std::vector<double> steady{1.00, 1.01, 0.99};
  const std::vector<double> slower{1.20, 1.21, 1.19};
  EXPECT_EQ(verdict_on(steady, slower), Verdict::slower);
  EXPECT_EQ(verdict_on(slower, steady), Verdict::faster);
  EXPECT_EQ(verdict_on(steady, {1.02, 1.03, 1.01}), Verdict::within_noise);
  EXPECT_EQ(verdict_on(steady, slower, 0.25), Verdict::within_noise);
}

TEST(Judge, MayAnswerTooNoisy) {
  EXPECT_EQ(verdict_on({1.0, 1.3, 0.7}, {1.2, 1.5, 0.9}), Verdict::too_noisy);
  EXPECT_EQ(verdict_on({1.0, 1.3, 0.7}, {1.0, 1.3, 0.7}), Verdict::too_noisy);
  EXPECT_EQ(verdict_on({1.0}, {2.0}), Verdict::too_noisy);
  EXPECT_EQ(verdict_on({1.0, 1.3, 0.7}, {10, 13, 7}), Verdict::slower);
}

TEST(Judge, ARealChangeExceedsTheNoiseThatIsShown) {
  StoredCase stored;
  set_times(stored, "slow", {100, 140, 60});
  set_times(stored, "fast", {1.0, 1.4, 0.6});
  const report::Change change =
      report::judge(stored.timings["slow"], stored.timings["fast"], five_percent);
  EXPECT_EQ(change.verdict, Verdict::faster);
  EXPECT_LT(change.noise, 1 - change.ratio);
}

TEST(Judge, OneHiccupHidesNoRegression) {
  EXPECT_EQ(verdict_on({1.00, 1.01, 9, 0.99, 1.00}, {1.30, 1.31, 1.29, 1.30, 1.30}),
            Verdict::slower);
}

TEST(Judge, SeldomCallsNoiseAChangeAndSeldomMissesADoubling) {
  std::mt19937 random(1);
  std::lognormal_distribution<double> jitter(0, 0.08);
  constexpr int trials = 1000;
  for (const std::size_t repetitions : {2, 3, 5, 10}) {
    const auto sample = [&](double median) {
      std::vector<double> times(repetitions);
      for (double& time : times) time = median * jitter(random);
      return times;
    };
    int false_alarms = 0;
    int found = 0;
    for (int trial = 0; trial < trials; ++trial) {
      false_alarms += verdict_on(sample(1), sample(1)) == Verdict::slower ? 1 : 0;
      found += verdict_on(sample(1), sample(2)) == Verdict::slower ? 1 : 0;
    }
    EXPECT_LT(false_alarms, trials / 50) << repetitions;
    EXPECT_GT(found, trials * 3 / 4) << repetitions;
  }
}

TEST(Compare, SortsCasesByVerdict) {
  const Results before = model_results("quick");
  Results after = before;
  const auto unchanged = report::compare(catalogue(), before, after, "total", five_percent);
  EXPECT_EQ(unchanged.count(Verdict::within_noise), before.cases.size());
  EXPECT_FALSE(unchanged.has_regression());

  after.cases[0].status = Status::failed;
  EXPECT_TRUE(report::compare(catalogue(), before, after, "", five_percent).has_regression());
  EXPECT_EQ(report::compare(catalogue(), after, before, "", five_percent).count(Verdict::mended),
            1U);

  set_times(after.cases[1], "total", {50, 50});
  after.cases[2].origin = model_origin("Newer CPU");
  after.cases.pop_back();
  const auto changed = report::compare(catalogue(), before, after, "total", five_percent);
  EXPECT_EQ(changed.cases[0].change.verdict, Verdict::slower);
  EXPECT_EQ(changed.cases[0].after, 50);
  EXPECT_EQ(changed.cases[1].change.verdict, Verdict::broken);
  EXPECT_EQ(changed.count(Verdict::not_compared), 1U);
  EXPECT_THAT(changed.warnings,
              testing::ElementsAre(testing::HasSubstr("Model CPU then, Newer CPU now")));
}

TEST(Compare, RefusesResultsWithNothingInCommon) {
  const Results quick = model_results("quick");
  EXPECT_THROW(report::compare(catalogue(), quick, Results{}, "", five_percent), InputError);
  EXPECT_THROW(report::compare(catalogue(), quick, quick, "kernal", five_percent), InputError);
}

}  // namespace
}  // namespace penta::test
