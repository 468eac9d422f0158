#include <gmock/gmock.h>

#include <cmath>
#include <limits>
#include <utility>

#include <penta/error.hpp>

#include "tests/linalg/fixture.hpp"
#include "tests/linalg/lapack_kinds.hpp"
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

TEST_P(Linalg, APivotMustExceedNEpsilonOfItsOwnDiagonalEntry) {
  constexpr Index n = 150;
  // Row 70 is 32 times row 3, but for its diagonal, so its pivot is exactly what is added there.
  Matrix a = identity_matrix(n);
  a(n - 1, n - 1) = 1e20;
  a(70, 3) = a(3, 70) = 32;
  for (const Method& method : {by_cholesky, by_lu}) {
    for (const Tuning& tuning : tunings()) {
      a(70, 70) = 1024 * (1 + (n - 10) * epsilon());
      const NotPositiveDefinite refusal = refusal_of(run(), method, a, tuning);
      EXPECT_EQ(refusal.row(), 70) << method.name;
      EXPECT_THAT(refusal.what(), testing::HasSubstr("singular to working precision"));
      a(70, 70) = 1024 * (1 + (n + 10) * epsilon());
      EXPECT_EQ(refusal_of(run(), method, a, tuning).row(), -1) << method.name;
    }
    EXPECT_EQ(refusal_of(run(), method, with_diagonal(a, 0), {}).row(), 0) << method.name;
  }
}

TEST_P(Linalg, BadlyScaledDefiniteMatricesAreFactored) {
  Matrix diagonal = identity_matrix(1000);
  for (Index i = 0; i < diagonal.rows; ++i) diagonal(i, i) = 1 + std::round(i * 9999.0 / 999);

  Matrix normal_equations(4, 4);  // of a cubic on 0, 1, ..., 1000
  for (Index i = 0; i < 4; ++i) {
    for (Index j = 0; j < 4; ++j) {
      normal_equations(i, j) = 0;
      for (int x = 0; x <= 1000; ++x) normal_equations(i, j) += std::pow(x, i + j);
    }
  }

  Matrix penalised = tridiagonal_matrix(100, -1, 2);
  penalised(0, 0) = penalised(99, 99) = 1e20;

  for (const Matrix& a : {diagonal, normal_equations, penalised}) {
    for (const Method& method : {by_cholesky, by_lu}) {
      Matrix factored = a;
      (run().*method.factor)(factored, {});
      const Matrix plain = method.plain(a, Precision::f64);
      for (Index i = 0; i < a.rows; ++i) {
        // The last pivot of the cubic is 1/400 of its diagonal entry.
        ASSERT_NEAR(factored(i, i) / plain(i, i), 1, 2e4 * epsilon()) << method.name << a.rows;
      }
    }
  }
}

TEST_P(Linalg, FactorsPassLapacksTests) {
  for (const Index n : lapack_sizes) {
    for (const auto& [kind, a] : definite_kinds(n, precision())) {
      const Setting setting = next_setting();
      SCOPED_TRACE(testing::Message() << kind << ", n = " << n << ", " << describe(setting));
      Matrix l = a.laid_out(setting.layout);
      run().cholesky(l, setting.tuning);
      EXPECT_LT(cholesky_ratio(a, l, precision()), lapack_threshold);
      Matrix lu = a.laid_out(setting.layout);
      run().lu(lu, setting.tuning);
      EXPECT_LT(lu_ratio(a, lu, {}, precision()), lapack_threshold);

      for (const Index columns : {1, 6}) {
        const Matrix b = right_hand_sides(a, columns, precision());
        Matrix x = b;
        run().solve(System::lower, l, x, setting.tuning);
        run().solve(System::lower_transposed, l, x, setting.tuning);
        EXPECT_LT(solve_ratio(a, x, b, precision()), lapack_threshold);
      }
    }
  }
}

TEST_P(Linalg, LuWithoutPivotingRefusesGrowth) {
  Matrix rotation = with_diagonal(Matrix(2, 2), 1e-20);
  rotation(0, 1) = 1;
  rotation(1, 0) = -1;
  // Here no pivot grows, and the matrix's largest entry is larger than anything that does.
  Matrix hidden = identity_matrix(90);
  hidden(0, 0) = 1e30;
  hidden(5, 5) = 1e-12;
  hidden(40, 5) = hidden(5, 77) = hidden(40, 77) = 1;
  for (const auto& [a, row] :
       {std::pair{rotation, 1}, std::pair{hidden, 40}, std::pair{hidden.transposed(), 77}}) {
    const NotPositiveDefinite refusal = refusal_of(run(), by_lu, a, {});
    EXPECT_EQ(refusal.row(), row);
    EXPECT_THAT(refusal.what(), testing::AllOf(testing::HasSubstr("grow"),
                                               testing::HasSubstr("lu(exec, a, pivots)")));
  }
  EXPECT_EQ(refusal_of(run(), by_lu, with_diagonal(rotation, 0.125), {}).row(), -1);
}

TEST_P(Linalg, LuWithoutPivotingTakesADominantDiagonalOnlyIfPositive) {
  EXPECT_THAT(refusal_of(run(), by_lu, tridiagonal_matrix(9, 1, -2.5), {}).what(),
              testing::HasSubstr("lu(exec, a, pivots)"));
  Matrix scaled = tridiagonal_matrix(9, 1, 2.5);
  for (Index i = 0; i < scaled.rows; i += 2) {
    for (Index j = 0; j < scaled.cols; ++j) scaled(i, j) *= 1e12;
  }
  EXPECT_EQ(refusal_of(run(), by_lu, scaled, {}).row(), -1);
  EXPECT_EQ(refusal_of(run(), by_lu, scaled.transposed(), {}).row(), -1);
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
