#pragma once

/// Dense linear algebra on Kokkos Views of float or double: any layout, and subviews.
/// Work is queued on the given execution space instance, like a parallel_for; the factorisations
/// also wait for it, since they report bad pivots. Bad shapes throw InputError.

#include <Kokkos_Core.hpp>
#include <type_traits>

#include <penta/error.hpp>
#include <penta/matrix_ref.hpp>
#include <penta/tuning.hpp>

namespace penta {

/// Which triangular system a factored matrix is read as.
enum class Triangle {
  lower,             ///< L, as cholesky() leaves it
  lower_transposed,  ///< Lᵀ, read from the lower triangle
  unit_lower,        ///< L with ones on its diagonal, as lu() leaves it
  upper,             ///< U, as lu() leaves it
};

namespace detail {

/// The compiled routines, for every enabled execution space, in float and double.
template <class Exec, class T>
struct Linalg {
  static void matmul(const Exec& exec, MatrixRef<const T> a, MatrixRef<const T> b, MatrixRef<T> c,
                     const Tuning& tuning);
  static void gemm(const Exec& exec, T alpha, MatrixRef<const T> a, MatrixRef<const T> b, T beta,
                   MatrixRef<T> c, const Tuning& tuning);
  static void syrk(const Exec& exec, T alpha, MatrixRef<const T> a, T beta, MatrixRef<T> c,
                   const Tuning& tuning);
  static void cholesky(const Exec& exec, MatrixRef<T> a, const Tuning& tuning);
  static void cholesky_inverse(const Exec& exec, MatrixRef<T> a, const Tuning& tuning);
  static void lu(const Exec& exec, MatrixRef<T> a, const Tuning& tuning);
  /// lu() without its check for growth, which positive pivots rule out in a symmetric matrix.
  static void lu_symmetric(const Exec& exec, MatrixRef<T> a, const Tuning& tuning);
  static void lu_pivoted(const Exec& exec, MatrixRef<T> a, MatrixRef<int> pivots,
                         const Tuning& tuning);
  static void lu_solve(const Exec& exec, MatrixRef<const T> factor, MatrixRef<const int> pivots,
                       MatrixRef<T> b, const Tuning& tuning);
  static void solve(const Exec& exec, MatrixRef<T> a, MatrixRef<T> b, const Tuning& tuning);
  static void batched_cholesky(const Exec& exec, BatchRef<T> a, MatrixRef<int> status,
                               const Tuning& tuning);
  static void batched_cholesky_solve(const Exec& exec, BatchRef<const T> factors, BatchRef<T> b);
  static void solve_triangular(const Exec& exec, Triangle triangle, MatrixRef<const T> factor,
                               MatrixRef<T> b, const Tuning& tuning);

