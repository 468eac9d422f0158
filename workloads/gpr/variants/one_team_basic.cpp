/// Rung 1: the textbook algorithms, in a single team. The entries of one column of the factor do
/// not depend on each other, so the threads share them out, and meet at a barrier before the next
/// column. Barriers only work within a team: this is what confines it to one multiprocessor.

#include <cmath>

#include <penta/linalg.hpp>

#include "core/teams.hpp"
#include "gp/storage.hpp"
#include "harness/dispatch.hpp"
#include "workloads/gpr/solver.hpp"

namespace penta::gpr {
namespace {

/// The first `count` entries of row i of `a` times those of column j of `b`. Four sums keep four
/// loads and multiply-adds in flight.
template <class T>
KOKKOS_INLINE_FUNCTION T row_times_column(const MatrixRef<T>& a, Index i, const MatrixRef<T>& b,
                                          Index j, Index count) {
  T sums[4] = {};
  Index k = 0;
  for (; k + 4 <= count; k += 4) {
    for (int lane = 0; lane < 4; ++lane) sums[lane] += a(i, k + lane) * b(k + lane, j);
  }
  for (; k < count; ++k) sums[0] += a(i, k) * b(k, j);
  return (sums[0] + sums[1]) + (sums[2] + sums[3]);
}

/// Cholesky, or Doolittle's LU, a column at a time. `stop` gets the number of columns that were
/// finished, and the last pivot.
template <class Exec, class T>
void factor_by_columns(const Teams<Exec>& one_team, bool lu, MatrixRef<T> a, double limit,
                       double* stop) {
  Kokkos::parallel_for(
      "penta::gpr::basic_factor", one_team, KOKKOS_LAMBDA(const Team<Exec>& team) {
        const MatrixRef<T> upper = lu ? a : a.transposed();
        T pivot = 0;
        Index j = 0;
        for (; j < a.rows; ++j) {
          Kokkos::parallel_for(Kokkos::TeamThreadRange(team, j, a.rows), [&](Index i) {
            a(i, j) -= row_times_column(a, i, upper, j, j);
            if (lu && i > j) a(j, i) -= row_times_column(a, j, upper, i, j);
          });
          team.team_barrier();
          pivot = a(j, j);
          if (!(pivot > limit)) break;  // every thread sees the same pivot, so all of them leave
          const T diagonal = lu ? pivot : std::sqrt(pivot);
          Kokkos::parallel_for(Kokkos::TeamThreadRange(team, j + 1, a.rows),
                               [&](Index i) { a(i, j) /= diagonal; });
          team.team_barrier();
          if (team.team_rank() == 0) a(j, j) = diagonal;
        }
        if (team.team_rank() == 0) {
          stop[0] = static_cast<double>(j);
          stop[1] = pivot;
        }
      });
}

/// Substitution: as each unknown is found, the threads take it out of the remaining equations.
template <class Exec, class T>
void substitute(const Teams<Exec>& one_team, Triangle triangle, MatrixRef<const T> factor,
                MatrixRef<T> b) {
  const bool forward = triangle == Triangle::lower || triangle == Triangle::unit_lower;
  const bool unit = triangle == Triangle::unit_lower;
  const MatrixRef<const T> t =
      triangle == Triangle::lower_transposed ? factor.transposed() : factor;
  Kokkos::parallel_for(
      "penta::gpr::basic_solve", one_team, KOKKOS_LAMBDA(const Team<Exec>& team) {
        for (Index column = 0; column < b.cols; ++column) {
          for (Index step = 0; step < b.rows; ++step) {
            const Index k = forward ? step : b.rows - 1 - step;
            const T unknown = unit ? b(k, column) : b(k, column) / t(k, k);
            const Index first = forward ? k + 1 : 0;
            const Index last = forward ? b.rows : k;
            Kokkos::parallel_for(Kokkos::TeamThreadRange(team, first, last),
                                 [&](Index i) { b(i, column) -= t(i, k) * unknown; });
            team.team_barrier();
            if (team.team_rank() == 0) b(k, column) = unknown;
          }
        }
      });
}

template <class Exec, class T>
class TextbookSolver final : public gp::Solver<T> {
 public:
  TextbookSolver(const Exec& exec, GpMethod method, int block)
      : gp::Solver<T>(method), exec_(exec), block_(block), stop_("penta::gpr::stop", 1, 2) {}

  /// Neighbouring GPU threads take neighbouring rows, whereas one CPU thread runs along a row.
  [[nodiscard]] bool column_major() const override { return !is_host<Exec>; }

  void factor(MatrixRef<T> matrix, double limit) override {
    factor_by_columns<Exec>(one_team(), is_lu(), matrix, limit, stop_.device().data);
    stop_.download(exec_);
    exec_.fence();
    const auto finished = static_cast<Index>(stop_.host()(0, 0));
    if (finished < matrix.rows) gp::refuse_pivot(finished, stop_.host()(0, 1));
  }

  void solve(MatrixRef<const T> factor, MatrixRef<T> b) override {
    substitute<Exec>(one_team(), is_lu() ? Triangle::unit_lower : Triangle::lower, factor, b);
    substitute<Exec>(one_team(), is_lu() ? Triangle::upper : Triangle::lower_transposed, factor, b);
  }

  void solve_lower(MatrixRef<const T> factor, MatrixRef<T> b) override {
    substitute<Exec>(one_team(), Triangle::lower, factor, b);
  }

 private:
  [[nodiscard]] Teams<Exec> one_team() const { return teams(exec_, 1, block_); }
  [[nodiscard]] bool is_lu() const { return this->method() == GpMethod::lu; }

  Exec exec_;
  int block_;
  gp::Mirrored<Exec, double> stop_;
};

}  // namespace

Solver one_team_basic(const Request& request, const Problem& problem) {
  const Block block = choose_block(request, {.cols = max_block});
  return dispatch(request.backend, problem.precision, [&]<class Exec, class T>(Exec exec, T) {
    return make_solver<T>(
        request, problem,
        std::make_unique<TextbookSolver<Exec, T>>(exec, problem.method, block.size()),
        gp::Spread{.one_team = true, .block = block.size(), .simd = false}, Launch{.block = block});
  });
}

}  // namespace penta::gpr
