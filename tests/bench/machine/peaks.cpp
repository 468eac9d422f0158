#include "bench/machine/peaks.hpp"

#include <gtest/gtest.h>

#include <nlohmann/json.hpp>

namespace penta {
namespace {

Gpu h100() {
  return {.name = "H100",
          .capability = 90,
          .multiprocessors = 132,
          .clock_mhz = 1980,
          .memory_clock_mhz = 2619,
          .memory_bus_bits = 5120};
}

TEST(Peaks, TheoreticalOnesMatchTheDataSheetOfAnH100) {
  const auto device = [](PeakKind kind) {
    return theoretical_peak(h100(), kind, PeakScope::device).value_or(0);
  };
  EXPECT_NEAR(device(PeakKind::fma_f64), 33500, 100);
  EXPECT_NEAR(device(PeakKind::fma_f32), 66900, 100);
  EXPECT_NEAR(device(PeakKind::tensor_f64), 66900, 100);
  EXPECT_NEAR(device(PeakKind::copy_bandwidth), 3352, 1);
  EXPECT_NEAR(*theoretical_peak(h100(), PeakKind::tensor_f64, PeakScope::one_multiprocessor), 507,
              1);
}

TEST(Peaks, NoneIsMadeUpForWhatIsUnknown) {
  EXPECT_FALSE(theoretical_peak({.capability = 70}, PeakKind::tensor_f64, PeakScope::device));
  EXPECT_FALSE(theoretical_peak({.capability = 990}, PeakKind::fma_f64, PeakScope::device));
}

TEST(Peaks, SurviveJson) {
  const Json stored = std::vector<Peak>{{PeakKind::tensor_f64, PeakScope::device, 6e4, 6.6e4},
                                        {PeakKind::read_bandwidth, PeakScope::all_cores, 20}};
  EXPECT_EQ(stored[1].dump(),
            R"({"kind":"read_bandwidth","scope":"all_cores","unit":"GB/s","measured":20.0})");
  EXPECT_EQ(Json(stored.get<std::vector<Peak>>()).dump(), stored.dump());
}

TEST(Machine, SurvivesJsonAndToleratesAbsentKeys) {
  Machine machine = this_machine();
  machine.gpus.push_back(h100());
  EXPECT_GE(machine.cpu.threads, machine.cpu.cores);
  EXPECT_GT(machine.memory_bytes, 0);
  EXPECT_EQ(describe(Json(machine).get<Machine>()), describe(machine));
  EXPECT_EQ(Json::parse(R"({"cpu": {"cores": 3}})").get<Machine>().cpu.cores, 3);
}

}  // namespace
}  // namespace penta
