// The first rung. One thread squares one difference, and the host adds up the squares. No two
// threads meet, so nothing has to be reduced on the device. The price is eight bytes a pair that
// are written, copied back and read again by a single core.

#include "core/teams.hpp"
#include "workloads/distance/device.hpp"

namespace penta::distance {

template <class Exec, class T>
void store_squares(const Pairs<T>& pairs, SquareOf<T>* squares, int block) {
  Kokkos::parallel_for(
      "penta::distance::host_sum", teams(Exec{}, blocks_to_cover(pairs.size, block), block),
      KOKKOS_LAMBDA(const Team<Exec>& team) {
        const std::int64_t first = std::int64_t{team.league_rank()} * block;
        Kokkos::parallel_for(Kokkos::TeamThreadRange(team, block), [&](int k) {
          if (first + k < pairs.size) squares[first + k] = pairs.square(first + k);
        });
      });
}

template <class Exec, class T>
class HostSum : public Solver {
 public:
  HostSum(const Request& request, const PointsOf<T>& points)
      : launch_(launch_over(request, points.size())),
        points_(points),
        squares_("penta::distance::squares", points.size()) {}

  Sum sum_squares(Stopwatch& stopwatch, double scale) override {
    const Pairs<T> pairs = points_.upload(stopwatch, scale);
    stopwatch.time("kernel",
                   [&] { store_squares<Exec>(pairs, squares_.data(), launch_.block.size()); });
    return squares_.template add_up<SumOf<T>>(stopwatch);
  }

  [[nodiscard]] std::optional<Launch> launch() const override { return launch_; }

 private:
  Launch launch_;
  DevicePoints<Exec, T> points_;
  Terms<Exec, SquareOf<T>> squares_;
};

std::unique_ptr<Solver> make_host_sum(const Request& request, const Points& points) {
  return make_solver<HostSum>(request, points);
}

}  // namespace penta::distance
