/// The public routines: they check shapes, settle the empty cases, and call one of the two engines.

#include <penta/linalg.hpp>

#include <algorithm>
#include <string_view>

#include "core/kokkos.hpp"
#include "linalg/elementwise.hpp"
#include "linalg/engine_for.hpp"
#include "linalg/errors.hpp"
#include "linalg/inverse.hpp"
#include "linalg/lu_checks.hpp"

namespace penta::linalg {
namespace {

template <class T>
Extent extent_of(MatrixRef<T> matrix) {
  return {matrix.rows, matrix.cols};
}

template <class Exec, class T>
void checked_product(std::string_view routine, const Exec& exec, MatrixRef<const T> a,
                     MatrixRef<const T> b, MatrixRef<T> c, Update<T> update, Part part,
                     const Tuning& tuning) {
  require_product(routine, extent_of(a), extent_of(b), extent_of(c),
                  c.data == a.data || c.data == b.data);
  if (c.rows == 0 || c.cols == 0) return;
  if (a.cols == 0 || update.alpha == 0) return scale(exec, update.beta, c, part);
  engine<Exec, T>().matmul(exec, a, b, c, update, part, tuning);
}

template <class Exec, class T>
void factor_or_throw(const Exec& exec, Factorisation method, MatrixRef<T> a, const Tuning& tuning) {
  require_square(method == Factorisation::lu ? "lu" : "cholesky", extent_of(a));
  if (a.rows == 0) return;
  if (const auto bad = engine<Exec, T>().factor(exec, method, a, tuning)) {
    throw_bad_pivot(method, *bad, a.rows);
  }
}

}  // namespace
}  // namespace penta::linalg

