#include "core/memory.hpp"

#include <gmock/gmock.h>

#include <cstdint>
#include <filesystem>
#include <limits>
#include <numeric>
#include <string>

#include <penta/error.hpp>

#include "core/host_array.hpp"
#include "core/host_limits.hpp"
#include "io/files.hpp"
#include "tests/support/errors.hpp"

namespace penta {
namespace {

/// A stand-in for /proc and /sys, on a machine with 1,024,000 bytes free.
class HostLimits : public testing::Test {
 protected:
  HostLimits() { put("proc/meminfo", "MemTotal: 4000 kB\nMemAvailable: 1000 kB\n"); }

  void put(const std::string& name, const std::string& text) const {
    std::filesystem::create_directories((root_.path() / name).parent_path());
    write_file(root_.path() / name, text);
  }

  [[nodiscard]] Headroom headroom() const { return host_headroom(root_.path()); }
  [[nodiscard]] double quota() const { return cpu_quota(root_.path()); }

 private:
  TemporaryFolder root_;
};

TEST_F(HostLimits, WithoutACgroupTheMachineIsTheLimit) {
  EXPECT_EQ(headroom().bytes, 1024000);
  EXPECT_EQ(headroom().limit, "free on this machine");
}

TEST_F(HostLimits, AJobsLimitHoldsForTheGroupsBelowIt) {
  put("proc/self/cgroup", "0::/job_7/step_0\n");
  put("sys/fs/cgroup/job_7/step_0/memory.max", "max\n");
  put("sys/fs/cgroup/job_7/memory.max", "5000\n");
  put("sys/fs/cgroup/job_7/memory.current", "3000\n");
  put("sys/fs/cgroup/job_7/memory.stat", "anon 1000\nactive_file 500\ninactive_file 1500\n");
  EXPECT_EQ(headroom().bytes, 4000) << "page cache counts as free";
  EXPECT_THAT(headroom().limit, testing::HasSubstr("cgroup"));
}

TEST_F(HostLimits, ReadsCgroupsOfVersionOne) {
  put("proc/self/cgroup", "5:cpuset:/other\n4:memory:/job_7\n");
  put("sys/fs/cgroup/memory/memory.limit_in_bytes", "9223372036854771712\n");
  put("sys/fs/cgroup/memory/job_7/memory.limit_in_bytes", "7000\n");
  put("sys/fs/cgroup/memory/job_7/memory.usage_in_bytes", "1000\n");
  EXPECT_EQ(headroom().bytes, 6000);
}

TEST_F(HostLimits, TheThrottlingLimitCountsToo) {
  put("proc/self/cgroup", "0::/job_7\n");
  put("sys/fs/cgroup/job_7/memory.max", "9000\n");
  put("sys/fs/cgroup/job_7/memory.high", "5000\n");
  put("sys/fs/cgroup/job_7/memory.current", "1000\n");
  EXPECT_EQ(headroom().bytes, 4000);
}

TEST_F(HostLimits, TheLeastCpuQuotaAboveTheProcessHolds) {
  put("proc/self/cgroup", "0::/job_7/step_0\n");
  put("sys/fs/cgroup/job_7/step_0/cpu.max", "max 100000\n");
  EXPECT_EQ(quota(), std::numeric_limits<double>::infinity());
  put("sys/fs/cgroup/cpu.max", "800000 100000\n");
  put("sys/fs/cgroup/job_7/cpu.max", "125000 50000\n");
  EXPECT_EQ(quota(), 2.5);
}

TEST_F(HostLimits, ReadsACpuQuotaOfVersionOne) {
  put("proc/self/cgroup", "5:cpuset:/other\n4:cpu,cpuacct:/job_7\n");
  for (const std::string group : {"", "other/", "job_7/"}) {
    put("sys/fs/cgroup/cpu/" + group + "cpu.cfs_period_us", "100000\n");
  }
  put("sys/fs/cgroup/cpu/cpu.cfs_quota_us", "-1\n");
  put("sys/fs/cgroup/cpu/other/cpu.cfs_quota_us", "100000\n");
  put("sys/fs/cgroup/cpu/job_7/cpu.cfs_quota_us", "300000\n");
  EXPECT_EQ(quota(), 3);
}

TEST(Memory, RefusesWhatDoesNotFitOnEveryBackend) {
  for (const Backend backend : built_backends()) {
    EXPECT_NO_THROW(require_memory(backend, {1e6, 1e6}, "a little"));
    PENTA_EXPECT_ERROR(require_memory(backend, {.host_bytes = 0x1p60}, "a lot"), ResourceError,
                       "a lot needs 1.00 EiB");
    PENTA_EXPECT_ERROR(require_memory(backend, {.device_bytes = 0x1p60}, "a lot"), ResourceError,
                       "a lot needs 1.00 EiB");
  }
}

TEST(HostArray, StaysAlignedAndWholeAsItGrowsOntoHugePages) {
  HostArray<int> numbers(1000);
  std::iota(numbers.begin(), numbers.end(), 0);
  EXPECT_EQ(reinterpret_cast<std::uintptr_t>(numbers.data()) % 4096, 0U);
  numbers.resize(3'000'001);
  numbers.back() = 1;
  EXPECT_EQ(reinterpret_cast<std::uintptr_t>(numbers.data()) % (2U << 20U), 0U);
  EXPECT_EQ(numbers[999], 999);
}

}  // namespace
}  // namespace penta
