/// Cholesky and the inverse of matrices so large that a GPU emulates their updates.

#include <gmock/gmock.h>

#include <cmath>

#include <penta/error.hpp>

#include "tests/linalg/fixture.hpp"
#include "tests/linalg/lapack_kinds.hpp"
#include "tests/linalg/residuals.hpp"

namespace penta::test {
namespace {

class GpuEmulatedCholesky : public Linalg {
 protected:
  static constexpr Index side = 97;
  static constexpr Index n = side * side;

  void SetUp() override {
    if (run().factor_shape(n, {}).method == ProductMethod::native) {
      GTEST_SKIP() << "this GPU emulates nothing in this precision";
    }
  }

  [[nodiscard]] Matrix factor(Matrix a, const Tuning& tuning = {}) const {
    run().cholesky(a, tuning);
    return a;
  }
};

TEST_P(GpuEmulatedCholesky, HasNoLargerResidualThanLapack) {
#ifdef PENTA_HAVE_BLAS
  Matrix given = covariance_matrix(side, precision() == Precision::f64 ? 1e-8 : 0x1p-3);
  if (precision() == Precision::f32) {
    for (double& element : given.storage) element = static_cast<float>(element);
  }
  const Matrix found = factor(given);
  EXPECT_LE(cholesky_residual(given, found),
            cholesky_residual(given, lapack_cholesky(given, precision())));
  EXPECT_FALSE(found.same_bits(factor(given, {.exact_products = true})));
#else
  GTEST_SKIP() << "this build has no LAPACK";
#endif
}

/// One matrix is ill-conditioned, and the other's inverse is nearly diagonal. Rounding alone moves
/// such a residual by a few tenths. The yardstick is the portable kernel, which sums floats as
/// floats, as the vendors do; FP64 tensor cores would widen them.
TEST_P(GpuEmulatedCholesky, InverseHasTheResidualOfANativeOne) {
  constexpr Index wide = 113;  // FP64 emulation pays only from about this size
  const Matrix identity = identity_matrix(wide * wide);
  for (const bool dominant : {false, true}) {
    Matrix given = dominant
                       ? definite_matrix(wide * wide, true)
                       : covariance_matrix(wide, precision() == Precision::f64 ? 1e-8 : 0x1p-3);
    if (precision() == Precision::f32) {
      for (double& element : given.storage) element = static_cast<float>(element);
    }
    const Matrix factored = factor(given);
    const auto inverse = [&](const Tuning& tuning) {
      Matrix a = factored;
      run().cholesky_inverse(a, tuning);
      return a;
    };
    const auto residual = [&](const Matrix& found) {
      return product_residual(given, symmetric_from_lower(found), identity);
    };
    const Matrix found = inverse({});
    EXPECT_FALSE(found.same_bits(inverse({.exact_products = true})));
    const double ratio =
        residual(found) / residual(inverse({.inner_kernel = InnerKernel::portable}));
    RecordProperty(dominant ? "dominant" : "ill_conditioned", testing::PrintToString(ratio));
    EXPECT_LE(ratio, 1.5) << dominant;
  }
}

/// This is why a normwise bound on each update is enough.
TEST_P(GpuEmulatedCholesky, GivesTheSameBitsHoweverTheRowsAreScaled) {
  const Matrix draws = random_matrix(1, n, 5);
  const double range = precision() == Precision::f64 ? 400 : 30;
  const auto exponent = [&](Index i) { return static_cast<int>(range * draws(0, i)); };
  Matrix a = definite_matrix(n, true);
  const Matrix expected = factor(a);
  for (Index i = 0; i < n; ++i) {
    for (Index j = 0; j <= i; ++j) a(i, j) = std::ldexp(a(i, j), exponent(i) + exponent(j));
  }
  const Matrix found = factor(a);
  Index wrong = 0;
  for (Index i = 0; i < n; ++i) {
    for (Index j = 0; j < n; ++j) {
      wrong += found(i, j) == std::ldexp(expected(i, j), j <= i ? exponent(i) : 0) ? 0 : 1;
    }
  }
  EXPECT_EQ(wrong, 0);
}

TEST_P(GpuEmulatedCholesky, RefusesARepeatedRowAndNan) {
  constexpr Index late = n - 300;
  const auto refused_at_late_row =
      testing::Throws<NotPositiveDefinite>(testing::Property(&NotPositiveDefinite::row, late));
  Matrix a = definite_matrix(n, true);
  for (Index j = 0; j < n; ++j) a(late, j) = a(j, late) = a(100, j);
  a(late, late) = a(late, 100) = a(100, 100);
  EXPECT_THAT([&] { run().cholesky(a, {}); }, refused_at_late_row);

  a = definite_matrix(n, true);
  a(late, 3) = std::nan("");
  EXPECT_THAT([&] { run().cholesky(a, {}); }, refused_at_late_row);
}

GTEST_ALLOW_UNINSTANTIATED_PARAMETERIZED_TEST(GpuEmulatedCholesky);
INSTANTIATE_TEST_SUITE_P(On, GpuEmulatedCholesky,
                         testing::Combine(testing::ValuesIn(gpu_backends()),
                                          testing::Values(Precision::f32, Precision::f64)),
                         name_of_case);

}  // namespace
}  // namespace penta::test
