#include "gp/climb.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <limits>

namespace penta::gp {
namespace {

constexpr Bounds wide{{-30, -30}, {30, 30}};

Spot climb_from(const Landscape& landscape, const Place& start, const Bounds& bounds = wide) {
  return climb(landscape, {start, landscape(start)}, bounds, 1e-12);
}

TEST(Climb, FollowsACurvedRidge) {
  const auto rosenbrock = [](const Place& p) {
    return -std::pow(1 - p[0], 2) - 100 * std::pow(p[1] - p[0] * p[0], 2);
  };
  const Spot top = climb_from(rosenbrock, {-1.2, 1});
  EXPECT_NEAR(top.place[0], 1, 1e-4);
  EXPECT_NEAR(top.place[1], 1, 1e-4);
}

TEST(Climb, NeedsFewValuesOfASmoothHill) {
  int values = 0;
  const auto hill = [&](const Place& p) {
    ++values;
    return p[0] - std::exp(p[0]) - std::pow(p[1] - 2 * p[0] - 1, 2);
  };
  EXPECT_NEAR(climb_from(hill, {0.4, 0.5}).height, -1, 1e-11);
  EXPECT_LE(values, 50);
}

TEST(Climb, SlidesAlongABound) {
  const auto hill = [](const Place& p) {
    return -std::pow(p[0] - 5, 2) - std::pow(p[1] - p[0], 2);
  };
  const Spot top = climb_from(hill, {0, 0}, {{-1, -10}, {2, 10}});
  EXPECT_EQ(top.place[0], 2);
  EXPECT_NEAR(top.place[1], 2, 1e-6);
}

TEST(Climb, ReachesALimitThatIsOnlyApproached) {
  const auto slope = [](const Place& p) { return -p[0] * p[0] - std::exp(p[1]); };
  EXPECT_GT(climb_from(slope, {1, 0}).height, -1e-10);
}

TEST(Climb, StopsShortOfWhereThereIsNoValue) {
  const auto cliff = [](const Place& p) {
    return p[0] > 1 ? -std::numeric_limits<double>::infinity() : p[0] - p[1] * p[1];
  };
  const Spot top = climb_from(cliff, {-2, 0});
  EXPECT_LE(top.place[0], 1);
  EXPECT_GT(top.height, 0.9);
}

}  // namespace
}  // namespace penta::gp
