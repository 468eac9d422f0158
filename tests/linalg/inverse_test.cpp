#include <gmock/gmock.h>

#include <limits>

#include <penta/error.hpp>

#include "tests/linalg/fixture.hpp"
#include "tests/linalg/lapack_kinds.hpp"
#include "tests/linalg/residuals.hpp"

namespace penta::test {
namespace {

TEST_P(Linalg, InversePassesLapacksTests) {
  for (const Index n : lapack_sizes) {
    for (const auto& [kind, a] : definite_kinds(n, precision())) {
      const Setting setting = next_setting();
      Matrix inverse = a.laid_out(setting.layout);
      run().cholesky(inverse, setting.tuning);
      run().cholesky_inverse(inverse, setting.tuning);
      EXPECT_LT(inverse_ratio(a, inverse, precision()), lapack_threshold)
          << kind << ", n = " << n << ", " << describe(setting);
    }
  }
}

TEST_P(Linalg, InverseNeitherUsesNorChangesTheUpperTriangle) {
  for (const Index n : {47, 48, 49, 128, 129, 263, 401}) {
    const Matrix a = definite_matrix(n, true);
    const Matrix factor = plain_cholesky(a, precision());
    for (const double above : {12345.0, std::numeric_limits<double>::quiet_NaN()}) {
      const Setting setting = next_setting();
      SCOPED_TRACE(testing::Message() << "n = " << n << ", " << describe(setting));
      Matrix inverse = with_upper(factor, above).laid_out(setting.layout);
      run().cholesky_inverse(inverse, setting.tuning);
      EXPECT_LE(product_residual(a, symmetric_from_lower(inverse), identity_matrix(n)),
                30 * epsilon());
      EXPECT_TRUE(inverse.same_bits(with_upper(inverse, above)));
      EXPECT_TRUE(inverse.padding_intact());
    }
  }
}

TEST_P(Linalg, InverseWantsASquareMatrixWhichMayBeEmpty) {
  Matrix wide(2, 3);
  EXPECT_THROW(run().cholesky_inverse(wide, {}), InputError);
  Matrix empty(0, 0);
  EXPECT_NO_THROW(run().cholesky_inverse(empty, {}));
}

}  // namespace
}  // namespace penta::test
