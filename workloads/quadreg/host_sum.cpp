// The first rung: each thread writes the terms of one pair, seven for a parabola, into arrays that
// the host then fetches and adds up. The kernel is simple, but three and a half times the input
// travels back, and one core does all the adding.

#include <functional>
#include <numeric>

#include "workloads/quadreg/device_solver.hpp"

namespace penta::quadreg {
namespace {

/// The sum at `index` has the array that starts at terms[(index - 1) × rows].
template <class Exec, class Real>
void write_terms(const DevicePairs<Real>& pairs, const Basis& basis, int degree,
                 const Launch& launch, Real* terms) {
  const int block = launch.block.size();
  Kokkos::parallel_for(
      "penta::quadreg::write_terms", teams(Exec(), launch.grid_cols, block),
      KOKKOS_LAMBDA(const Team<Exec>& team) {
        Kokkos::parallel_for(Kokkos::TeamThreadRange(team, block), [&](int thread) {
          const std::int64_t row = std::int64_t{team.league_rank()} * block + thread;
          if (row >= pairs.rows) return;
          for_each_term<max_degree>(
              degree, basis.x.centred<double, double>(pairs.x[row]),
              basis.y.centred<double, double>(pairs.y[row]), [&](int index, double term) {
                terms[(index - 1) * pairs.rows + row] = static_cast<Real>(term);
              });
        });
      });
}

template <class Exec, class Real>
class HostSum final : public DeviceSolver<Exec, Real> {
 public:
  HostSum(const Pairs<Real>& pairs, int degree, Block block)
      : DeviceSolver<Exec, Real>(pairs, block, blocks_to_cover(pairs.rows(), block.size())),
        degree_(degree),
        host_terms_((sum_count(degree) - 1) * pairs.rows()),
        terms_("penta::quadreg::terms", host_terms_) {}

  Sums sum(const Basis& basis, Pass /*pass*/, Stopwatch& stopwatch) override {
    const DevicePairs<Real> pairs = this->pairs();
    Sums sums;
    stopwatch.time("kernel", [&] {
      write_terms<Exec>(pairs, basis, degree_, *this->launch(), terms_.data());
    });
    terms_.download(stopwatch);
    stopwatch.time("host", [&] {
      for (int index = 1; index < sum_count(degree_); ++index) {
        const Real* terms = host_terms_.data() + (index - 1) * pairs.rows;
        sums.values[index].hi = std::reduce(terms, terms + pairs.rows, 0.0, std::plus<double>());
      }
    });
    return sums;
  }

 private:
  int degree_;
  HostArray<Real> host_terms_;
  Mirrored<Exec, Real> terms_;
};

}  // namespace

std::unique_ptr<Solver> make_host_sum(const Request& request, const Data& data, int degree) {
  return make_rung<HostSum>(request.backend, data, degree, choose_block(request, {.cols = 256}));
}

}  // namespace penta::quadreg
