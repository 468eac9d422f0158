#include <gmock/gmock.h>

#include <cmath>
#include <limits>
#include <vector>

#include <penta/error.hpp>

#include "tests/linalg/fixture.hpp"
#include "tests/linalg/lapack_kinds.hpp"
#include "tests/linalg/residuals.hpp"

namespace penta::test {
namespace {

/// What partial pivoting means: each pivot comes from below, and no multiplier exceeds 1.
void expect_partial_pivoting(const Matrix& factored, const std::vector<int>& pivots) {
  for (Index i = 0; i < factored.rows; ++i) {
    ASSERT_TRUE(pivots[i] >= i && pivots[i] < factored.rows)
        << "pivot " << i << " is " << pivots[i];
    for (Index j = 0; j < i; ++j) ASSERT_LE(std::abs(factored(i, j)), 1) << i << ", " << j;
  }
  ASSERT_TRUE(factored.padding_intact());
}

auto throws_singular(Index column, const char* words) {
  return testing::Throws<SingularMatrix>(
      testing::AllOf(testing::Property(&SingularMatrix::column, column),
                     testing::Property(&SingularMatrix::what, testing::HasSubstr(words))));
}

TEST_P(Linalg, PivotedLuPassesLapacksTests) {
  for (const Index n : lapack_sizes) {
    for (const auto& [kind, a] : general_kinds(n, precision())) {
      const Setting setting = next_setting();
      SCOPED_TRACE(testing::Message() << kind << ", n = " << n << ", " << describe(setting));
      Matrix factored = a.laid_out(setting.layout);
      std::vector<int> pivots(n, -1);
      run().lu_pivoted(factored, pivots, setting.tuning);
      ASSERT_NO_FATAL_FAILURE(expect_partial_pivoting(factored, pivots));
      EXPECT_LT(lu_ratio(a, factored, pivots, precision()), lapack_threshold);

      for (const Index columns : {1, 37}) {
        const Matrix b = right_hand_sides(a, columns, precision());
        Matrix x = b.laid_out(next_setting().layout);
        run().lu_solve(factored, pivots, x, setting.tuning);
        EXPECT_LT(solve_ratio(a, x, b, precision()), lapack_threshold) << columns << " columns";
        EXPECT_TRUE(x.padding_intact());
      }
    }
  }
}

/// On a GPU, one team has more rows than threads from n = 257 on, and several teams share a panel.
TEST_P(Linalg, PivotedLuIsAccurateAroundPanelEdges) {
  for (const Index n : {3, 17, 47, 49, 63, 64, 65, 129, 256, 257, 385, 600}) {
    const Matrix a = random_matrix(n, n, 5);
    for (const Setting& setting : {next_setting(), next_setting(), Setting{Layout::inside_left, {}},
                                   Setting{Layout::left, {.one_team = true}}}) {
      SCOPED_TRACE(testing::Message() << "n = " << n << ", " << describe(setting));
      Matrix factored = a.laid_out(setting.layout);
      std::vector<int> pivots(n, -1);
      run().lu_pivoted(factored, pivots, setting.tuning);
      ASSERT_NO_FATAL_FAILURE(expect_partial_pivoting(factored, pivots));
      const Matrix in_order = permuted(a, pivots);
      EXPECT_LE(lu_residual(in_order, factored),
                limit_from(lu_residual(in_order, plain_lu(in_order, precision()))));
    }
  }
}

TEST_P(Linalg, PivotedLuGivesTheSameBitsOnEveryRunWhenLarge) {
  const Matrix a = random_matrix(1501, 1501, 5);
  Matrix first = a;
  std::vector<int> pivots(a.rows);
  run().lu_pivoted(first, pivots, {});
  ASSERT_NO_FATAL_FAILURE(expect_partial_pivoting(first, pivots));
  EXPECT_LE(lu_residual(permuted(a, pivots), first), a.rows * epsilon() / 4);
  Matrix again = a;
  run().lu_pivoted(again, pivots, {.one_team = backend() != Backend::cuda});
  EXPECT_TRUE(again.same_bits(first));
}

TEST_P(Linalg, PivotedLuSolvesWhatLuWithoutPivotingRefuses) {
  Matrix rotation = with_diagonal(Matrix(2, 2), static_cast<float>(1e-20));
  rotation(0, 1) = 1;
  rotation(1, 0) = -1;
  for (const Matrix& a :
       {rotation, tridiagonal_matrix(300, 1, -2.5), tridiagonal_matrix(300, 1, 0)}) {
    Matrix factored = a;
    std::vector<int> pivots(a.rows);
    run().lu_pivoted(factored, pivots, {});
    const Matrix b = right_hand_sides(a, 1, precision());
    Matrix x = b;
    run().lu_solve(factored, pivots, x, {});
    EXPECT_LT(solve_ratio(a, x, b, precision()), lapack_threshold);
  }
}

TEST_P(Linalg, OfEqualCandidatesTheFirstIsThePivot) {
  constexpr Index n = 300;
  Matrix a = with_lower(identity_matrix(n), 1);
  std::vector<int> pivots(n);
  run().lu_pivoted(a, pivots, {});
  for (Index i = 0; i < n; ++i) ASSERT_EQ(pivots[i], i);
}

TEST_P(Linalg, ASubnormalPivotIsDividedBy) {
  const double tiny = precision() == Precision::f32 ? 0x1p-140 : 0x1p-1060;
  Matrix a = identity_matrix(2);
  a(0, 0) = tiny;
  a(1, 0) = 2 * tiny;
  std::vector<int> pivots(2);
  run().lu_pivoted(a, pivots, {});
  EXPECT_EQ(pivots[0], 1);
  EXPECT_EQ(a(1, 0), 0.5);
}

TEST_P(Linalg, AZeroColumnIsReportedAndTheFactorsAreComplete) {
  constexpr Index n = 270;
  for (const Index column : {Index{0}, n / 2, n - 1}) {
    Matrix a = random_matrix(n, n, 5);
    for (Index i = 0; i < n; ++i) a(i, column) = a(i, n - 1) = 0;
    const Setting setting = next_setting();
    Matrix factored = a.laid_out(setting.layout);
    std::vector<int> pivots(n);
    EXPECT_THAT([&] { run().lu_pivoted(factored, pivots, setting.tuning); },
                throws_singular(column, "is singular"));
    ASSERT_NO_FATAL_FAILURE(expect_partial_pivoting(factored, pivots));
    EXPECT_LE(lu_residual(permuted(a, pivots), factored), n * epsilon() / 4);
  }
}

TEST_P(Linalg, PivotedLuReportsNanAndInfinity) {
  for (const double bad :
       {std::numeric_limits<double>::quiet_NaN(), std::numeric_limits<double>::infinity()}) {
    for (const bool below : {true, false}) {
      Matrix a = identity_matrix(300);
      (below ? a(290, 7) : a(7, 290)) = bad;
      std::vector<int> pivots(a.rows);
      EXPECT_THAT([&] { run().lu_pivoted(a, pivots, {}); },
                  testing::ThrowsMessage<SingularMatrix>(testing::HasSubstr("NaN or an infinity")));
    }
  }
}

TEST_P(Linalg, PivotedLuChecksItsShapes) {
  Matrix square(3, 3);
  Matrix wide(2, 3);
  Matrix empty(0, 0);
  std::vector<int> two(2);
  std::vector<int> none;
  EXPECT_THROW(run().lu_pivoted(wide, two, {}), InputError);
  EXPECT_THAT(
      [&] { run().lu_pivoted(square, two, {}); },
      testing::ThrowsMessage<InputError>(testing::HasSubstr("has 2 elements, but it needs 3")));
  EXPECT_THROW(run().lu_solve(square, two, square, {}), InputError);
  EXPECT_NO_THROW(run().lu_pivoted(empty, none, {}));
}

}  // namespace
}  // namespace penta::test
