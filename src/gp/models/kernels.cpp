#include "gp/models/kernels.hpp"

#include <algorithm>
#include <cmath>
#include <functional>

#include "core/teams.hpp"
#include "gp/covariance/arch/simd_rows.hpp"
#include "gp/covariance/formulas.hpp"
#include "gp/instantiate.hpp"

namespace penta::gp {
namespace {

/// A thread that takes a strip of rows loads each fixed point once for all of them, and has that
/// many independent exponentials in flight.
constexpr int strip_rows = 4;
constexpr int axes_at_once = 8;
constexpr Index few_teams = 256;  ///< too few to fill a GPU, so each should be large
constexpr Index most_gpu_teams = Index{1} << 16;

template <class Exec>
Index team_count(const Exec& exec, Spread spread, Index tasks) {
  if (spread.one_team) return 1;
  return std::min(tasks, is_host<Exec> ? Index{exec.concurrency()} : most_gpu_teams);
}

/// Deals tasks to the teams in turn, which gives each an even share of a triangle.
template <class Exec, class Body>
void for_each_task(const char* label, const Exec& exec, Spread spread, Index tasks, Body body) {
  if (tasks == 0) return;
  Kokkos::parallel_for(
      label, teams(exec, team_count(exec, spread, tasks), spread.block),
      KOKKOS_LAMBDA(const Team<Exec>& team) {
        for (Index task = team.league_rank(); task < tasks; task += team.league_size()) {
          body(team, task);
        }
      });
}

/// Gives each thread a row, for work that needs no sum.
template <class Exec, class Body>
void for_each_row(const char* label, const Exec& exec, Spread spread, Index rows, Body body) {
  const Index piece = spread.block;
  for_each_task(
      label, exec, spread, blocks_to_cover(rows, piece),
      KOKKOS_LAMBDA(const Team<Exec>& team, Index task) {
        const Index top = task * piece;
        const Index bottom = top + piece < rows ? top + piece : rows;
        Kokkos::parallel_for(Kokkos::TeamThreadRange(team, top, bottom), body);
      });
}

/// For rows whose body is host code.
template <class Exec>
void for_each_host_row(const char* label, const Exec& exec, Spread spread, Index rows,
                       const std::function<void(Index)>& body) {
  constexpr Index chunk = 16;  // so that threads write to cache lines of their own
  const Index threads = team_count(exec, spread, blocks_to_cover(rows, chunk));
  Kokkos::parallel_for(label, Range<Exec>(exec, 0, threads), [=](Index thread) {
    for (Index first = thread * chunk; first < rows; first += threads * chunk) {
      for (Index row = first; row < std::min(first + chunk, rows); ++row) body(row);
    }
  });
}

/// The columns that rows `top` up to `bottom` have in `part`.
struct Columns {
  Index first;
  Index last;
};
constexpr Columns columns_of(Part part, Index top, Index bottom, Index count) {
  return {part == Part::upper ? top - top % row_alignment : 0,
          part == Part::lower ? bottom : count};
}

/// Subtracting before scaling loses nothing, however far from zero the coordinates lie.
template <class T>
KOKKOS_INLINE_FUNCTION T squared_offset(const Covariance<T>& covariance, T a, T b) {
  const T scaled = (a - b) * covariance.inverse_length;
  return scaled * scaled;
}

/// From a point to a fixed point.
template <class T>
struct PairOffsets {
  const MatrixRef<const T>& axes;
  const MatrixRef<const T>& points;
  Index row;
  Index column;

