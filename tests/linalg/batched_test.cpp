#include <gmock/gmock.h>

#include <array>
#include <limits>
#include <vector>

#include <penta/error.hpp>

#include "tests/linalg/fixture.hpp"
#include "tests/linalg/lapack_kinds.hpp"
#include "tests/linalg/residuals.hpp"

namespace penta::test {
namespace {

Matrix stacked(const std::vector<Matrix>& matrices, Stacking stacking, Layout layout) {
  const Index n = matrices[0].rows;
  Matrix all(stacking.count * n, matrices[0].cols, layout);
  for (Index m = 0; m < stacking.count; ++m) {
    for (Index i = 0; i < n; ++i) {
      for (Index j = 0; j < all.cols; ++j) all(stacking.row(m, i, n), j) = matrices[m](i, j);
    }
  }
  return all;
}

Matrix one_of(const Matrix& all, Stacking stacking, Index m) {
  Matrix one(all.rows / stacking.count, all.cols);
  for (Index i = 0; i < one.rows; ++i) {
    for (Index j = 0; j < one.cols; ++j) one(i, j) = all(stacking.row(m, i, one.rows), j);
  }
  return one;
}

/// No two are alike.
std::vector<Matrix> definite_batch(Index n, Index count) {
  std::vector<Matrix> matrices(count, definite_matrix(n, true));
  for (Index m = 0; m < count; ++m) {
    for (Index i = 0; i < n; ++i) matrices[m](i, i) = static_cast<float>(matrices[m](i, i) + m);
  }
  return matrices;
}

/// Neither 19 nor 3 fills a vector's lanes, or a GPU's team.
TEST_P(Linalg, BatchesAreFactoredAndSolvedAroundEveryEdge) {
  constexpr double kept = 12345;
  for (const Index n : {1, 2, 3, 7, 8, 9, 16, 17, 31, 32, 33, 63, 64, 65, 130, 200}) {
    const Index count = n < 100 ? 19 : 3;
    const std::vector<Matrix> matrices = definite_batch(n, count);
    const double limit =
        limit_from(cholesky_residual(matrices[0], plain_cholesky(matrices[0], precision())));
    std::vector<Matrix> given;
    std::vector<Matrix> sides;
    for (Index m = 0; m < count; ++m) {
      given.push_back(with_upper(matrices[m], kept));
      sides.push_back(random_matrix(n, 1 + n % 3, m));
    }
    for (const Setting& setting :
         {Setting{Layout::right, {}}, Setting{Layout::left, {}}, next_setting()}) {
      for (const Stacking stacking : {Stacking{count, false}, Stacking{count, true}}) {
        SCOPED_TRACE(testing::Message()
                     << "n = " << n << (stacking.interleaved ? ", interleaved, " : ", ")
                     << describe(setting));
        Matrix factors = stacked(given, stacking, setting.layout);
        ASSERT_THAT(run().batched_cholesky(stacking, factors, setting.tuning), testing::Each(0));
        Matrix x = stacked(sides, stacking, setting.layout);
        run().batched_solve(stacking, factors, x);
        ASSERT_TRUE(factors.padding_intact() && x.padding_intact());
        for (Index m = 0; m < count; ++m) {
          const Matrix factor = one_of(factors, stacking, m);
          ASSERT_LE(cholesky_residual(matrices[m], factor), limit) << m;
          ASSERT_TRUE(factor.same_bits(with_upper(factor, kept))) << m;
          ASSERT_LT(solve_ratio(matrices[m], one_of(x, stacking, m), sides[m], precision()),
                    lapack_threshold)
              << m;
        }
      }
    }
  }
}

TEST_P(Linalg, BatchesPassLapacksTests) {
  for (const Index n : lapack_sizes) {
    const std::vector<NamedMatrix> kinds = definite_kinds(n, precision());
    std::vector<Matrix> given;
    given.reserve(kinds.size());
    for (const auto& [kind, a] : kinds)
      given.push_back(with_upper(a, std::numeric_limits<double>::quiet_NaN()));
    const Stacking stacking{std::ssize(kinds)};
    Matrix factors = stacked(given, stacking, Layout::right);
    EXPECT_THAT(run().batched_cholesky(stacking, factors, {}), testing::Each(0)) << n;
    for (Index m = 0; m < stacking.count; ++m) {
      EXPECT_LT(cholesky_ratio(kinds[m].matrix, one_of(factors, stacking, m), precision()),
                lapack_threshold)
          << kinds[m].kind << ", n = " << n;
    }
  }
}

TEST_P(Linalg, ABadMatrixIsReportedAndDoesNotStopTheRest) {
  for (const Index n : {5, 16, 29, 64, 150}) {
    std::vector<Matrix> matrices = definite_batch(n, 7);
    matrices[0](0, 0) = 0;
    matrices[2](n / 2, n / 2) = matrices[2](n - 1, n - 1) = -1;
    matrices[3](n - 1, 1) = std::numeric_limits<double>::quiet_NaN();
    matrices[4](2, 2) = std::numeric_limits<double>::infinity();
    matrices[5] = identity_matrix(n);  // its pivot is positive, but no more than rounding
    matrices[5](3, 1) = 1;
    matrices[5](3, 3) = 1 + epsilon();
    const Stacking stacking{7};
    for (const Tuning& tuning : tunings()) {
      SCOPED_TRACE(testing::Message() << "n = " << n << ", " << describe({Layout::right, tuning}));
      Matrix factors = stacked(matrices, stacking, Layout::right);
      EXPECT_THAT(run().batched_cholesky(stacking, factors, tuning),
                  testing::ElementsAre(1, 0, n / 2 + 1, n, 3, 4, 0));
      for (const Index m : {1, 6}) {
        EXPECT_LE(cholesky_residual(matrices[m], one_of(factors, stacking, m)), 5 * epsilon());
      }
    }
  }
}

/// So few that all threads or teams work on each matrix in turn.
TEST_P(Linalg, BatchesOfFewMatricesAreFactoredWhenLarge) {
  constexpr Index n = 700;
  for (const Stacking stacking : {Stacking{1}, Stacking{2}}) {
    std::vector<Matrix> matrices = definite_batch(n, stacking.count);
    if (stacking.count > 1) matrices[0](555, 555) = -1;
    Matrix factors = stacked(matrices, stacking, Layout::right);
    const std::vector<int> status = run().batched_cholesky(stacking, factors, {});
    EXPECT_EQ(status.front(), stacking.count > 1 ? 556 : 0);
    EXPECT_EQ(status.back(), 0);
    EXPECT_LE(cholesky_residual(matrices.back(), one_of(factors, stacking, stacking.count - 1)),
              5 * epsilon());
  }
}

/// A CPU has a way for few columns, for many, and for fewer systems than threads.
TEST_P(Linalg, BatchesAreSolvedForFewAndManyColumnsWhenLarge) {
  constexpr std::array<std::array<Index, 3>, 7> shapes{
      {{64, 4, 19}, {64, 5, 19}, {5, 53, 7}, {263, 1, 3}, {211, 131, 3}, {521, 2, 1}, {9, 521, 1}}};
  for (const auto [n, cols, count] : shapes) {
    const std::vector<Matrix> matrices = definite_batch(n, count);
    std::vector<Matrix> given;
    std::vector<Matrix> sides;
    for (Index m = 0; m < count; ++m) {
      given.push_back(with_upper(plain_cholesky(matrices[m], precision()),
                                 std::numeric_limits<double>::quiet_NaN()));
      sides.push_back(random_matrix(n, cols, m));
    }
    // A factor that was refused spoils no other system.
    const Index first_good = count > 1 ? 1 : 0;
    if (first_good > 0) given[0](n / 2, n / 2) = std::numeric_limits<double>::quiet_NaN();
    for (const Layout layout : {Layout::right, Layout::left, Layout::scattered}) {
      SCOPED_TRACE(testing::Message() << n << " x " << cols << ", " << name_of(layout));
      const Stacking stacking{count};
      Matrix x = stacked(sides, stacking, layout);
      run().batched_solve(stacking, stacked(given, stacking, layout), x);
      ASSERT_TRUE(x.padding_intact());
      for (Index m = first_good; m < count; ++m) {
        ASSERT_LT(solve_ratio(matrices[m], one_of(x, stacking, m), sides[m], precision()),
                  lapack_threshold)
            << m;
      }
    }
  }
}

/// Alone, a system gets all the threads; in a batch as large as the pool, it gets one.
TEST_P(Linalg, ABatchedSolveGivesTheSameBitsAloneAndAmongOthers) {
  constexpr Index n = 521;
  const Matrix factor = plain_cholesky(definite_matrix(n, true), precision());
  for (const Index cols : {1, 7}) {
    const auto last_of = [&](Stacking stacking) {
      const auto copies = [&](const Matrix& one) {
        return stacked(std::vector(stacking.count, one), stacking, Layout::right);
      };
      Matrix x = copies(random_matrix(n, cols, 1));
      run().batched_solve(stacking, copies(factor), x);
      return one_of(x, stacking, stacking.count - 1);
    };
    EXPECT_TRUE(last_of({1}).same_bits(last_of({19}))) << cols;
  }
}

TEST_P(Linalg, BatchesWantSquareMatricesWhichMayBeEmpty) {
  Matrix wide(4, 3);
  EXPECT_THAT([&] { run().batched_cholesky({2}, wide, {}); },
              testing::ThrowsMessage<InputError>(testing::HasSubstr("is 2 x 3")));
  Matrix empty(0, 0);
  EXPECT_THAT(run().batched_cholesky({3}, empty, {}), testing::ElementsAre(0, 0, 0));
}

}  // namespace
}  // namespace penta::test
