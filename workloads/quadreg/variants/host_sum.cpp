/// The first rung: each thread writes the terms of one pair, seven for a parabola, into arrays that
/// the host then fetches and adds up. The kernel is simple, but three and a half times the input
/// travels back, and one core does all the adding.

#include <functional>
#include <numeric>

#include "core/teams.hpp"
#include "harness/dispatch.hpp"
#include "workloads/quadreg/solver.hpp"

namespace penta::quadreg {

/// Row k - 1 of `terms` gets the terms of sum k.
template <class Exec, class Real>
void write_terms(Exec exec, PassInput<Real> in, Real* data, int block) {
  const Array<Real**, Exec> terms(data, sum_count(in.degree) - 1, in.rows);
  Kokkos::parallel_for(
      "penta::quadreg::write_terms", teams(exec, blocks_to_cover(in.rows, block), block),
      KOKKOS_LAMBDA(const Team<Exec>& team) {
        Kokkos::parallel_for(Kokkos::TeamThreadRange(team, block), [&](int thread) {
          const std::int64_t i = std::int64_t{team.league_rank()} * block + thread;
          if (i >= in.rows) return;
          const Basis& basis = in.basis;
          for_each_term<max_degree>(
              in.degree, basis.x.centred<double, double>(in.x[i]),
              basis.y.centred<double, double>(in.y[i]),
              [&](int k, double term) { terms(k - 1, i) = static_cast<Real>(term); });
        });
      });
}

Solver host_sum(const Request& request, const Problem& problem) {
  const std::int64_t rows = rows_of(problem.data);
  const int arrays = sum_count(problem.degree) - 1;
  const Launch launch = launch_over(rows, choose_block(request, {.cols = 256}));
  return dispatch(request.backend, problem.precision, [&]<class Exec, class Real>(Exec exec, Real) {
    const Mirror<Real> terms(request.backend, "penta::quadreg::terms", arrays * rows);
    const auto sum = [=](const PassInput<Real>& in, Stopwatch& stopwatch) {
      stopwatch.time("kernel", [&] { write_terms(exec, in, terms.data(), launch.block.size()); });
      terms.download(stopwatch);
      return stopwatch.time("host", [&] {
        Sums sums;
        for (int k = 1; k <= arrays; ++k) {
          const Real* first = &terms.host()[(k - 1) * rows];
          sums.values[k].hi = std::reduce(first, first + rows, 0.0, std::plus<double>());
        }
        return sums;
      });
    };
    return make_solver<Real>(request, problem, sum, launch);
  });
}

}  // namespace penta::quadreg
