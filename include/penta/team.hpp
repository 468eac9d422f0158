#pragma once

/// Cholesky and its solve, to be called inside a team kernel on Views in scratch or global memory.
/// They are plain Kokkos, and need no library.
///
/// Every thread and vector lane of the team makes the call, outside any nested parallel_for, and
/// all get the same status. A call begins and ends with a team barrier.

#include <Kokkos_Core.hpp>
#include <cfloat>
#include <cmath>
#include <type_traits>

namespace penta {
namespace detail {

/// Columns that are finished between barriers. Every thread works on their diagonal block for
/// itself, in registers, and then takes some of the other rows.
inline constexpr int team_panel = 4;

/// The lower triangle of a diagonal block, filled up with the identity.
template <class T>
struct TeamCorner {
  T element[team_panel][team_panel] = {};

  template <class Matrix>
  KOKKOS_FUNCTION TeamCorner(const Matrix& a, int first, int n) {
    for (int i = 0; i < team_panel; ++i) {
      for (int j = 0; j <= i; ++j) element[i][j] = first + i < n ? a(first + i, first + j) : i == j;
    }
  }
};

/// Left-looking, so that a diagonal entry is still A's own when its pivot's limit is taken from it.
template <class T, class Member, class Matrix>
KOKKOS_FUNCTION int team_cholesky(const Member& member, const Matrix& a, int n) {
  const T tolerance = n * T(std::is_same_v<T, float> ? FLT_EPSILON : DBL_EPSILON);
  member.team_barrier();
  for (int first = 0; first < n; first += team_panel) {
    int column[team_panel];  // the last one is repeated, where the panel is cut short
    T limit[team_panel];
    for (int j = 0; j < team_panel; ++j) {
      column[j] = first + j < n ? first + j : n - 1;
      limit[j] = tolerance * std::abs(a(column[j], column[j]));
    }
    member.team_barrier();

    Kokkos::parallel_for(Kokkos::TeamVectorRange(member, first, n), [&](int i) {
      T sums[team_panel] = {};
      for (int k = 0; k < first; ++k) {
        const T own = a(i, k);
        for (int j = 0; j < team_panel; ++j) sums[j] += own * a(column[j], k);
      }
      for (int j = 0; j < team_panel; ++j) {
        if (first + j <= i) a(i, first + j) -= sums[j];
      }
    });
    member.team_barrier();

    TeamCorner<T> corner(a, first, n);
    member.team_barrier();
    T reciprocal[team_panel];
    for (int j = 0; j < team_panel; ++j) {
      if (first + j < n && !(corner.element[j][j] > limit[j])) return first + j + 1;
      reciprocal[j] = 1 / std::sqrt(corner.element[j][j]);
      for (int i = j + 1; i < team_panel; ++i) {
        corner.element[i][j] *= reciprocal[j];
        for (int k = j + 1; k <= i; ++k) {
          corner.element[i][k] -= corner.element[i][j] * corner.element[k][j];
        }
      }
    }

    Kokkos::parallel_for(Kokkos::TeamVectorRange(member, first, n), [&](int i) {
      T row[team_panel] = {};
      for (int j = 0; j < team_panel; ++j) {
        if (first + j > i) continue;
        T rest = a(i, first + j);
        for (int k = 0; k < j; ++k) rest -= row[k] * corner.element[j][k];
        a(i, first + j) = row[j] = rest * reciprocal[j];
      }
    });
    member.team_barrier();
  }
  return 0;
}

/// One panel's step of the solve with L, or with Lᵀ, for one column of B.
template <class T, bool Transposed, class Member, class Matrix, class Columns>
KOKKOS_FUNCTION void team_substitute(const Member& member, const Matrix& factor, const Columns& b,
                                     int n, int first, int col) {
  const TeamCorner<T> corner(factor, first, n);
  T x[team_panel];
  for (int j = 0; j < team_panel; ++j) x[j] = first + j < n ? b(first + j, col) : 0;
  member.team_barrier();

  for (int step = 0; step < team_panel; ++step) {
    const int j = Transposed ? team_panel - 1 - step : step;
    x[j] /= corner.element[j][j];
    for (int i = 0; i < team_panel; ++i) {
      if (Transposed ? i < j : i > j) {
        x[i] -= (Transposed ? corner.element[j][i] : corner.element[i][j]) * x[j];
      }
    }
  }

  const int end = first + team_panel < n ? first + team_panel : n;
  Kokkos::parallel_for(
      Kokkos::TeamVectorRange(member, Transposed ? 0 : first, Transposed ? end : n), [&](int i) {
        const bool in_panel = i >= first && i < end;
        T value = b(i, col);
        for (int j = 0; j < team_panel; ++j) {
          if (i == first + j) value = x[j];
          if (!in_panel && first + j < n) {
            value -= (Transposed ? factor(first + j, i) : factor(i, first + j)) * x[j];
          }
        }
        b(i, col) = value;
      });
  member.team_barrier();
}

template <class T, class Member, class Matrix, class Columns>
KOKKOS_FUNCTION void team_cholesky_solve(const Member& member, const Matrix& factor,
                                         const Columns& b, int n, int cols) {
  const int panels = (n + team_panel - 1) / team_panel;
  member.team_barrier();
  for (int col = 0; col < cols; ++col) {
    for (int panel = 0; panel < panels; ++panel) {
      team_substitute<T, false>(member, factor, b, n, panel * team_panel, col);
    }
    for (int panel = panels - 1; panel >= 0; --panel) {
      team_substitute<T, true>(member, factor, b, n, panel * team_panel, col);
    }
  }
}

/// A View of rank 1 or 2, indexed as a matrix.
template <class View>
struct AsColumns {
  const View& view;

  KOKKOS_FUNCTION typename View::reference_type operator()(int i, int j) const {
    return view.access(i, j);
  }
};

}  // namespace detail

namespace team {

/// The status of a call whose shapes do not match. It changes nothing.
inline constexpr int bad_shape = -1;

/// As penta::cholesky(). Returns 0, bad_shape, or the first row, counted from 1, whose pivot is
/// refused.
template <class Member, class A>
KOKKOS_FUNCTION int cholesky(const Member& member, const A& a) {
  static_assert(A::traits::rank == 2, "a matrix is a View of rank 2");
  static_assert(std::is_floating_point_v<typename A::value_type>);
  if (a.extent(0) != a.extent(1)) return bad_shape;
  return detail::team_cholesky<typename A::value_type>(member, a, a.extent_int(0));
}

/// Replaces B, a vector or a matrix of columns, by A⁻¹ B, given what team::cholesky() made of A.
/// Returns 0 or bad_shape.
template <class Member, class F, class B>
KOKKOS_FUNCTION int cholesky_solve(const Member& member, const F& factor, const B& b) {
  static_assert(F::traits::rank == 2, "a matrix is a View of rank 2");
  static_assert(B::traits::rank == 1 || B::traits::rank == 2, "B is a View of rank 1 or 2");
  if (factor.extent(0) != factor.extent(1) || b.extent(0) != factor.extent(0)) return bad_shape;
  detail::team_cholesky_solve<typename B::value_type>(member, factor, detail::AsColumns<B>{b},
                                                      b.extent_int(0), b.extent_int(1));
  return 0;
}

}  // namespace team
}  // namespace penta
