// What a user of Kokkos Kernels would write. Its BLAS has no norm of a difference, and would square
// integers in 32 bits, so the differences are first stored as doubles.

#include <KokkosBlas1_dot.hpp>

#include "baselines/distance/baselines.hpp"
#include "workloads/distance/device.hpp"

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

template <class Exec, class T>
class KokkosKernelsDot : public Solver {
 public:
  KokkosKernelsDot(const Request& /*request*/, const PointsOf<T>& points)
      : points_(points), differences_("penta::distance::differences", points.p.size()) {}

  Sum sum_squares(Stopwatch& stopwatch, double scale) override {
    const Pairs<T> pairs = points_.upload(stopwatch, scale);
    RealSum sum;
    stopwatch.time("kernel", [&] {
      store_differences<Exec>(pairs, differences_);
      sum.high = KokkosBlas::dot(differences_, differences_);
    });
    return sum;
  }

  [[nodiscard]] bool sums_plainly() const override { return true; }

 private:
  DevicePoints<Exec, T> points_;
  Differences<Exec> differences_;
};

std::unique_ptr<Solver> make_kokkos_kernels(const Request& request, const Points& points) {
  return make_solver<KokkosKernelsDot>(request, points);
}

}  // namespace penta::distance
