#pragma once

/// The problem: C = A B, for row-major matrices of any matching shapes.
///
///   for i, for j:  C[i][j] = Σ A[i][l] B[l][j]  over l

#include <variant>

#include <penta/matrix_ref.hpp>

namespace penta::matmul_workload {

/// A is `rows` x `depth`, B is `depth` x `cols`.
struct Shape {
  Index rows = 0;
  Index cols = 0;
  Index depth = 0;

  /// Doubles, so that an absurd size can be refused before it overflows.
  [[nodiscard]] double input_elements() const { return 1.0 * rows * depth + 1.0 * depth * cols; }
  [[nodiscard]] double output_elements() const { return 1.0 * rows * cols; }
  [[nodiscard]] double flops() const { return 2 * output_elements() * depth; }
};

/// Three matrices without padding, all in one memory space.
template <class T>
struct Product : Shape {
  const T* a = nullptr;
  const T* b = nullptr;
  T* c = nullptr;
};

using AnyProduct = std::variant<Product<float>, Product<double>>;

}  // namespace penta::matmul_workload
