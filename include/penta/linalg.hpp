#pragma once

/// Dense linear algebra on Kokkos Views of float or double: any layout, and subviews.
/// Work is queued on the given execution space instance, like a parallel_for; the factorisations
/// also wait for it, since they report bad pivots. Bad shapes throw InputError.

#include <Kokkos_Core.hpp>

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
  static void cholesky(const Exec& exec, MatrixRef<T> a, const Tuning& tuning);
  static void lu(const Exec& exec, MatrixRef<T> a, const Tuning& tuning);
  static void solve_triangular(const Exec& exec, Triangle triangle, MatrixRef<const T> factor,
                               MatrixRef<T> b, const Tuning& tuning);

  /// What a product with a `rows` x `cols` result, or a factorisation of order n, would launch.
  /// They throw InputError for a tuning that this machine cannot run.
  static LaunchShape matmul_shape(const Exec& exec, Index rows, Index cols, Index depth,
                                  const Tuning& tuning);
  static LaunchShape factor_shape(const Exec& exec, Index n, const Tuning& tuning);
};

template <class Exec, class View>
auto accessible_ref(const View& view) {
  static_assert(Kokkos::SpaceAccessibility<Exec, typename View::memory_space>::accessible,
                "the execution space cannot reach this View's memory");
  static_assert(std::is_same_v<typename View::non_const_value_type, float> ||
                    std::is_same_v<typename View::non_const_value_type, double>,
                "Pentathlon works on Views of float or double");
  return matrix_ref(view);
}

template <class Exec, class View>
using LinalgFor = Linalg<Exec, typename View::non_const_value_type>;

}  // namespace detail

/// C = A B. C must not overlap A or B.
template <class Exec, class A, class B, class C>
void matmul(const Exec& exec, const A& a, const B& b, const C& c, const Tuning& tuning = {}) {
  detail::LinalgFor<Exec, C>::matmul(exec, detail::accessible_ref<Exec>(a).as_const(),
                                     detail::accessible_ref<Exec>(b).as_const(),
                                     detail::accessible_ref<Exec>(c), tuning);
}

/// Replaces the lower triangle of the symmetric A by L, where A = L Lᵀ. What lies above the
/// diagonal has no effect, and is kept. Throws NotPositiveDefinite for a pivot that is not above
/// n ε times the largest diagonal entry; the triangle is then partly overwritten.
template <class Exec, class A>
void cholesky(const Exec& exec, const A& a, const Tuning& tuning = {}) {
  detail::LinalgFor<Exec, A>::cholesky(exec, detail::accessible_ref<Exec>(a), tuning);
}

/// Replaces A by L and U, where A = L U and L has an implied unit diagonal. It does not pivot, so
/// it is for positive definite and diagonally dominant matrices. Refuses pivots as cholesky() does.
template <class Exec, class A>
void lu(const Exec& exec, const A& a, const Tuning& tuning = {}) {
  detail::LinalgFor<Exec, A>::lu(exec, detail::accessible_ref<Exec>(a), tuning);
}

/// Replaces B, a vector or a matrix of columns, by T⁻¹ B, where T is a triangle of `factor`.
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

/// Replaces B by A⁻¹ B, given what lu() made of A.
template <class Exec, class F, class B>
void lu_solve(const Exec& exec, const F& factor, const B& b, const Tuning& tuning = {}) {
  penta::solve_triangular(exec, Triangle::unit_lower, factor, b, tuning);
  penta::solve_triangular(exec, Triangle::upper, factor, b, tuning);
}

}  // namespace penta
