#include "core/memory.hpp"

#include <cstdint>
#include <numeric>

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
