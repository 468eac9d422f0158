// What a user of Kokkos Kernels would write. Its BLAS has no norm of a difference, and would square
// integers in 32 bits, so the differences are first stored as doubles.

#include <KokkosBlas1_dot.hpp>

#include "baselines/distance/baselines.hpp"
#include "harness/dispatch.hpp"

namespace penta::distance {

template <class Exec>
using Differences = Kokkos::View<double*, Kokkos::Device<Exec, typename Exec::memory_space>>;

template <class Exec, class T>
void store_differences(const Pairs<T>& pairs, const Differences<Exec>& differences) {
  Kokkos::parallel_for(
      "penta::distance::differences", Range<Exec>(0, pairs.size), KOKKOS_LAMBDA(std::int64_t i) {
        differences(i) = (static_cast<double>(pairs.p[i]) - pairs.q[i]) * pairs.scale;
      });
}

Solver kokkos_kernels(const Request& request, const Problem& problem) {
  return dispatch(request.backend, problem.points, [&]<class Exec>(Exec, const auto& points) {
    const Differences<Exec> differences("penta::distance::differences", points.p.size());
    return make_solver(request, points, [=](auto pairs, Stopwatch& stopwatch) {
      return stopwatch.time("kernel", [&]() -> double {
        store_differences<Exec>(pairs, differences);
        return KokkosBlas::dot(differences, differences);
      });
    });
  });
}

}  // namespace penta::distance