namespace penta::detail {

template <class Exec, class T>
void Linalg<Exec, T>::matmul(const Exec& exec, MatrixRef<const T> a, MatrixRef<const T> b,
                             MatrixRef<T> c, const Tuning& tuning) {
  linalg::checked_product<Exec, T>("matmul", exec, a, b, c, {}, linalg::Part::all, tuning);
}

template <class Exec, class T>
void Linalg<Exec, T>::gemm(const Exec& exec, T alpha, MatrixRef<const T> a, MatrixRef<const T> b,
                           T beta, MatrixRef<T> c, const Tuning& tuning) {
  linalg::checked_product<Exec, T>("gemm", exec, a, b, c, {alpha, beta}, linalg::Part::all, tuning);
}

template <class Exec, class T>
void Linalg<Exec, T>::syrk(const Exec& exec, T alpha, MatrixRef<const T> a, T beta, MatrixRef<T> c,
                           const Tuning& tuning) {
  linalg::checked_product<Exec, T>("syrk", exec, a, a.transposed(), c, {alpha, beta},
                                   linalg::Part::lower, tuning);
}

template <class Exec, class T>
void Linalg<Exec, T>::cholesky(const Exec& exec, MatrixRef<T> a, const Tuning& tuning) {
  linalg::factor_or_throw(exec, linalg::Factorisation::cholesky, a, tuning);
}

template <class Exec, class T>
void Linalg<Exec, T>::cholesky_inverse(const Exec& exec, MatrixRef<T> a, const Tuning& tuning) {
  linalg::require_square("cholesky_inverse", linalg::extent_of(a));
  if (a.rows > 0) linalg::invert_from_factor(exec, a, tuning);
}

template <class Exec, class T>
void Linalg<Exec, T>::lu(const Exec& exec, MatrixRef<T> a, const Tuning& tuning) {
  linalg::require_square("lu", linalg::extent_of(a));
  if (a.rows == 0) return;
  const linalg::GrowthCheck<Exec, T> growth(exec, a.as_const());
  linalg::factor_or_throw(exec, linalg::Factorisation::lu, a, tuning);
  if (const auto bad = growth.first_grown_row()) linalg::throw_growth(*bad, a.rows, growth.limit());
}

template <class Exec, class T>
void Linalg<Exec, T>::lu_symmetric(const Exec& exec, MatrixRef<T> a, const Tuning& tuning) {
  linalg::factor_or_throw(exec, linalg::Factorisation::lu, a, tuning);
}

template <class Exec, class T>
void Linalg<Exec, T>::lu_pivoted(const Exec& exec, MatrixRef<T> a, MatrixRef<int> pivots,
                                 const Tuning& tuning) {
  linalg::require_square("lu", linalg::extent_of(a));
  linalg::require_length("lu", "pivots", pivots.rows, a.rows);
  if (a.rows == 0) return;
  linalg::engine<Exec, T>().lu_pivoted(exec, a, pivots, tuning);
  if (const auto bad = linalg::first_singular_pivot(exec, a.as_const())) {
    linalg::throw_singular(*bad, a.rows);
  }
}

template <class Exec, class T>
void Linalg<Exec, T>::lu_solve(const Exec& exec, MatrixRef<const T> factor,
                               MatrixRef<const int> pivots, MatrixRef<T> b, const Tuning& tuning) {
  linalg::require_system(linalg::extent_of(factor), linalg::extent_of(b));
  linalg::require_length("lu_solve", "pivots", pivots.rows, factor.rows);
  if (b.rows == 0 || b.cols == 0) return;
  linalg::engine<Exec, T>().swap_rows(exec, b, pivots, tuning);
  solve_triangular(exec, Triangle::unit_lower, factor, b, tuning);
  solve_triangular(exec, Triangle::upper, factor, b, tuning);
}

template <class Exec, class T>
void Linalg<Exec, T>::solve(const Exec& exec, MatrixRef<T> a, MatrixRef<T> b,
                            const Tuning& tuning) {
  linalg::require_system(linalg::extent_of(a), linalg::extent_of(b));
  const auto pivots = linalg::allocate_workspace<int, Exec>("penta::linalg::pivots", a.rows);
  lu_pivoted(exec, a, matrix_ref(pivots), tuning);
  lu_solve(exec, a.as_const(), matrix_ref(pivots).as_const(), b, tuning);
  exec.fence();
}

template <class Exec, class T>
void Linalg<Exec, T>::batched_cholesky(const Exec& exec, BatchRef<T> a, MatrixRef<int> status,
                                       const Tuning& tuning) {
  linalg::require_square("batched::cholesky", linalg::extent_of(a.first));
  linalg::require_length("batched::cholesky", "status", status.rows, a.count);
  if (a.count == 0) return;
  if (a.first.rows == 0) return linalg::scale(exec, 0, status, linalg::Part::all);
  linalg::engine<Exec, T>().batched_cholesky(exec, a, status, tuning);
}

template <class Exec, class T>
void Linalg<Exec, T>::batched_cholesky_solve(const Exec& exec, BatchRef<const T> factors,
                                             BatchRef<T> b) {
  linalg::require_system(linalg::extent_of(factors.first), linalg::extent_of(b.first));
  linalg::require_same_count(factors.count, b.count);
  if (b.count == 0 || b.first.rows == 0 || b.first.cols == 0) return;
  linalg::engine<Exec, T>().batched_cholesky_solve(exec, factors, b);
}

template <class Exec, class T>
void Linalg<Exec, T>::solve_triangular(const Exec& exec, Triangle triangle,
                                       MatrixRef<const T> factor, MatrixRef<T> b,
                                       const Tuning& tuning) {
  linalg::require_system(linalg::extent_of(factor), linalg::extent_of(b));
  if (b.rows == 0 || b.cols == 0) return;
  const linalg::Triangular<T> system{
      .matrix = triangle == Triangle::lower_transposed ? factor.transposed() : factor,
      .lower = triangle == Triangle::lower || triangle == Triangle::unit_lower,
      .unit_diagonal = triangle == Triangle::unit_lower};
  linalg::engine<Exec, T>().solve(exec, system, b, tuning);
}

template <class Exec, class T>
LaunchShape Linalg<Exec, T>::matmul_shape(const Exec& exec, Index rows, Index cols, Index depth,
                                          const Tuning& tuning) {
  return linalg::engine<Exec, T>().matmul_shape(
      exec, std::max<Index>(rows, 1), std::max<Index>(cols, 1), std::max<Index>(depth, 1), tuning);
}

template <class Exec, class T>
LaunchShape Linalg<Exec, T>::factor_shape(const Exec& exec, Index n, const Tuning& tuning) {
  return linalg::engine<Exec, T>().factor_shape(exec, std::max<Index>(n, 1), tuning);
}

#ifdef KOKKOS_ENABLE_SERIAL
template struct Linalg<Kokkos::Serial, float>;
template struct Linalg<Kokkos::Serial, double>;
#endif
#ifdef KOKKOS_ENABLE_OPENMP
template struct Linalg<Kokkos::OpenMP, float>;
template struct Linalg<Kokkos::OpenMP, double>;
#endif
#ifdef KOKKOS_ENABLE_CUDA
template struct Linalg<Kokkos::Cuda, float>;
template struct Linalg<Kokkos::Cuda, double>;
#endif

}  // namespace penta::detail