  KOKKOS_INLINE_FUNCTION T operator()(Index axis) const {
    return axes(axis, column) - points(row, axis);
  }
};

template <bool General, class T>
KOKKOS_INLINE_FUNCTION T covariance_between(const Covariance<T>& covariance,
                                            const MatrixRef<const T>& points, Index row,
                                            Index column) {
  const PairOffsets<T> offsets{covariance.axes, points, row, column};
  if (General) return scalar::evaluate(covariance.expression, offsets).value;
  T squared = 0;
  for (Index axis = 0; axis < points.cols; ++axis) {
    squared += squared_offset(covariance, covariance.axes(axis, column), points(row, axis));
  }
  return covariance.signal * scalar::rbf<T>(squared);
}

/// The sum of term(0) to term(count - 1), in every thread of the team.
template <class Member, class Term>
KOKKOS_INLINE_FUNCTION double team_sum(const Member& team, Index count, const Term& term) {
  double total = 0;
  Kokkos::parallel_reduce(
      Kokkos::TeamThreadRange(team, count), [&](Index i, double& sum) { sum += term(i); }, total);
  team.team_barrier();  // the next reduction reuses this one's scratch
  return total;
}

template <class Exec, class T>
void team_rbf_covariances(const Exec& exec, Spread spread, Covariance<T> covariance,
                          MatrixRef<const T> points, T noise, Part part, MatrixRef<T> out) {
  const Index strips = blocks_to_cover(out.rows, strip_rows);
  for_each_task(
      "penta::gp::covariances", exec, spread, strips,
      KOKKOS_LAMBDA(const Team<Exec>& team, Index task) {
        // The longest rows go first, so that the short ones fill the gaps at the end.
        const Index top = (part == Part::lower ? strips - 1 - task : task) * strip_rows;
        const Index bottom = top + strip_rows < out.rows ? top + strip_rows : out.rows;
        const Columns columns = columns_of(part, top, bottom, out.cols);
        Kokkos::parallel_for(
            Kokkos::TeamThreadRange(team, columns.first, columns.last), [&](Index column) {
              T squared[strip_rows] = {};
              for (Index axis = 0; axis < points.cols; ++axis) {
                const T fixed = covariance.axes(axis, column);
                for (int r = 0; r < strip_rows; ++r) {
                  const Index row = top + r < bottom ? top + r : top;
                  squared[r] += squared_offset(covariance, fixed, points(row, axis));
                }
              }
              for (int r = 0; r < strip_rows; ++r) {
                const T value = covariance.signal * scalar::rbf<T>(squared[r]);
                if (top + r < bottom)
                  out(top + r, column) = top + r == column ? value + noise : value;
              }
            });
      });
}

template <class Exec, class T>
void team_covariances(const Exec& exec, Spread spread, Covariance<T> covariance,
                      MatrixRef<const T> points, T noise, Part part, MatrixRef<T> out) {
  for_each_task(
      "penta::gp::expression_covariances", exec, spread, out.rows,
      KOKKOS_LAMBDA(const Team<Exec>& team, Index row) {
        const Columns columns = columns_of(part, row, row + 1, out.cols);
        Kokkos::parallel_for(
            Kokkos::TeamThreadRange(team, columns.first, columns.last), [&](Index column) {
              const T value = covariance_between<true>(covariance, points, row, column);
              out(row, column) = row == column ? value + noise : value;
            });
      });
}

template <bool General, class Exec, class T>
void team_weighted_sums(const Exec& exec, Spread spread, Covariance<T> covariance,
                        MatrixRef<const T> points, const T* weights, double offset,
                        MatrixRef<T> out) {
  if (!spread.one_team && out.rows < few_teams) spread.block = max_block;
  for_each_task(
      "penta::gp::weighted_sums", exec, spread, out.rows,
      KOKKOS_LAMBDA(const Team<Exec>& team, Index row) {
        const double sum = team_sum(team, covariance.axes.cols, [&](Index column) {
          return covariance_between<General>(covariance, points, row, column) * weights[column];
        });
        if (team.team_rank() == 0) out(row, 0) = static_cast<T>(offset + sum);
      });
}

/// The sums of one row of a gradient, for the coordinates from `first_axis` on that a thread can
/// keep in registers.
template <class Member, class T>
KOKKOS_INLINE_FUNCTION void sum_gradient_row(const Member& team, const Covariance<T>& term,
                                             Index factor, const MatrixRef<const T>& g, Index row,
                                             Index first_axis, const MatrixRef<double>& sums) {
  const MatrixRef<const T> points = term.axes.transposed();
  double mine[first_axis_sum + axes_at_once] = {};
  Kokkos::parallel_for(Kokkos::TeamThreadRange(team, row), [&](Index column) {
    const PairOffsets<T> offsets{term.axes, points, row, column};
    const auto entry = scalar::evaluate(term.expression, offsets, factor);
    const auto by =
        scalar::log_derivatives(term.expression.factors[factor], entry.squared_distance);
    const T weight = g(row, column) * entry.value;
    mine[signal_sum] += weight;
    mine[alpha_sum] += weight * by.alpha;
    for (int a = 0; a < axes_at_once; ++a) {
      if (first_axis_sum + first_axis + a >= sums.rows) continue;
      mine[first_axis_sum + a] +=
          weight * by.scale * scalar::axis_term(term.expression, factor, first_axis + a, offsets);
    }
  });
  for (int s = 0; s < first_axis_sum + axes_at_once; ++s) {
    const double own = mine[s];
    const double total = team_sum(team, team.team_size(), [own](Index /*thread*/) { return own; });
    const Index sum = s < first_axis_sum ? s : s + first_axis;
    if (team.team_rank() == 0 && sum < sums.rows) sums(sum, row) = total;
  }
}

template <class Exec, class T>
void team_gradient_sums(const Exec& exec, Spread spread, Covariance<T> term, Index factor,
                        MatrixRef<const T> g, MatrixRef<double> sums) {
  for_each_task(
      "penta::gp::gradient_sums", exec, spread, g.rows,
      KOKKOS_LAMBDA(const Team<Exec>& team, Index task) {
        for (Index axis = 0; axis < sums.rows - first_axis_sum; axis += axes_at_once) {
          sum_gradient_row(team, term, factor, g, g.rows - 1 - task, axis, sums);
        }
      });
}

}  // namespace

template <class Exec, class T>
void Kernels<Exec, T>::covariances(const Exec& exec, Spread spread, Covariance<T> covariance,
                                   MatrixRef<const T> points, T noise, Part part,
                                   MatrixRef<T> out) {
  if constexpr (is_host<Exec>) {
    if (spread.simd) {
      for_each_host_row("penta::gp::covariances", exec, spread, out.rows, [=](Index row) {
        const Columns columns = columns_of(part, row, row + 1, out.cols);
        SimdRows<T>::fill(covariance, points.block(row, 0, 1, points.cols), columns.first,
                          columns.last, &out(row, 0));
        if (row < out.cols) out(row, row) += noise;
      });
      return;
    }
  }
  if (covariance.expression.factors != nullptr) {
    team_covariances(exec, spread, covariance, points, noise, part, out);
  } else {
    team_rbf_covariances(exec, spread, covariance, points, noise, part, out);
  }
}

template <class Exec, class T>
void Kernels<Exec, T>::weighted_sums(const Exec& exec, Spread spread, Covariance<T> covariance,
                                     MatrixRef<const T> points, const T* weights, double offset,
                                     MatrixRef<T> out) {
  if constexpr (is_host<Exec>) {
    if (spread.simd) {
      for_each_host_row("penta::gp::weighted_sums", exec, spread, out.rows, [=](Index row) {
        const MatrixRef<const T> point = points.block(row, 0, 1, points.cols);
        out(row, 0) = static_cast<T>(offset + SimdRows<T>::dot(covariance, point, weights));
      });
      return;
    }
  }
  if (covariance.expression.factors != nullptr) {
    team_weighted_sums<true>(exec, spread, covariance, points, weights, offset, out);
  } else {
    team_weighted_sums<false>(exec, spread, covariance, points, weights, offset, out);
  }
}

template <class Exec, class T>
void Kernels<Exec, T>::gradient_sums(const Exec& exec, Spread spread, Covariance<T> term,
                                     Index factor, MatrixRef<const T> g, MatrixRef<double> sums) {
  if constexpr (is_host<Exec>) {
    if (spread.simd) {
      for_each_host_row("penta::gp::gradient_sums", exec, spread, g.rows, [=](Index row) {
        SimdRows<T>::gradient(term, factor, row, &g(row, 0), sums.block(0, row, sums.rows, 1));
      });
      return;
    }
  }
  team_gradient_sums(exec, spread, term, factor, g, sums);
}

template <class Exec, class T>
void Kernels<Exec, T>::add_trend(const Exec& exec, Spread spread, Polynomials polynomials,
                                 MatrixRef<const T> points, MatrixRef<T> out) {
  for_each_row(
      "penta::gp::add_trend", exec, spread, out.rows, KOKKOS_LAMBDA(Index row) {
        out(row, 0) = static_cast<T>(out(row, 0) + polynomials.value(0, points, row));
      });
}

template <class Exec, class T>
void Kernels<Exec, T>::trend_errors(const Exec& exec, Spread spread, Polynomials polynomials,
                                    MatrixRef<const T> points, MatrixRef<const T> k,
                                    MatrixRef<const T> v, MatrixRef<T> out) {
  for_each_task(
      "penta::gp::trend_errors", exec, spread, out.rows,
      KOKKOS_LAMBDA(const Team<Exec>& team, Index row) {
        for (Index j = 0; j < v.rows; ++j) {
          const double explained = team_sum(team, k.cols, [&](Index column) {
            return static_cast<double>(k(row, column)) * v(j, column);
          });
          if (team.team_rank() != 0) continue;
          out(row, j) = static_cast<T>(polynomials.value(1 + j, points, row) - explained);
        }
      });
}

template <class Exec, class T>
void Kernels<Exec, T>::row_products(const Exec& exec, Spread spread, MatrixRef<const T> a,
                                    MatrixRef<const T> b, Rescale rescale, MatrixRef<T> out,
                                    bool add) {
  for_each_task(
      "penta::gp::row_products", exec, spread, out.rows,
      KOKKOS_LAMBDA(const Team<Exec>& team, Index row) {
        const double sum = team_sum(team, a.cols, [&](Index column) {
          return static_cast<double>(a(row, column)) * b(row, column);
        });
        const double value = rescale.offset + rescale.scale * sum;
        if (team.team_rank() == 0) {
          out(row, 0) = static_cast<T>((add ? out(row, 0) : 0) +
                                       (value < rescale.least ? rescale.least : value));
        }
      });
}

template <class Exec, class T>
void Kernels<Exec, T>::fill_upper(const Exec& exec, Spread spread, bool symmetric,
                                  MatrixRef<T> matrix) {
  for_each_task(
      "penta::gp::fill_upper", exec, spread, matrix.rows,
      KOKKOS_LAMBDA(const Team<Exec>& team, Index row) {
        Kokkos::parallel_for(
            Kokkos::TeamThreadRange(team, row + 1, matrix.cols),
            [&](Index column) { matrix(row, column) = symmetric ? matrix(column, row) : T{0}; });
      });
}

template <class Exec, class T>
void Kernels<Exec, T>::copy(const Exec& exec, Spread spread, MatrixRef<const T> from,
                            MatrixRef<T> to, bool add) {
  for_each_row(
      "penta::gp::copy", exec, spread, to.rows, KOKKOS_LAMBDA(Index row) {
        for (Index column = 0; column < to.cols; ++column) {
          to(row, column) = add ? to(row, column) + from(row, column) : from(row, column);
        }
      });
}

PENTA_GP_INSTANTIATE(struct Kernels)

}  // namespace penta::gp
