#include "core/kokkos_settings.hpp"

#include <gmock/gmock.h>

#include <optional>
#include <string>

#include <penta/error.hpp>

#include "core/environment.hpp"
#include "tests/support/errors.hpp"

namespace penta {
namespace {

using Variables = ScopedEnvironment::Variables;

/// Starts without Kokkos's variables, and puts them back.
class KokkosVariables : public testing::Test {
  static Variables unset() {
    Variables variables;
    for (const std::string& name : kokkos_variables()) variables[name] = std::nullopt;
    return variables;
  }

  ScopedEnvironment clean_{unset()};
};

TEST_F(KokkosVariables, AFlagWinsOverItsVariableUnderOldAndNewNames) {
  const ScopedEnvironment set({{"KOKKOS_NUM_THREADS", "7"}, {"KOKKOS_PROFILE_LIBRARY", "old.so"}});
  EXPECT_EQ(read_kokkos_settings().num_threads, 7);
  EXPECT_EQ(read_kokkos_settings().tools_libs, "old.so");
  for (const char* flag : {"--kokkos-threads=3", "--kokkos-tools-libs=a=b.so",
                           "--kokkos-print-configuration", "--kokkos-disable-warnings=No"}) {
    apply_kokkos_flag(flag);
  }
  const KokkosSettings settings = read_kokkos_settings();
  EXPECT_EQ(settings.num_threads, 3);
  EXPECT_EQ(settings.tools_libs, "a=b.so");
  EXPECT_TRUE(settings.print_configuration);
  EXPECT_FALSE(settings.disable_warnings);
}

TEST_F(KokkosVariables, MistakesAreNamed) {
  PENTA_EXPECT_ERROR(apply_kokkos_flag("--kokkos-"), InputError, "unknown flag");
  PENTA_EXPECT_ERROR(apply_kokkos_flag("--kokkos-thread=2"), InputError, "--kokkos-help");
  PENTA_EXPECT_ERROR(apply_kokkos_flag("--kokkos-num-threads"), InputError, "needs a value");
  for (const char* name : {"KOKKOS_NUM_THREADS", "KOKKOS_DEVICE_ID", "KOKKOS_TUNE_INTERNALS",
                           "KOKKOS_MAP_DEVICE_ID_BY"}) {
    for (const char* value : {"-1", "2x", "99999999999"}) {
      const ScopedEnvironment set(Variables{{name, value}});
      PENTA_EXPECT_ERROR(read_kokkos_settings(), InputError, name);
    }
  }
}

TEST_F(KokkosVariables, TheDeviceIdCountsAmongTheVisibleGpus) {
  EXPECT_EQ(choose_gpu(4), std::nullopt);
  apply_kokkos_flag("--kokkos-device-id=1");
  EXPECT_EQ(choose_gpu(4), 1);
  EXPECT_EQ(choose_gpu(0), std::nullopt) << "a login node can still check a plan";
  PENTA_EXPECT_ERROR(choose_gpu(1), InputError, "there is no GPU 1: one is visible");
  const ScopedEnvironment set(Variables{{"KOKKOS_VISIBLE_DEVICES", "2,3"}});
  EXPECT_EQ(choose_gpu(4), 3);
  PENTA_EXPECT_ERROR(choose_gpu(3), InputError, "there is no GPU 3: 3 are visible");
}

TEST_F(KokkosVariables, RanksAreSpreadOverTheGpus) {
  const ScopedEnvironment set(Variables{{"OMPI_COMM_WORLD_LOCAL_RANK", "6"}});
  apply_kokkos_flag("--kokkos-map-device-id-by=mpi_rank");
  EXPECT_EQ(choose_gpu(4), 2);
}

TEST_F(KokkosVariables, ARandomGpuIsDrawnOnce) {
  apply_kokkos_flag("--kokkos-map-device-id-by=random");
  const std::optional<int> first = choose_gpu(1000);
  EXPECT_EQ(choose_gpu(1000), first.value());
}

}  // namespace
}  // namespace penta
