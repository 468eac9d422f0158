#pragma once

/// What is checked in the factors of LU, on every back end alike.

#include <cmath>
#include <limits>
#include <optional>

#include "core/blocks.hpp"
#include "linalg/elementwise.hpp"
#include "linalg/engine_for.hpp"

namespace penta::linalg {

/// The pivot of the first row that `search` finds. It is a reduction that lowers its result to
/// each such row.
template <class Exec, class T, class Search>
std::optional<BadPivot> find_pivot(const char* label, const Exec& exec, MatrixRef<const T> factors,
                                   Index count, Search search) {
  Index row = 0;
  serial_if(is_small(factors), exec, [&]<class On>(const On& on) {
    Kokkos::parallel_reduce(label, Range<On>(on, 0, count), search, Kokkos::Min<Index>(row));
  });
  exec.fence();
  if (row >= factors.rows) return std::nullopt;
  T pivot = 0;
  using Element = Kokkos::View<const T, typename Exec::memory_space, Kokkos::MemoryUnmanaged>;
  Kokkos::deep_copy(pivot, Element(&factors(row, row)));
  return BadPivot{row, pivot};
}

template <class T>
struct FindSingularPivot {
  MatrixRef<const T> factors;
  T largest = std::numeric_limits<T>::max();

  KOKKOS_FUNCTION void operator()(Index i, Index& first) const {
    const T size = std::abs(factors(i, i));
    if (i < first && !(size > 0 && size <= largest)) first = i;
  }
};

/// The first pivot that is zero, infinite or NaN. This waits for the execution space.
template <class Exec, class T>
std::optional<BadPivot> first_singular_pivot(const Exec& exec, MatrixRef<const T> factors) {
  return find_pivot("penta::linalg::lu::check_pivots", exec, factors, factors.rows,
                    FindSingularPivot<T>{factors});
}

/// A piece of one row. Neighbouring indices have the same columns of neighbouring rows, which
/// reads either layout well enough.
struct RowPiece {
  static constexpr Index length = 32;

  Index row;
  Index first;
  Index end;

  KOKKOS_FUNCTION RowPiece(Index index, Index n)
      : row(index % n), first(index / n * length), end(first + length < n ? first + length : n) {}

  static Index count(Index n) { return n * blocks_to_cover(n, length); }
};

template <class T>
struct FindRowMaxima {
  MatrixRef<const T> a;
  T* maxima;

  KOKKOS_FUNCTION void operator()(Index index) const {
    const RowPiece piece(index, a.rows);
    T largest = 0;
    for (Index j = piece.first; j < piece.end; ++j) {
      const T size = std::abs(a(piece.row, j));
      if (size > largest) largest = size;
    }
    Kokkos::atomic_fetch_max(maxima + piece.row, largest);
  }
};

template <class T>
struct FindGrownRow {
  MatrixRef<const T> factors;
  const T* maxima;
  T limit;

  KOKKOS_FUNCTION void operator()(Index index, Index& first) const {
    const RowPiece piece(index, factors.rows);
    const Index i = piece.row;
    bool small = true;
    for (Index j = piece.first; j < piece.end; ++j) {
      const T element = j < i ? factors(i, j) * factors(j, j) : factors(i, j);
      small &= std::abs(element) <= limit * (maxima[i] > maxima[j] ? maxima[i] : maxima[j]);
    }
    if (!small && i < first) first = i;
  }
};

/// Elimination without pivoting loses as many digits as its elements grow. Element (i, j), as it
/// was when its turn came, is compared with the largest entry in rows i and j of A. However those
/// rows are scaled, the ratio is at most 1 for a symmetric positive definite matrix, and 2 for a
/// diagonally dominant one.
template <class Exec, class T>
class GrowthCheck {
 public:
  /// Construct it before `a` is factored.
  GrowthCheck(const Exec& exec, MatrixRef<const T> a)
      : exec_(exec),
        a_(a),
        maxima_(allocate_workspace<T, Exec>("penta::linalg::row_maxima", a.rows)) {
    scale(exec, T{0}, matrix_ref(maxima_), Part::all);
    serial_if(is_small(a), exec, [&]<class On>(const On& on) {
      Kokkos::parallel_for("penta::linalg::lu::row_maxima",
                           Range<On>(on, 0, RowPiece::count(a.rows)),
                           FindRowMaxima<T>{a, maxima_.data()});
    });
  }

  /// The growth factor that costs a third of the digits.
  [[nodiscard]] T limit() const { return 1 / std::cbrt(std::numeric_limits<T>::epsilon()); }

  /// Call this after the factorisation. It waits for the execution space.
  [[nodiscard]] std::optional<BadPivot> first_grown_row() const {
    return find_pivot("penta::linalg::lu::check_growth", exec_, a_, RowPiece::count(a_.rows),
                      FindGrownRow<T>{a_, maxima_.data(), limit()});
  }

 private:
  Exec exec_;
  MatrixRef<const T> a_;
  Array<T*, Exec> maxima_;
};

}  // namespace penta::linalg
