#include "harness/duration.hpp"

#include <gtest/gtest.h>

#include <string>

#include "tests/support/workloads.hpp"

namespace penta {
namespace {

/// What is announced before the first run, which is never started; zero if nothing is.
double announced(const std::string& line) {
  struct Stop {
    double seconds;
  };
  try {
    run_request(test::workload("logistic"), test::request("logistic", line),
                [](double seconds) { throw Stop{seconds}; });
  } catch (const Stop& stop) {
    return stop.seconds;
  }
  return 0;
}

TEST(Duration, LongWorkIsAnnouncedBeforeItStarts) {
  EXPECT_GT(announced("--iterations 1e12"), 3600) << "10^18 iterates take hours on any machine";
  EXPECT_EQ(announced("--a-steps 4 --starts 4 --iterations 10"), 0);
}

TEST(Duration, HasTwoDigitsAndAFittingUnit) {
  EXPECT_EQ(format_duration(95.4), "95 seconds");
  EXPECT_EQ(format_duration(150), "2.5 minutes");
  EXPECT_EQ(format_duration(3 * 86400), "3 days");
  EXPECT_EQ(format_duration(6e10), "1900 years");
}

}  // namespace
}  // namespace penta