  /// What a product with a `rows` x `cols` result, or a factorisation of order n, would launch.
  /// They throw InputError for a tuning that this machine cannot run.
  static LaunchShape matmul_shape(const Exec& exec, Index rows, Index cols, Index depth,
                                  const Tuning& tuning);
  static LaunchShape factor_shape(const Exec& exec, Index n, const Tuning& tuning);
};

template <class Exec, class View>
constexpr void require_accessible() {
  static_assert(Kokkos::SpaceAccessibility<Exec, typename View::memory_space>::accessible,
                "the execution space cannot reach this View's memory");
}

template <class View>
constexpr void require_real() {
  static_assert(std::is_same_v<typename View::non_const_value_type, float> ||
                    std::is_same_v<typename View::non_const_value_type, double>,
                "Pentathlon works on Views of float or double");
}

template <class Exec, class View>
auto accessible_ref(const View& view) {
  require_accessible<Exec, View>();
  require_real<View>();
  return matrix_ref(view);
}

template <class Exec, class View>
auto accessible_ints(const View& view) {
  require_accessible<Exec, View>();
  static_assert(std::is_same_v<typename View::non_const_value_type, int> && View::traits::rank == 1,
                "pivots and statuses are Views of int, of rank 1");
  return matrix_ref(view);
}

/// Keeps a Tuning from being taken for a View, where two overloads differ in no other way.
template <class View>
using IfView = std::enable_if_t<Kokkos::is_view<View>::value>;

template <class Exec, class View>
using LinalgFor = Linalg<Exec, typename View::non_const_value_type>;

}  // namespace detail

/// The same memory with rows and columns exchanged. A vector becomes one row, and in a View of
/// rank 3 each matrix of the batch is transposed. The result does not keep the memory alive.
template <class View>
KOKKOS_INLINE_FUNCTION auto transposed(const View& view) {
  constexpr int rank = View::traits::rank;
  static_assert(rank >= 1 && rank <= 3, "transposed() takes a View of rank 1, 2 or 3");
  using T = typename View::value_type;
  using Result = Kokkos::View<std::conditional_t<rank == 3, T***, T**>, Kokkos::LayoutStride,
                              typename View::device_type, Kokkos::MemoryUnmanaged>;
  Kokkos::LayoutStride layout(1, 1, view.extent(0), view.stride(0));
  if constexpr (rank == 2) {
    layout = Kokkos::LayoutStride(view.extent(1), view.stride(1), view.extent(0), view.stride(0));
  } else if constexpr (rank == 3) {
    layout = Kokkos::LayoutStride(view.extent(0), view.stride(0), view.extent(2), view.stride(2),
                                  view.extent(1), view.stride(1));
  }
  return Result(view.data(), layout);
}

/// C = A B. C must not overlap A or B.
template <class Exec, class A, class B, class C>
void matmul(const Exec& exec, const A& a, const B& b, const C& c, const Tuning& tuning = {}) {
  detail::LinalgFor<Exec, C>::matmul(exec, detail::accessible_ref<Exec>(a).as_const(),
                                     detail::accessible_ref<Exec>(b).as_const(),
                                     detail::accessible_ref<Exec>(c), tuning);
}

/// C = alpha A B + beta C. With beta = 0, C is not read, and with alpha = 0, neither are A and B.
/// C must not overlap A or B.
template <class Exec, class A, class B, class C>
void gemm(const Exec& exec, typename C::non_const_value_type alpha, const A& a, const B& b,
          typename C::non_const_value_type beta, const C& c, const Tuning& tuning = {}) {
  detail::LinalgFor<Exec, C>::gemm(exec, alpha, detail::accessible_ref<Exec>(a).as_const(),
                                   detail::accessible_ref<Exec>(b).as_const(), beta,
                                   detail::accessible_ref<Exec>(c), tuning);
}

/// The lower triangle of C = alpha A Aᵀ + beta C, as in gemm(). What lies above it is kept.
template <class Exec, class A, class C>
void syrk(const Exec& exec, typename C::non_const_value_type alpha, const A& a,
          typename C::non_const_value_type beta, const C& c, const Tuning& tuning = {}) {
  detail::LinalgFor<Exec, C>::syrk(exec, alpha, detail::accessible_ref<Exec>(a).as_const(), beta,
                                   detail::accessible_ref<Exec>(c), tuning);
}

/// Replaces the lower triangle of the symmetric A by L, where A = L Lᵀ. What lies above the
/// diagonal has no effect, and is kept. Throws NotPositiveDefinite for a pivot that is not above
/// n ε times its row's diagonal entry; the triangle is then partly overwritten.
template <class Exec, class A>
void cholesky(const Exec& exec, const A& a, const Tuning& tuning = {}) {
  detail::LinalgFor<Exec, A>::cholesky(exec, detail::accessible_ref<Exec>(a), tuning);
}

/// Replaces L, as cholesky() leaves it, by the lower triangle of A⁻¹. What lies above the diagonal
/// has no effect, and is kept. It waits, to free its workspace.
template <class Exec, class A>
void cholesky_inverse(const Exec& exec, const A& a, const Tuning& tuning = {}) {
  detail::LinalgFor<Exec, A>::cholesky_inverse(exec, detail::accessible_ref<Exec>(a), tuning);
}

/// Replaces A by L and U, where A = L U and L has an implied unit diagonal. It does not pivot, so
/// it is for matrices that are symmetric positive definite, or diagonally dominant with a positive
/// diagonal. Throws NotPositiveDefinite for the pivots that cholesky() refuses, and where elements
/// grow enough to cost a third of the digits.
template <class Exec, class A>
void lu(const Exec& exec, const A& a, const Tuning& tuning = {}) {
  detail::LinalgFor<Exec, A>::lu(exec, detail::accessible_ref<Exec>(a), tuning);
}

/// The same with partial pivoting, for any square matrix: P A = L U. Step i exchanges rows i and
/// pivots(i), counted from 0; `pivots` is a View of n ints. Throws SingularMatrix, once the factors
/// are complete, if the diagonal of U holds a zero, an infinity or NaN.
template <class Exec, class A, class P, class = detail::IfView<P>>
void lu(const Exec& exec, const A& a, const P& pivots, const Tuning& tuning = {}) {
  detail::LinalgFor<Exec, A>::lu_pivoted(exec, detail::accessible_ref<Exec>(a),
                                         detail::accessible_ints<Exec>(pivots), tuning);
}

/// Replaces B, a vector or a matrix of columns, by T⁻¹ B, where T is a triangle of `factor`. Like
/// the BLAS's trsm it does not wait, and so cannot report a zero on the diagonal: B then gets
/// infinities or NaN. A factorisation that does not throw leaves no such zero.
template <class Exec, class F, class B>
void solve_triangular(const Exec& exec, Triangle triangle, const F& factor, const B& b,
                      const Tuning& tuning = {}) {
  detail::LinalgFor<Exec, B>::solve_triangular(exec, triangle,
                                               detail::accessible_ref<Exec>(factor).as_const(),
                                               detail::accessible_ref<Exec>(b), tuning);
}

/// Replaces B by A⁻¹ B, given what cholesky() made of A.
template <class Exec, class F, class B>
void cholesky_solve(const Exec& exec, const F& factor, const B& b, const Tuning& tuning = {}) {
  penta::solve_triangular(exec, Triangle::lower, factor, b, tuning);
  penta::solve_triangular(exec, Triangle::lower_transposed, factor, b, tuning);
}

/// Replaces B by A⁻¹ B, given what lu() without pivoting made of A.
template <class Exec, class F, class B>
void lu_solve(const Exec& exec, const F& factor, const B& b, const Tuning& tuning = {}) {
  penta::solve_triangular(exec, Triangle::unit_lower, factor, b, tuning);
  penta::solve_triangular(exec, Triangle::upper, factor, b, tuning);
}

/// The same for lu() with pivoting. `pivots` must be as that call left them.
template <class Exec, class F, class P, class B, class = detail::IfView<B>>
void lu_solve(const Exec& exec, const F& factor, const P& pivots, const B& b,
              const Tuning& tuning = {}) {
  detail::LinalgFor<Exec, B>::lu_solve(exec, detail::accessible_ref<Exec>(factor).as_const(),
                                       detail::accessible_ints<Exec>(pivots).as_const(),
                                       detail::accessible_ref<Exec>(b), tuning);
}

/// Replaces B by A⁻¹ B, for any square A, and A by its pivoted factors. It waits. If it throws
/// SingularMatrix, B is unchanged.
template <class Exec, class A, class B>
void solve(const Exec& exec, const A& a, const B& b, const Tuning& tuning = {}) {
  detail::LinalgFor<Exec, B>::solve(exec, detail::accessible_ref<Exec>(a),
                                    detail::accessible_ref<Exec>(b), tuning);
}

}  // namespace penta
