#pragma once

/// The kinds of matrices that LAPACK's own tests use, and their residual ratios. A ratio is an
/// error in the 1-norm over what rounding alone would explain, summed in long double.

#include <array>
#include <string>
#include <vector>

#include "core/precision.hpp"
#include "tests/linalg/matrices.hpp"

namespace penta::test {

/// A ratio passes below this.
inline constexpr double lapack_threshold = 30;

inline constexpr std::array<Index, 6> lapack_sizes{1, 2, 5, 16, 50, 131};

struct NamedMatrix {
  std::string kind;
  Matrix matrix;
};

/// Diagonal; dense, with condition numbers from 2 to 0.1 over the unit roundoff; near underflow and
/// overflow; and graded. All are exact in `precision`.
std::vector<NamedMatrix> definite_kinds(Index n, Precision precision);

/// The same without symmetry, and both triangular kinds.
std::vector<NamedMatrix> general_kinds(Index n, Precision precision);

/// A times random columns.
Matrix right_hand_sides(const Matrix& a, Index columns, Precision precision);

/// |L Lᵀ - A| / (n |A| u)
double cholesky_ratio(const Matrix& a, const Matrix& factored, Precision precision);

/// |L U - P A| / (n |A| u). Without pivots, P is the identity.
double lu_ratio(const Matrix& a, const Matrix& factored, const std::vector<int>& pivots,
                Precision precision);

/// The largest |A x - b| / (|A| |x| u) of any column.
double solve_ratio(const Matrix& a, const Matrix& x, const Matrix& b, Precision precision);

/// |A X - I| / (n |A| |X| u), for the symmetric X whose lower triangle is given.
double inverse_ratio(const Matrix& a, const Matrix& lower, Precision precision);

/// P A, and a symmetric matrix from its lower triangle.
Matrix permuted(Matrix a, const std::vector<int>& pivots);
Matrix symmetric_from_lower(Matrix lower);

}  // namespace penta::test
