#include <gmock/gmock.h>

#include <cmath>
#include <limits>

#include <penta/error.hpp>

#include "tests/linalg/fixture.hpp"
#include "tests/linalg/residuals.hpp"

namespace penta::test {
namespace {

constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();

struct Method {
  const char* name;
  bool symmetric;
  void (Routines::*factor)(Matrix&, const Tuning&);
  Matrix (*plain)(const Matrix&, Precision);
  double (*residual)(const Matrix&, const Matrix&);
};

constexpr Method by_cholesky{"cholesky", true, &Routines::cholesky, plain_cholesky,
                             cholesky_residual};
constexpr Method by_lu{"lu", false, &Routines::lu, plain_lu, lu_residual};

void expect_accurate_factor(Routines& run, const Method& method, const Matrix& a,
                            const std::vector<Setting>& settings, Precision precision,
                            double (*limit_from)(double)) {
  const double limit = limit_from(method.residual(a, method.plain(a, precision)));
  const Matrix given = method.symmetric ? with_upper(a, not_a_number) : a;
  for (const Setting& setting : settings) {
    SCOPED_TRACE(testing::Message()
                 << method.name << ", n = " << a.rows << ", " << describe(setting));
    Matrix factored = given.laid_out(setting.layout);
    (run.*method.factor)(factored, setting.tuning);
    ASSERT_LE(method.residual(a, factored), limit);
    ASSERT_TRUE(factored.padding_intact());
  }
}

/// The error that factoring `a` throws.
NotPositiveDefinite refusal_of(Routines& run, const Method& method, Matrix a,
                               const Tuning& tuning) {
  try {
    (run.*method.factor)(a, tuning);
  } catch (const NotPositiveDefinite& error) {
    return error;
  }
  return {"nothing was thrown", -1, 0};
}

TEST_P(Linalg, CholeskyIsAccurateAroundTileEdges) {
  Index turn = 0;
  for (const Index n : edge_sizes) {
    expect_accurate_factor(run(), by_cholesky, definite_matrix(n, true), settings(turn++),
                           precision(), limit_from);
  }
}

TEST_P(Linalg, LuIsAccurateAroundTileEdges) {
  Index turn = 0;
  for (const Index n : edge_sizes) {
    expect_accurate_factor(run(), by_lu, definite_matrix(n, false), settings(turn++), precision(),
                           limit_from);
  }
}

TEST_P(Linalg, FactorsAreAccurateWhenLarge) {
  for (const Method& method : {by_cholesky, by_lu}) {
    expect_accurate_factor(run(), method, definite_matrix(641, method.symmetric), settings(0),
                           precision(), limit_from);
  }
}

TEST_P(Linalg, FactorsAreAccurateWhenIllConditioned) {
  Matrix a = covariance_matrix(18, precision() == Precision::f64 ? 1e-8 : 1e-2);
  if (precision() == Precision::f32) {
    for (double& value : a.storage) value = static_cast<float>(value);
  }
  for (const Method& method : {by_cholesky, by_lu}) {
    expect_accurate_factor(run(), method, a, settings(0), precision(), limit_from);
  }
}

TEST_P(Linalg, FactorsAreAccurateAtAnyScale) {
  const int reach = precision() == Precision::f64 ? 450 : 100;
  for (const int exponent : {-reach, reach}) {
    for (const Method& method : {by_cholesky, by_lu}) {
      Matrix a = definite_matrix(131, method.symmetric);
      for (double& value : a.storage) value = std::ldexp(value, exponent);
      expect_accurate_factor(run(), method, a, {{Layout::right, {}}}, precision(), limit_from);
    }
  }
}

TEST_P(Linalg, SubnormalsAreKeptWhereTheyMatter) {
  if (backend() == Backend::cuda) GTEST_SKIP() << "only the CPU engine flushes subnormals";

  // A is so small that many of its entries, and most products, are subnormal.
  const int exponent = precision() == Precision::f64 ? -1020 : -124;
  const Matrix a = definite_matrix(67, true);
  Matrix factored = a;
  for (double& value : factored.storage) value = std::ldexp(value, exponent);
  run().cholesky(factored, {});
  for (double& value : factored.storage) value = std::ldexp(value, -exponent / 2);
  EXPECT_LE(cholesky_residual(a, factored), 20 * epsilon());

  // An ordinary factorisation may flush them, but must not leave its threads doing so.
  factored = a;
  run().cholesky(factored, {});
  Matrix tiny(1, 1);
  tiny(0, 0) = std::ldexp(1, exponent - 10);
  Matrix product(1, 1);
  run().matmul(tiny, with_diagonal(tiny, 1), product, {});
  EXPECT_GT(std::ldexp(product(0, 0), -exponent), 0);
}

TEST_P(Linalg, CholeskyNeitherUsesNorChangesTheUpperTriangle) {
  const Matrix a = definite_matrix(211, true);
  for (const Setting& setting : settings(0)) {
    Matrix marked = with_upper(a, 12345).laid_out(setting.layout);
    Matrix spoilt = with_upper(a, not_a_number).laid_out(setting.layout);
    run().cholesky(marked, setting.tuning);
    run().cholesky(spoilt, setting.tuning);
    for (Index i = 0; i < a.rows; ++i) {
      for (Index j = 0; j < a.cols; ++j) {
        ASSERT_EQ(marked(i, j), j > i ? 12345 : spoilt(i, j))
            << "(" << i << ", " << j << "), " << describe(setting);
      }
    }
  }
}

TEST_P(Linalg, TheFirstBadPivotIsReported) {
  constexpr Index n = 300;
  for (const Method& method : {by_cholesky, by_lu}) {
    const Matrix good = definite_matrix(n, method.symmetric);
    const Matrix factored = method.plain(good, precision());
    for (const Index row : {Index{0}, Index{1}, Index{128}, Index{157}, n - 1}) {
      // Lowering a diagonal entry lowers its pivot by as much.
      const double pivot = std::pow(factored(row, row), method.symmetric ? 2 : 1);
      Matrix negative = good;
      negative(n - 1, n - 1) = -100;
      negative(row, row) = good(row, row) - pivot - 5;
      Matrix nan = good;
      nan(row, row) = not_a_number;

      for (const Tuning& tuning : tunings()) {
        SCOPED_TRACE(testing::Message()
                     << method.name << ", " << describe({Layout::right, tuning}));
        const NotPositiveDefinite low = refusal_of(run(), method, negative, tuning);
        EXPECT_EQ(low.row(), row);
        EXPECT_NEAR(low.pivot(), -5, 1e4 * epsilon());
        EXPECT_THAT(low.what(), testing::HasSubstr("not positive definite: the pivot of row " +
                                                   std::to_string(row + 1) + " of 300 is -5"));
        const NotPositiveDefinite spoilt = refusal_of(run(), method, nan, tuning);
        EXPECT_EQ(spoilt.row(), row);
        EXPECT_TRUE(std::isnan(spoilt.pivot()));
      }
    }
  }
}

TEST_P(Linalg, ANanBelowTheDiagonalIsReportedAtItsRow) {
  Matrix a = definite_matrix(200, true);
  a(171, 3) = not_a_number;
  for (const Method& method : {by_cholesky, by_lu}) {
    for (const Tuning& tuning : tunings()) {
      EXPECT_EQ(refusal_of(run(), method, a, tuning).row(), 171) << method.name;
    }
  }
}

TEST_P(Linalg, APivotMustExceedNEpsilonOfTheLargestDiagonalEntry) {
  constexpr Index n = 150;
  Matrix a = with_diagonal(with_lower(with_upper(Matrix(n, n), 0), 0), 1);
  a(n - 1, n - 1) = 64;
  const double least = n * epsilon() * 64;
  for (const Method& method : {by_cholesky, by_lu}) {
    for (const Tuning& tuning : tunings()) {
      a(70, 70) = 0.9 * least;
      const NotPositiveDefinite refusal = refusal_of(run(), method, a, tuning);
      EXPECT_EQ(refusal.row(), 70) << method.name;
      EXPECT_THAT(refusal.what(), testing::HasSubstr("singular to working precision"));
      a(70, 70) = 1.1 * least;
      EXPECT_EQ(refusal_of(run(), method, a, tuning).row(), -1) << method.name;
    }
    EXPECT_EQ(refusal_of(run(), method, with_diagonal(a, 0), {}).row(), 0) << method.name;
  }
}

TEST_P(Linalg, FactorsWantASquareMatrixWhichMayBeEmpty) {
  for (const Method& method : {by_cholesky, by_lu}) {
    Matrix wide(2, 3);
    EXPECT_THAT([&] { (run().*method.factor)(wide, {}); },
                testing::ThrowsMessage<InputError>(testing::HasSubstr("is 2 x 3")));
    Matrix empty(0, 0);
    EXPECT_NO_THROW((run().*method.factor)(empty, {}));
  }
}

TEST_P(Linalg, FactorsGiveTheSameBitsOnEveryRun) {
  for (const Method& method : {by_cholesky, by_lu}) {
    const Matrix a = definite_matrix(419, method.symmetric);
    for (const Tuning& tuning : tunings()) {
      Matrix first = a;
      (run().*method.factor)(first, tuning);
      for (int again = 0; again < 3; ++again) {
        Tuning varied = tuning;
        if (backend() != Backend::cuda && again == 0) varied.one_team = true;
        Matrix factored = a;
        (run().*method.factor)(factored, varied);
        ASSERT_TRUE(factored.same_bits(first))
            << method.name << ", " << describe({Layout::right, varied});
      }
    }
  }
}

}  // namespace
}  // namespace penta::test
