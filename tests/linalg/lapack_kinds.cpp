#include "tests/linalg/lapack_kinds.hpp"

#include <cmath>
#include <cstdint>
#include <limits>
#include <utility>

#include "tests/linalg/residuals.hpp"

namespace penta::test {
namespace {

double unit_roundoff(Precision precision) {
  return precision == Precision::f32 ? 0x1p-24 : 0x1p-53;
}

Matrix scaled_and_rounded(Matrix a, double scale, Precision precision) {
  for (double& value : a.storage) {
    value *= scale;
    if (precision == Precision::f32) value = static_cast<float>(value);
  }
  return a;
}

/// Singular values that fall geometrically from 1.
Matrix spectrum(Index n, double condition) {
  Matrix a = identity_matrix(n);
  for (Index i = 1; i < n; ++i) a(i, i) = std::pow(condition, -i / static_cast<double>(n - 1));
  return a;
}

/// A product of n random reflections.
Matrix random_orthogonal(Index n, std::uint64_t seed) {
  const Matrix normals = random_matrix(n, n, seed);
  Matrix q = identity_matrix(n);
  for (Index k = 0; k < n; ++k) {
    double length = 0;
    for (Index j = 0; j < n; ++j) length += normals(k, j) * normals(k, j);
    for (Index i = 0; i < n; ++i) {
      double dot = 0;
      for (Index j = 0; j < n; ++j) dot += q(i, j) * normals(k, j);
      for (Index j = 0; j < n; ++j) q(i, j) -= 2 * dot / length * normals(k, j);
    }
  }
  return q;
}

std::vector<NamedMatrix> common_kinds(Index n, bool symmetric, Precision precision) {
  const Matrix left = random_orthogonal(n, 21);
  const Matrix right = symmetric ? left.transposed() : random_orthogonal(n, 22);
  const auto dense = [&](double condition) {
    const Matrix a = plain_product(plain_product(left, spectrum(n, condition), Precision::f64),
                                   right, Precision::f64);
    return symmetric ? symmetric_from_lower(a) : a;
  };
  const double roundoff = unit_roundoff(precision);
  const double least = precision == Precision::f32 ? std::numeric_limits<float>::min()
                                                   : std::numeric_limits<double>::min();
  const double tiny = 0.25 * least / roundoff;
  const Matrix mild = dense(2);
  Matrix graded = mild;
  const Matrix grades = spectrum(n, 1 / roundoff);
  for (Index i = 0; i < n; ++i) {
    for (Index j = 0; j < n; ++j) graded(i, j) *= grades(i, i) * grades(j, j);
  }
  const auto exact = [&](const Matrix& a, double scale = 1) {
    return scaled_and_rounded(a, scale, precision);
  };
  return {{"diagonal", exact(spectrum(n, 2))},
          {"condition 2", exact(mild)},
          {"condition sqrt(0.1/u)", exact(dense(std::sqrt(0.1 / roundoff)))},
          {"condition 0.1/u", exact(dense(0.1 / roundoff))},
          {"near underflow", exact(mild, tiny)},
          {"near overflow", exact(mild, 1 / tiny)},
          {"graded", exact(graded)}};
}

/// The larger, or NaN if either is.
long double worse(long double a, long double b) { return std::isnan(a) || a > b ? a : b; }

long double column_norm(const Matrix& a, Index j) {
  long double sum = 0;
  for (Index i = 0; i < a.rows; ++i) sum += std::abs(a(i, j));
  return sum;
}

long double one_norm(const Matrix& a) {
  long double norm = 0;
  for (Index j = 0; j < a.cols; ++j) norm = worse(norm, column_norm(a, j));
  return norm;
}

/// The norm of column j of A B - C.
long double column_error(const Matrix& a, const Matrix& b, const Matrix& c, Index j) {
  long double error = 0;
  for (Index i = 0; i < a.rows; ++i) {
    long double sum = -c(i, j);
    for (Index k = 0; k < a.cols; ++k) sum += static_cast<long double>(a(i, k)) * b(k, j);
    error += std::abs(sum);
  }
  return error;
}

double product_ratio(const Matrix& a, const Matrix& b, const Matrix& c, long double scale,
                     Precision precision) {
  long double error = 0;
  for (Index j = 0; j < c.cols; ++j) error = worse(error, column_error(a, b, c, j));
  return static_cast<double>(error / scale / c.rows / unit_roundoff(precision));
}

}  // namespace

std::vector<NamedMatrix> definite_kinds(Index n, Precision precision) {
  return common_kinds(n, true, precision);
}

std::vector<NamedMatrix> general_kinds(Index n, Precision precision) {
  std::vector<NamedMatrix> kinds = common_kinds(n, false, precision);
  kinds.push_back({"upper triangular", with_lower(definite_matrix(n, false), 0)});
  kinds.push_back({"lower triangular", with_upper(definite_matrix(n, false), 0)});
  return kinds;
}

Matrix right_hand_sides(const Matrix& a, Index columns, Precision precision) {
  return plain_product(a, random_matrix(a.cols, columns, 23), precision);
}

double cholesky_ratio(const Matrix& a, const Matrix& factored, Precision precision) {
  const Matrix l = with_upper(factored, 0);
  return product_ratio(l, l.transposed(), a, one_norm(a), precision);
}

double lu_ratio(const Matrix& a, const Matrix& factored, const std::vector<int>& pivots,
                Precision precision) {
  return product_ratio(with_diagonal(with_upper(factored, 0), 1), with_lower(factored, 0),
                       permuted(a, pivots), one_norm(a), precision);
}

double solve_ratio(const Matrix& a, const Matrix& x, const Matrix& b, Precision precision) {
  long double ratio = 0;
  for (Index j = 0; j < x.cols; ++j)
    ratio = worse(ratio, column_error(a, x, b, j) / column_norm(x, j));
  return static_cast<double>(ratio / one_norm(a) / unit_roundoff(precision));
}

double inverse_ratio(const Matrix& a, const Matrix& lower, Precision precision) {
  const Matrix x = symmetric_from_lower(lower);
  return product_ratio(a, x, identity_matrix(a.rows), one_norm(a) * one_norm(x), precision);
}

Matrix permuted(Matrix a, const std::vector<int>& pivots) {
  for (Index i = 0; i < std::ssize(pivots); ++i) {
    for (Index j = 0; j < a.cols; ++j) std::swap(a(i, j), a(pivots[i], j));
  }
  return a;
}

Matrix symmetric_from_lower(Matrix lower) {
  for (Index i = 0; i < lower.rows; ++i) {
    for (Index j = 0; j < i; ++j) lower(j, i) = lower(i, j);
  }
  return lower;
}

}  // namespace penta::test
