// The second rung. The squares are added where they are made, by parallel_reduce: each thread keeps
// a sum of its own, and Kokkos joins those. The inputs are read once, nothing is written, and 16
// bytes come back in place of eight for each pair.

#include <algorithm>
#include <bit>
#include <limits>

#include "core/teams.hpp"
#include "workloads/distance/device.hpp"

namespace penta::distance {

template <class Exec, class T>
struct SumSquares {
  using value_type = SumOf<T>;

  Pairs<T> pairs;
  int block;

  KOKKOS_INLINE_FUNCTION void operator()(const Team<Exec>& team, value_type& sum) const {
    const std::int64_t stride = std::int64_t{team.league_size()} * block;
    value_type mine = sum;
    for (auto first = std::int64_t{team.league_rank()} * block; first < pairs.size;
         first += stride) {
      Kokkos::parallel_for(Kokkos::TeamThreadRange(team, block), [&](int k) {
        if (first + k < pairs.size) mine += pairs.square(first + k);
      });
    }
    sum = mine;
  }

  KOKKOS_INLINE_FUNCTION void init(value_type& sum) const { sum = {}; }
  KOKKOS_INLINE_FUNCTION void join(value_type& sum, const value_type& other) const { sum += other; }

  /// Kokkos 3 calls this one.
  KOKKOS_INLINE_FUNCTION void join(volatile value_type& sum,
                                   const volatile value_type& other) const {
    value_type joined{sum.low, sum.high};
    joined += value_type{other.low, other.high};
    sum.low = joined.low;
    sum.high = joined.high;
  }
};

template <class Exec, class T>
class Reduce : public Solver {
 public:
  Reduce(const Request& request, const PointsOf<T>& points)
      : launch_(launch_over(request, points.size())), points_(points) {
    launch_.grid_cols = std::min(launch_.grid_cols, most_teams);
  }

  Sum sum_squares(Stopwatch& stopwatch, double scale) override {
    const SumSquares<Exec, T> body{points_.upload(stopwatch, scale), launch_.block.size()};
    // A reduction on a GPU needs teams of a power of two threads; those past the block stay idle.
    const auto threads = static_cast<int>(std::bit_ceil(static_cast<unsigned>(body.block)));
    SumOf<T> sum;
    stopwatch.time("kernel", [&] {
      Kokkos::parallel_reduce("penta::distance::reduce", teams(Exec{}, launch_.grid_cols, threads),
                              body, sum);
    });
    return sum;
  }

  [[nodiscard]] std::optional<Launch> launch() const override { return launch_; }

 private:
  /// Kokkos counts the threads of a reduction in an int. Past this, a team takes several blocks.
  static constexpr std::int64_t most_teams = std::numeric_limits<int>::max() / max_block;

  Launch launch_;
  DevicePoints<Exec, T> points_;
};

std::unique_ptr<Solver> make_reduce(const Request& request, const Points& points) {
  return make_solver<Reduce>(request, points);
}

}  // namespace penta::distance
