#include "bench/machine/disturbance.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "io/files.hpp"

namespace penta {
namespace {

using testing::HasSubstr;

TEST(Counters, AreReadAsLinuxWritesThem) {
  const TemporaryFolder root;
  EXPECT_TRUE(read_thread_times(root.path()).empty());
  EXPECT_TRUE(read_cpu_times({0}, root.path()).empty());
  EXPECT_TRUE(read_package_joules(root.path()).empty());

  const auto put = [&](const std::filesystem::path& path, const std::string& text) {
    create_directories(root.path() / path.parent_path());
    write_file(root.path() / path, text);
  };
  put("proc/self/task/71/schedstat", "3000000000 500000000 12\n");
  put("proc/stat",
      "cpu  9 9 9 9 9 9 9 9 0 0\ncpu0 1 1 1 1 1 1 1 1 0 0\ncpu12 100 20 30 900 7 40 10 25 0 0\n"
      "intr 5\n");
  put("sys/class/powercap/intel-rapl:0/name", "package-0\n");
  put("sys/class/powercap/intel-rapl:0/energy_uj", "2500000\n");
  put("sys/class/powercap/intel-rapl:0:0/name", "core\n");
  put("sys/class/powercap/intel-rapl:0:0/energy_uj", "1000000\n");

  EXPECT_EQ(read_thread_times(root.path()).at(71).running, 3);
  EXPECT_EQ(read_thread_times(root.path()).at(71).waiting, 0.5);
  const auto cpus = read_cpu_times({12}, root.path());
  ASSERT_EQ(cpus.size(), 1);
  EXPECT_DOUBLE_EQ(cpus.at(12).busy, 2);
  EXPECT_DOUBLE_EQ(cpus.at(12).stolen, 0.25);
  EXPECT_THAT(read_package_joules(root.path()),
              testing::ElementsAre(testing::Pair("package-0", 2.5)));
}

TEST(Disturbance, OnlyTheThreadsOfTheCaseCount) {
  const std::map<int, ThreadTimes> before = {{1, {5, 5}}};
  // The main thread, a worker, a driver's helper, and a worker that never got a CPU.
  const std::map<int, ThreadTimes> after = {
      {1, {5.5, 5.125}}, {2, {0.75, 0.25}}, {3, {0.001, 0.3}}, {4, {0, 0.75}}};
  EXPECT_EQ(cpu_wait(before, after, 1, 1, false).total, 0.125);
  EXPECT_EQ(cpu_wait(before, after, 1, 1, true).longest, 0.75);
  EXPECT_EQ(cpu_wait(before, after, 1, 1, true).total, 1.125);
}

TEST(Disturbance, OneStepOfTheStealCounterProvesNothing) {
  const std::map<int, CpuTimes> before = {{0, {0, 7}}, {1, {0, 7}}};
  EXPECT_EQ(steal_share(before, {{0, {0, 7.01}}, {1, {0, 7.01}}}, 0.03), 0);
  Conditions conditions;
  note_lost_time(conditions, 0.01, steal_share(before, {{0, {0, 7.01}}, {1, {0, 7.03}}}, 0.1));
  EXPECT_EQ(conditions.disturbance, "the hypervisor took 20% of a CPU's time");
}

TEST(Disturbance, AGpuIsDisturbedByHeatOrCompanyButNotByItsOwnPower) {
  const auto judged = [](const GpuState& state) {
    Conditions conditions;
    note_gpu_state(conditions, state, 1, 1980);
    return conditions;
  };
  EXPECT_FALSE(judged({}).disturbed());
  EXPECT_FALSE(judged({.clock_mhz = 345, .throttle_reasons = 0x1, .processes = 1}).disturbed());
  const Conditions limited = judged({.clock_mhz = 1750, .throttle_reasons = 0x4, .processes = 1});
  EXPECT_FALSE(limited.disturbed());
  EXPECT_EQ(limited.gpu_throttle, "power limit");
  EXPECT_THAT(judged({.clock_mhz = 900, .throttle_reasons = 0x4}).disturbance,
              HasSubstr("900 MHz (power limit)"));
  EXPECT_THAT(judged({.clock_mhz = 1900, .throttle_reasons = 0x20}).disturbance,
              HasSubstr("temperature"));
  EXPECT_THAT(judged({.clock_mhz = 1980, .processes = 2}).disturbance,
              HasSubstr("another process"));
}

}  // namespace
}  // namespace penta
