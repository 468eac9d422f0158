#include <gmock/gmock.h>

#include <chrono>
#include <thread>
#include <vector>

#include "core/gpu.hpp"
#include "core/host_loop.hpp"
#include "core/random.hpp"
#include "core/stopwatch.hpp"

namespace penta {
namespace {

TEST(GpuObstacle, NoGpuNamesThePresetToUse) {
  EXPECT_THAT(gpu_obstacle({}, 90, "no driver"),
              testing::ContainsRegex("no driver.*openmp preset"));
}

TEST(GpuObstacle, AnotherArchitectureNamesTheOneToBuildFor) {
  const auto obstacle = [](int built, int found) {
    return gpu_obstacle({{.name = "card", .capability = found}}, built, "");
  };
  EXPECT_EQ(obstacle(90, 90), "");
  EXPECT_EQ(obstacle(80, 86), "");
  EXPECT_THAT(obstacle(86, 80), testing::HasSubstr("PENTA_CUDA_ARCH=80"));
  EXPECT_THAT(obstacle(80, 90), testing::HasSubstr("PENTA_CUDA_ARCH=90"));
}

TEST(HostLoop, VisitsEachIndexOnce) {
  std::vector<int> visits(1001);
  for_each_on_host("penta::test::visit", 1001, [&](std::int64_t i) { ++visits[i]; });
  EXPECT_THAT(visits, testing::Each(1));
}

TEST(Stopwatch, AddsUpTheStepsOfAPhase) {
  Stopwatch stopwatch;
  const auto nap = [] { std::this_thread::sleep_for(std::chrono::milliseconds(5)); };
  stopwatch.time("nap", nap);
  stopwatch.time("nap", nap);
  EXPECT_GE(stopwatch.seconds().at("nap"), 0.010);
}

TEST(CounterRandom, IsUniformAndUnrelatedAcrossSeedsAndStreams) {
  constexpr int draws = 100000;
  const CounterRandom first(1, 0);
  const auto mean_product = [&](const CounterRandom& second) {
    double sum = 0;
    for (int i = 0; i < draws; ++i) sum += first.symmetric(i) * second.symmetric(i);
    return sum / draws;
  };
  EXPECT_NEAR(mean_product(first), 1.0 / 3, 0.005);
  EXPECT_NEAR(mean_product({1, 1}), 0, 0.005);
  EXPECT_NEAR(mean_product({2, 0}), 0, 0.005);
}

}  // namespace
}  // namespace penta
