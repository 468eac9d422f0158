#pragma once

/// Many small problems of one size at once. A batch is a View of float or double whose first index
/// counts the matrices, in any layout. Work is queued like a parallel_for, and no call waits.
///
/// This header also brings the calls for use inside a team kernel, from <penta/team.hpp>.

#include <penta/linalg.hpp>
#include <penta/team.hpp>

namespace penta {
namespace detail {

template <class Exec, class View>
auto accessible_batch(const View& view) {
  require_accessible<Exec, View>();
  require_real<View>();
  return batch_ref(view);
}

}  // namespace detail

namespace batched {

/// penta::cholesky() of each a(i, :, :). `status` is a View with an int for each matrix. It gets 0,
/// or the first row, counted from 1, whose pivot is refused. The lower triangle of such a matrix is
/// then meaningless, and the others are not affected.
template <class Exec, class A, class S>
void cholesky(const Exec& exec, const A& a, const S& status, const Tuning& tuning = {}) {
  static_assert(A::traits::rank == 3, "a batch of matrices is a View of rank 3");
  detail::LinalgFor<Exec, A>::batched_cholesky(exec, detail::accessible_batch<Exec>(a),
                                               detail::accessible_ints<Exec>(status), tuning);
}

/// Replaces each vector b(i, :), or matrix of columns b(i, :, :), by A(i)⁻¹ times it, given what
/// batched::cholesky() made of A.
template <class Exec, class F, class B>
void cholesky_solve(const Exec& exec, const F& factors, const B& b) {
  static_assert(F::traits::rank == 3, "a batch of matrices is a View of rank 3");
  detail::LinalgFor<Exec, B>::batched_cholesky_solve(
      exec, detail::accessible_batch<Exec>(factors).as_const(), detail::accessible_batch<Exec>(b));
}

}  // namespace batched
}  // namespace penta
