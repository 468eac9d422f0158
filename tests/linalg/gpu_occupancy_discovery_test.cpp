/// Pivoted LU on a GPU where not all teams of a panel run at once. Occupancy discovery without
/// polling forces that: it closes as soon as one team has started.

#include <gtest/gtest.h>

#include "core/kokkos.hpp"

#ifdef KOKKOS_ENABLE_CUDA

#include <vector>

#include "linalg/device/factorisations/pivoted_lu.hpp"
#include "tests/linalg/fixture.hpp"

namespace penta::test {
namespace {

namespace gpu = linalg::gpu;

class GpuOccupancyDiscovery : public Linalg {};

/// Each team that takes part notes the count that it was told.
struct NoteCountKernel {
  static constexpr int threads = 1024;
  static constexpr int teams_per_sm = 1;
  struct Scratch {
    int mailbox;
  };

  gpu::OccupancyDiscovery discovery;
  int* counts;

  PENTA_DEVICE void operator()(gpu::TeamContext team) const {
    int& mailbox = static_cast<Scratch*>(team.scratch)->mailbox;
    team.index = discovery.arrive(team, mailbox);
    team.count = discovery.count_present(team, mailbox);
    if (team.index < team.count) team.once([&] { counts[team.index] = team.count; });
  }
};

TEST_P(GpuOccupancyDiscovery, EndsWithMoreTeamsThanTheDeviceHolds) {
  const Kokkos::Cuda exec;
  const int teams = 8 * gpu::multiprocessors(exec);
  const Array<gpu::OccupancyDiscovery::State, Kokkos::Cuda> state("state");
  const Array<int*, Kokkos::Cuda> counts("counts", teams);
  gpu::launch(
      "penta::test::discovery", exec, teams,
      NoteCountKernel{{state.data(), gpu::OccupancyDiscovery::default_max_polls}, counts.data()});

  std::vector<int> noted(teams);
  Kokkos::deep_copy(HostSpan<int*>(noted.data(), teams), counts);
  const int present = noted[0];
  ASSERT_TRUE(present >= 1 && present < teams) << present;
  for (int rank = 0; rank < teams; ++rank) ASSERT_EQ(noted[rank], rank < present ? present : 0);
}

TEST_P(GpuOccupancyDiscovery, PivotedLuGivesTheSameBitsWithFewerTeams) {
  constexpr Index n = 1500;
  const Matrix a = random_matrix(n, n, 7);
  Matrix expected = a;
  std::vector<int> expected_pivots(n);
  run().lu_pivoted(expected, expected_pivots, {});

  Matrix found = a;
  std::vector<int> pivots(n);
  const HostSpan<double*> on_host(found.storage.data(), found.storage.size());
  const Array<double*, Kokkos::Cuda> elements("a", on_host.size());
  const Array<int*, Kokkos::Cuda> rows("pivots", n);
  Kokkos::deep_copy(elements, on_host);
  gpu::lu_pivoted<double>(Kokkos::Cuda(), {elements.data(), n, n, n, 1}, matrix_ref(rows), {}, 0);
  Kokkos::deep_copy(on_host, elements);
  Kokkos::deep_copy(HostSpan<int*>(pivots.data(), n), rows);
  EXPECT_EQ(pivots, expected_pivots);
  EXPECT_TRUE(found.same_bits(expected));
}

INSTANTIATE_TEST_SUITE_P(On, GpuOccupancyDiscovery,
                         testing::Values(std::tuple(Backend::cuda, Precision::f64)), name_of_case);

}  // namespace
}  // namespace penta::test

#endif
