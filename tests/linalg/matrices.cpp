#include "tests/linalg/matrices.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <limits>
#include <utility>

#include "core/blocks.hpp"
#include "core/random.hpp"

namespace penta::test {

std::string_view name_of(Layout layout) {
  constexpr std::array names{"right",        "left",        "padded_right", "padded_left",
                             "inside_right", "inside_left", "scattered",    "paged"};
  return names.at(static_cast<std::size_t>(layout));
}

Matrix::Matrix(Index row_count, Index col_count, Layout layout) : rows(row_count), cols(col_count) {
  const bool left =
      layout == Layout::left || layout == Layout::padded_left || layout == Layout::inside_left;
  const Index length = left ? rows : cols;
  row_stride = length;
  if (layout == Layout::padded_right || layout == Layout::padded_left) {
    row_stride = blocks_to_cover(length, 16) * 16;
  } else if (layout == Layout::inside_right || layout == Layout::inside_left) {
    row_stride = (length + 2) | 1;
    offset = row_stride + 2;
  } else if (layout == Layout::scattered) {
    row_stride = 2 * length + 3;
    col_stride = 2;
  } else if (layout == Layout::paged) {
    row_stride = blocks_to_cover(length, 1024) * 1024;
  }
  storage.assign(offset + row_stride * (left ? cols : rows),
                 std::numeric_limits<double>::quiet_NaN());
  if (left) std::swap(row_stride, col_stride);
}

Matrix Matrix::laid_out(Layout layout) const {
  Matrix copy(rows, cols, layout);
  for (Index i = 0; i < rows; ++i) {
    for (Index j = 0; j < cols; ++j) copy(i, j) = (*this)(i, j);
  }
  return copy;
}

Matrix Matrix::transposed() const {
  Matrix copy = *this;
  std::swap(copy.rows, copy.cols);
  std::swap(copy.row_stride, copy.col_stride);
  return copy;
}

bool Matrix::padding_intact() const {
  Index numbers = std::ranges::count_if(storage, [](double value) { return !std::isnan(value); });
  for (Index i = 0; i < rows; ++i) {
    for (Index j = 0; j < cols; ++j) numbers -= std::isnan((*this)(i, j)) ? 0 : 1;
  }
  return numbers == 0;
}

bool Matrix::same_bits(const Matrix& other) const {
  return storage.size() == other.storage.size() &&
         std::memcmp(storage.data(), other.storage.data(), storage.size() * sizeof(double)) == 0;
}

Matrix random_matrix(Index rows, Index cols, std::uint64_t seed) {
  const CounterRandom random(seed, rows);
  Matrix matrix(rows, cols);
  for (Index i = 0; i < rows * cols; ++i)
    matrix.storage[i] = static_cast<float>(random.symmetric(i));
  return matrix;
}

Matrix definite_matrix(Index n, bool symmetric) {
  // The eigenvalues of the random part lie within about 1.16 √n of zero.
  const double shift = 1.5 * std::sqrt(static_cast<double>(n)) + 2;
  Matrix matrix = random_matrix(n, n, 7);
  for (Index i = 0; i < n; ++i) {
    matrix(i, i) = static_cast<float>(matrix(i, i) + shift);
    for (Index j = 0; symmetric && j < i; ++j) matrix(j, i) = matrix(i, j);
  }
  return matrix;
}

Matrix identity_matrix(Index n) { return tridiagonal_matrix(n, 0, 1); }

Matrix tridiagonal_matrix(Index n, double beside, double diagonal) {
  Matrix matrix = with_diagonal(with_lower(with_upper(Matrix(n, n), 0), 0), diagonal);
  for (Index i = 1; i < n; ++i) matrix(i, i - 1) = matrix(i - 1, i) = beside;
  return matrix;
}

Matrix covariance_matrix(Index m, double noise) {
  const double h = 1 / static_cast<double>(m + 1);
  Matrix matrix(m * m, m * m);
  for (Index r = 0; r < m * m; ++r) {
    for (Index s = 0; s < m * m; ++s) {
      const Index dx = r / m - s / m;
      const Index dy = r % m - s % m;
      matrix(r, s) =
          std::exp(-static_cast<double>(dx * dx + dy * dy) * h * h) + (r == s ? noise : 0);
    }
  }
  return matrix;
}

Matrix with_upper(Matrix matrix, double value) {
  for (Index i = 0; i < matrix.rows; ++i) {
    for (Index j = i + 1; j < matrix.cols; ++j) matrix(i, j) = value;
  }
  return matrix;
}

Matrix with_lower(Matrix matrix, double value) {
  for (Index i = 0; i < matrix.rows; ++i) {
    for (Index j = 0; j < i; ++j) matrix(i, j) = value;
  }
  return matrix;
}

Matrix with_diagonal(Matrix matrix, double value) {
  for (Index i = 0; i < matrix.rows; ++i) matrix(i, i) = value;
  return matrix;
}

}  // namespace penta::test
