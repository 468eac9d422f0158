// The second rung adds the terms where they are made, in one parallel_reduce over all the sums.
// No array is written, and only the sums come back.

#include <algorithm>
#include <bit>

#include "workloads/quadreg/device_solver.hpp"

namespace penta::quadreg {
namespace {

template <int Capacity>
struct Reduced : PowerSums<double, Capacity> {
  KOKKOS_INLINE_FUNCTION void operator+=(const Reduced& other) {
    for (int i = 0; i < sum_count(Capacity); ++i) this->values[i] += other.values[i];
  }

  /// Kokkos 3 joins through volatile references.
  KOKKOS_INLINE_FUNCTION void operator+=(const volatile Reduced& other) volatile {
    for (int i = 0; i < sum_count(Capacity); ++i)
      this->values[i] = this->values[i] + other.values[i];
  }
};

template <class Exec, class Real, int Capacity>
struct AddPairs {
  DevicePairs<Real> pairs;
  Basis basis;
  int degree;
  int block;

  KOKKOS_FUNCTION void operator()(const Team<Exec>& team, Reduced<Capacity>& total) const {
    Reduced<Capacity> mine;
    Kokkos::parallel_for(Kokkos::TeamThreadRange(team, block), [&](int thread) {
      const std::int64_t row = std::int64_t{team.league_rank()} * block + thread;
      if (row < pairs.rows) mine.template add<double>(basis, pairs.x[row], pairs.y[row], degree);
    });
    total += mine;
  }
};

template <class Exec, class Real>
class Reduce final : public DeviceSolver<Exec, Real> {
 public:
  Reduce(const Pairs<Real>& pairs, int degree, Block block)
      : DeviceSolver<Exec, Real>(pairs, block, blocks_to_cover(pairs.rows(), block.size())),
        degree_(degree) {}

  Sums sum(const Basis& basis, Pass /*pass*/, Stopwatch& stopwatch) override {
    Sums sums;
    stopwatch.time("kernel",
                   [&] { sums = degree_ <= 2 ? reduce<2>(basis) : reduce<max_degree>(basis); });
    return sums;
  }

 private:
  template <int Capacity>
  [[nodiscard]] Sums reduce(const Basis& basis) const {
    // A GPU's team reduces over whole warps, a power of two of them. Threads past the block add 0.
    const Launch launch = *this->launch();
    const int block = launch.block.size();
    const auto threads = static_cast<int>(std::bit_ceil<unsigned>(std::max(block, 32)));
    Reduced<Capacity> total;
    Kokkos::parallel_reduce("penta::quadreg::reduce", teams(Exec(), launch.grid_cols, threads),
                            AddPairs<Exec, Real, Capacity>{this->pairs(), basis, degree_, block},
                            total);
    Sums sums;
    sums.absorb(total);
    return sums;
  }

  int degree_;
};

}  // namespace

std::unique_ptr<Solver> make_reduce(const Request& request, const Data& data, int degree) {
  return make_rung<Reduce>(request.backend, data, degree, choose_block(request, {.cols = 256}));
}

}  // namespace penta::quadreg
