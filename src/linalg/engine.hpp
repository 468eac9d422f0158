#pragma once

/// What the public routines ask of the two tile engines, host/ and device/. By the time a call
/// arrives here its shapes match and no dimension is zero. Strides are whatever the caller's are.

#include <optional>

#include <penta/matrix_ref.hpp>
#include <penta/tuning.hpp>

namespace penta::linalg {

enum class Factorisation { cholesky, lu };

/// The first pivot that was not above n ε times the largest diagonal entry. NaN is such a pivot.
struct BadPivot {
  Index row = 0;
  double value = 0;
};

/// A triangular matrix. A transposed one is the same memory with its strides swapped.
template <class T>
struct Triangular {
  MatrixRef<const T> matrix;
  bool lower = true;
  bool unit_diagonal = false;
};

/// host/engine.cpp compiles this for Serial and OpenMP.
template <class Exec, class T>
struct HostEngine {
  static void matmul(const Exec& exec, MatrixRef<const T> a, MatrixRef<const T> b, MatrixRef<T> c,
                     const Tuning& tuning);
  static std::optional<BadPivot> factor(const Exec& exec, Factorisation method, MatrixRef<T> a,
                                        const Tuning& tuning);
  static void solve(const Exec& exec, Triangular<T> triangle, MatrixRef<T> b, const Tuning& tuning);
  static LaunchShape matmul_shape(const Exec& exec, Index rows, Index cols, Index depth,
                                  const Tuning& tuning);
  static LaunchShape factor_shape(const Exec& exec, Index n, const Tuning& tuning);
};

/// The same calls for CUDA, compiled in device/.
template <class Exec, class T>
struct DeviceEngine {
  static void matmul(const Exec& exec, MatrixRef<const T> a, MatrixRef<const T> b, MatrixRef<T> c,
                     const Tuning& tuning);
  static std::optional<BadPivot> factor(const Exec& exec, Factorisation method, MatrixRef<T> a,
                                        const Tuning& tuning);
  static void solve(const Exec& exec, Triangular<T> triangle, MatrixRef<T> b, const Tuning& tuning);
  static LaunchShape matmul_shape(const Exec& exec, Index rows, Index cols, Index depth,
                                  const Tuning& tuning);
  static LaunchShape factor_shape(const Exec& exec, Index n, const Tuning& tuning);
};

}  // namespace penta::linalg
