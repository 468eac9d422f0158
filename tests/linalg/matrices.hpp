#pragma once

/// Test matrices. They hold doubles in either precision, so that no test is a template.

#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

#include <penta/matrix_ref.hpp>

namespace penta::test {

enum class Layout {
  right,         ///< rows are contiguous, with nothing between them
  left,          ///< columns are
  padded_right,  ///< aligned rows, with a stride that is a multiple of 16
  padded_left,
  inside_right,  ///< a subview at an odd offset, with an odd stride
  inside_left,
  scattered,  ///< neither side is contiguous
  paged,      ///< contiguous rows a multiple of 4 KiB apart
};

inline constexpr std::array all_layouts{
    Layout::padded_right, Layout::right,       Layout::left,      Layout::padded_left,
    Layout::inside_right, Layout::inside_left, Layout::scattered, Layout::paged};

std::string_view name_of(Layout layout);

/// All storage starts as NaN, so reading between the elements spoils a result, and writing shows.
struct Matrix {
  Matrix(Index row_count, Index col_count, Layout layout = Layout::right);

  double& operator()(Index i, Index j) { return storage[offset + i * row_stride + j * col_stride]; }
  double operator()(Index i, Index j) const {
    return storage[offset + i * row_stride + j * col_stride];
  }

  [[nodiscard]] Matrix laid_out(Layout layout) const;
  [[nodiscard]] Matrix transposed() const;

  /// Whether everything outside the elements is still NaN.
  [[nodiscard]] bool padding_intact() const;
  [[nodiscard]] bool same_bits(const Matrix& other) const;

  Index rows;
  Index cols;
  Index row_stride = 0;
  Index col_stride = 1;
  Index offset = 0;
  std::vector<double> storage;
};

/// Uniform in [-1, 1), and exact as floats.
Matrix random_matrix(Index rows, Index cols, std::uint64_t seed);

/// Random, with a diagonal just large enough to make it positive definite. Exact as floats.
Matrix definite_matrix(Index n, bool symmetric);

Matrix identity_matrix(Index n);
Matrix tridiagonal_matrix(Index n, double beside, double diagonal);

/// The covariance matrix of GPR on an m x m grid. Its condition number is about m² / noise.
Matrix covariance_matrix(Index m, double noise);

/// A copy with `value` above the diagonal, or below it.
Matrix with_upper(Matrix matrix, double value);
Matrix with_lower(Matrix matrix, double value);
Matrix with_diagonal(Matrix matrix, double value);

}  // namespace penta::test
