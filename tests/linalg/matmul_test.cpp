#include <gmock/gmock.h>

#include <cmath>
#include <limits>

#include <penta/error.hpp>

#include "tests/linalg/fixture.hpp"
#include "tests/linalg/residuals.hpp"

namespace penta::test {
namespace {

struct ProductShape {
  Index rows;
  Index cols;
  Index depth;
};

/// C starts as NaN, which must not show in the product.
void expect_accurate_product(Routines& run, ProductShape shape,
                             const std::vector<Setting>& settings, Precision precision,
                             double (*limit_from)(double)) {
  const Matrix a = random_matrix(shape.rows, shape.depth, 1);
  const Matrix b = random_matrix(shape.depth, shape.cols, 2);
  const double limit = limit_from(product_residual(a, b, plain_product(a, b, precision)));
  for (const Setting& setting : settings) {
    SCOPED_TRACE(testing::Message() << shape.rows << " x " << shape.cols << ", depth "
                                    << shape.depth << ", " << describe(setting));
    Matrix c(shape.rows, shape.cols, setting.layout);
    run.matmul(a.laid_out(setting.layout), b.laid_out(setting.layout), c, setting.tuning);
    ASSERT_LE(product_residual(a, b, c), limit);
    ASSERT_TRUE(c.padding_intact());
  }
}

TEST_P(Linalg, MatmulIsAccurateAroundTileEdges) {
  Index turn = 0;
  for (const Index n : edge_sizes) {
    expect_accurate_product(run(), {n, n, n}, settings(turn++), precision(), limit_from);
  }
}

TEST_P(Linalg, MatmulIsAccurateOnSkinnyShapes) {
  Index turn = 0;
  for (const ProductShape shape : std::vector<ProductShape>{{1, 1, 2111},
                                                            {1, 1031, 67},
                                                            {1031, 1, 67},
                                                            {19, 1, 2111},
                                                            {1, 19, 2111},
                                                            {211, 199, 1},
                                                            {3, 769, 131},
                                                            {769, 3, 131},
                                                            {5, 7, 1543},
                                                            {33, 35, 17},
                                                            {53, 1409, 5},
                                                            {65, 127, 385}}) {
    expect_accurate_product(run(), shape, settings(turn++), precision(), limit_from);
  }
}

TEST_P(Linalg, MatmulIsAccurateWhenLarge) {
  expect_accurate_product(run(), {389, 773, 401}, settings(0), precision(), limit_from);
}

TEST_P(Linalg, MatmulTakesAnyMixOfLayouts) {
  const Matrix a = random_matrix(67, 45, 1);
  const Matrix b = random_matrix(45, 131, 2);
  const double limit = limit_from(product_residual(a, b, plain_product(a, b, precision())));
  constexpr std::array mixed{Layout::padded_right, Layout::padded_left, Layout::inside_left,
                             Layout::scattered};
  for (const Layout of_a : mixed) {
    for (const Layout of_b : mixed) {
      for (const Layout of_c : mixed) {
        Matrix c(a.rows, b.cols, of_c);
        run().matmul(a.laid_out(of_a), b.laid_out(of_b), c, {});
        ASSERT_LE(product_residual(a, b, c), limit)
            << name_of(of_a) << ' ' << name_of(of_b) << ' ' << name_of(of_c);
        ASSERT_TRUE(c.padding_intact());
      }
    }
  }
}

TEST_P(Linalg, MatmulKeepsANanToItsOwnRowAndColumn) {
  Matrix a = random_matrix(37, 41, 1);
  Matrix b = random_matrix(41, 53, 2);
  a(36, 40) = b(0, 52) = std::numeric_limits<double>::quiet_NaN();
  for (const Tuning& tuning : tunings()) {
    Matrix c(a.rows, b.cols);
    run().matmul(a, b, c, tuning);
    for (Index i = 0; i < c.rows; ++i) {
      for (Index j = 0; j < c.cols; ++j) ASSERT_EQ(std::isnan(c(i, j)), i == 36 || j == 52);
    }
  }
}

TEST_P(Linalg, MatmulOfEmptyMatrices) {
  Matrix c(3, 5, Layout::inside_left);
  run().matmul(Matrix(3, 0), Matrix(0, 5), c, {});
  EXPECT_THAT(c.laid_out(Layout::right).storage, testing::Each(0.0));
  EXPECT_TRUE(c.padding_intact());

  Matrix none(0, 5);
  EXPECT_NO_THROW(run().matmul(Matrix(0, 3), Matrix(3, 5), none, {}));
}

TEST_P(Linalg, MatmulRefusesShapesThatDoNotMatch) {
  Matrix c(2, 5);
  EXPECT_THAT([&] { run().matmul(Matrix(2, 3), Matrix(4, 5), c, {}); },
              testing::ThrowsMessage<InputError>(testing::HasSubstr("A is 2 x 3 and B is 4 x 5")));
  EXPECT_THAT([&] { run().matmul(Matrix(2, 3), Matrix(3, 4), c, {}); },
              testing::ThrowsMessage<InputError>(testing::HasSubstr("2 x 4, but C is 2 x 5")));
}

TEST_P(Linalg, MatmulGivesTheSameBitsOnEveryRun) {
  const Matrix a = random_matrix(211, 401, 1);
  const Matrix b = random_matrix(401, 197, 2);
  for (const Tuning& tuning : tunings()) {
    Matrix first(a.rows, b.cols);
    run().matmul(a, b, first, tuning);
    for (int again = 0; again < 3; ++again) {
      // On the host not even the number of threads matters.
      Tuning varied = tuning;
      if (backend() != Backend::cuda && again == 0) varied.one_team = true;
      Matrix c(a.rows, b.cols);
      run().matmul(a, b, c, varied);
      ASSERT_TRUE(c.same_bits(first)) << describe({Layout::right, varied});
    }
  }
}

}  // namespace
}  // namespace penta::test
