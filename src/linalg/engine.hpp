#pragma once

/// What the public routines ask of the two tile engines, host/ and device/. By the time a call
/// arrives here its shapes match and no dimension is zero. Strides are whatever the caller's are.

#include <cstdint>
#include <limits>
#include <optional>

#include <penta/matrix_ref.hpp>
#include <penta/tuning.hpp>

namespace penta::linalg {

enum class Factorisation { cholesky, lu };

/// What the error of an emulated product must be small against.
enum class ErrorBound {
  componentwise,  ///< |A| |B|, as that of a native product is
  normwise,       ///< the norm of the row of A times that of the column of B
};

/// What becomes of a product: C = alpha A B + beta C. With beta = 0, C is not read.
template <class T>
struct Update {
  T alpha = 1;
  T beta = 0;
  ErrorBound bound = ErrorBound::componentwise;

  static constexpr Update subtract() { return {-1, 1}; }

  constexpr void apply(T product, T& c) const {
    c = beta == 0 ? alpha * product : alpha * product + beta * c;
  }
};

/// The elements of a square C that a product may touch. Either triangle includes the diagonal.
/// The engines are asked only for `all` and `lower`.
enum class Part : std::uint8_t { all, lower, upper };

/// Without pivoting, a pivot must exceed this share of its row's diagonal entry, which bounds the
/// rounding errors in it.
template <class T>
constexpr T pivot_tolerance(Index n) {
  return static_cast<T>(n) * std::numeric_limits<T>::epsilon();
}

/// The first pivot that did not. NaN is such a pivot.
struct BadPivot {
  Index row = 0;
  double value = 0;
};

/// The diagonal of a square matrix, as a column.
template <class T>
constexpr MatrixRef<T> diagonal_of(MatrixRef<T> a) {
  return {a.data, a.rows, 1, a.row_stride + a.col_stride, 1};
}

/// The same matrix with its last row first.
template <class T>
constexpr MatrixRef<T> reverse_rows(MatrixRef<T> matrix) {
  return {&matrix(matrix.rows - 1, 0), matrix.rows, matrix.cols, -matrix.row_stride,
          matrix.col_stride};
}

/// A triangular matrix. A transposed one is the same memory with its strides swapped.
template <class T>
struct Triangular {
  MatrixRef<const T> matrix;
  bool lower = true;
  bool unit_diagonal = false;
};

/// An upper triangle, with its rows and columns in reverse, is a lower one.
template <class T>
constexpr MatrixRef<const T> as_lower(const Triangular<T>& triangle) {
  if (triangle.lower) return triangle.matrix;
  return reverse_rows(reverse_rows(triangle.matrix).transposed()).transposed();
}

template <class Exec, class T>
class Engine {
 public:
  virtual ~Engine() = default;

  virtual void matmul(const Exec& exec, MatrixRef<const T> a, MatrixRef<const T> b, MatrixRef<T> c,
                      Update<T> update, Part part, const Tuning& tuning) const = 0;
  virtual std::optional<BadPivot> factor(const Exec& exec, Factorisation method, MatrixRef<T> a,
                                         const Tuning& tuning) const = 0;
  virtual void lu_pivoted(const Exec& exec, MatrixRef<T> a, MatrixRef<int> pivots,
                          const Tuning& tuning) const = 0;
  virtual void swap_rows(const Exec& exec, MatrixRef<T> b, MatrixRef<const int> pivots,
                         const Tuning& tuning) const = 0;
  virtual void batched_cholesky(const Exec& exec, BatchRef<T> a, MatrixRef<int> status,
                                const Tuning& tuning) const = 0;
  virtual void batched_cholesky_solve(const Exec& exec, BatchRef<const T> factors,
                                      BatchRef<T> b) const = 0;
  virtual void solve(const Exec& exec, Triangular<T> triangle, MatrixRef<T> b,
                     const Tuning& tuning) const = 0;
  [[nodiscard]] virtual LaunchShape matmul_shape(const Exec& exec, Index rows, Index cols,
                                                 Index depth, const Tuning& tuning) const = 0;
  [[nodiscard]] virtual LaunchShape factor_shape(const Exec& exec, Index n,
                                                 const Tuning& tuning) const = 0;
};

/// host/engine.cpp compiles this for Serial and OpenMP.
template <class Exec, class T>
const Engine<Exec, T>& host_engine();

/// device/engine.cpp compiles this for CUDA.
template <class Exec, class T>
const Engine<Exec, T>& device_engine();

}  // namespace penta::linalg
