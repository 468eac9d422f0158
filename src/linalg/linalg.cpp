/// The public routines: they check shapes, settle the empty cases, and call one of the two engines.

#include <penta/linalg.hpp>

#include <algorithm>
#include <type_traits>

#include "core/kokkos.hpp"
#include "linalg/engine.hpp"
#include "linalg/errors.hpp"

namespace penta::linalg {
namespace {

template <class Exec, class T>
using Engine = std::conditional_t<is_host<Exec>, HostEngine<Exec, T>, DeviceEngine<Exec, T>>;

template <class T>
Extent extent_of(MatrixRef<T> matrix) {
  return {matrix.rows, matrix.cols};
}

template <class T>
struct SetToZero {
  MatrixRef<T> c;
  KOKKOS_FUNCTION void operator()(Index element) const {
    c.data[element / c.cols * c.row_stride + element % c.cols * c.col_stride] = 0;
  }
};

template <class Exec, class T>
void factor_or_throw(const Exec& exec, Factorisation method, MatrixRef<T> a, const Tuning& tuning) {
  if (a.rows == 0) return;
  if (const auto bad = Engine<Exec, T>::factor(exec, method, a, tuning)) {
    throw_bad_pivot(method, *bad, a.rows);
  }
}

}  // namespace
}  // namespace penta::linalg

namespace penta::detail {

template <class Exec, class T>
void Linalg<Exec, T>::matmul(const Exec& exec, MatrixRef<const T> a, MatrixRef<const T> b,
                             MatrixRef<T> c, const Tuning& tuning) {
  linalg::require_product(linalg::extent_of(a), linalg::extent_of(b), linalg::extent_of(c),
                          c.data == a.data || c.data == b.data);
  if (c.rows == 0 || c.cols == 0) return;
  if (a.cols == 0) {
    Kokkos::parallel_for("penta::linalg::empty_product", Range<Exec>(exec, 0, c.rows * c.cols),
                         linalg::SetToZero<T>{c});
    return;
  }
  linalg::Engine<Exec, T>::matmul(exec, a, b, c, tuning);
}

template <class Exec, class T>
void Linalg<Exec, T>::cholesky(const Exec& exec, MatrixRef<T> a, const Tuning& tuning) {
  linalg::require_square("cholesky", linalg::extent_of(a));
  linalg::factor_or_throw(exec, linalg::Factorisation::cholesky, a, tuning);
}

template <class Exec, class T>
void Linalg<Exec, T>::lu(const Exec& exec, MatrixRef<T> a, const Tuning& tuning) {
  linalg::require_square("lu", linalg::extent_of(a));
  linalg::factor_or_throw(exec, linalg::Factorisation::lu, a, tuning);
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
  linalg::Engine<Exec, T>::solve(exec, system, b, tuning);
}

template <class Exec, class T>
LaunchShape Linalg<Exec, T>::matmul_shape(const Exec& exec, Index rows, Index cols, Index depth,
                                          const Tuning& tuning) {
  return linalg::Engine<Exec, T>::matmul_shape(
      exec, std::max<Index>(rows, 1), std::max<Index>(cols, 1), std::max<Index>(depth, 1), tuning);
}

template <class Exec, class T>
LaunchShape Linalg<Exec, T>::factor_shape(const Exec& exec, Index n, const Tuning& tuning) {
  return linalg::Engine<Exec, T>::factor_shape(exec, std::max<Index>(n, 1), tuning);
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
