#include "core/kokkos.hpp"
#include "core/random.hpp"
#include "workloads/distance/points.hpp"

namespace penta::distance {

PointsOf<std::int32_t> generate_points(std::int64_t size, std::uint64_t seed) {
  PointsOf<std::int32_t> points{.p = HostArray<std::int32_t>(size),
                                .q = HostArray<std::int32_t>(size)};
  const CounterRandom for_p(seed, 0);
  const CounterRandom for_q(seed, 1);
  // Each page then lies near the thread that will read it.
  Kokkos::parallel_for("penta::distance::generate",
                       Range<Kokkos::DefaultHostExecutionSpace>(0, size), [&](std::int64_t i) {
                         points.p[i] = static_cast<std::int32_t>(for_p.bits(i) % 100);
                         points.q[i] = static_cast<std::int32_t>(for_q.bits(i) % 100);
                       });
  Kokkos::fence();
  return points;
}

}  // namespace penta::distance
