#include <gmock/gmock.h>

#include <array>
#include <cmath>
#include <cstdint>

#include <penta/error.hpp>

#include "tests/linalg/fixture.hpp"
#include "tests/linalg/residuals.hpp"

namespace penta::test {
namespace {

struct Scalars {
  double alpha;
  double beta;
};

constexpr std::array<Scalars, 5> all_scalars{{{1, 0}, {-1, 1}, {0.75, 0}, {1, 1}, {-1.5, 0.375}}};

/// Small whole numbers, whose products and sums are exact in any order and precision.
Matrix whole_numbers(Index rows, Index cols, std::uint64_t seed) {
  Matrix matrix = random_matrix(rows, cols, seed);
  for (double& value : matrix.storage) value = std::round(8 * value);
  return matrix;
}

/// With beta = 0, C starts as NaN.
Matrix starting_c(const Matrix& c, Scalars scalars, Layout layout) {
  return scalars.beta == 0 ? Matrix(c.rows, c.cols, layout) : c.laid_out(layout);
}

void expect_updated(const Matrix& found, Scalars scalars, const Matrix& product, const Matrix& c,
                    bool lower_only) {
  for (Index i = 0; i < c.rows; ++i) {
    for (Index j = 0; j < (lower_only ? i + 1 : c.cols); ++j) {
      ASSERT_EQ(found(i, j), scalars.alpha * product(i, j) + scalars.beta * c(i, j))
          << "(" << i << ", " << j << "), alpha " << scalars.alpha << ", beta " << scalars.beta;
    }
  }
  ASSERT_TRUE(found.padding_intact());
}

TEST_P(Linalg, GemmScalesAndAddsInAllFourTransposes) {
  constexpr std::array<std::array<Index, 3>, 12> shapes{{{1, 1, 1},
                                                         {37, 61, 63},
                                                         {64, 64, 64},
                                                         {256, 4, 256},
                                                         {5, 203, 211},
                                                         {1, 70, 2111},
                                                         {131, 1, 9},
                                                         {5, 7, 1543},
                                                         {64, 128, 32},
                                                         {97, 65, 401},
                                                         {263, 199, 3},
                                                         {33, 35, 0}}};
  for (const auto [rows, cols, depth] : shapes) {
    const Matrix a = whole_numbers(rows, depth, 1);
    const Matrix b = whole_numbers(depth, cols, 2);
    const Matrix c = whole_numbers(rows, cols, 3);
    const Matrix product = plain_product(a, b, Precision::f64);
    for (const Scalars scalars : all_scalars) {
      for (const Layout of_a : {Layout::padded_right, Layout::padded_left}) {
        for (const Layout of_b : {Layout::padded_right, Layout::padded_left}) {
          const Setting setting = next_setting();
          SCOPED_TRACE(testing::Message()
                       << rows << " x " << cols << " x " << depth << ", " << name_of(of_a) << ' '
                       << name_of(of_b) << ", C in " << describe(setting));
          Matrix found = starting_c(c, scalars, setting.layout);
          run().gemm(scalars.alpha, a.laid_out(of_a), b.laid_out(of_b), scalars.beta, found,
                     setting.tuning);
          expect_updated(found, scalars, product, c, false);
        }
      }
    }
  }
}

/// The CPU's kernel for small products has a form for each width, and two heights of tile.
TEST_P(Linalg, GemmIsExactAtEverySmallWidth) {
  for (Index cols = 1; cols <= 65; ++cols) {
    const Index rows = 1 + cols * 7 % 19;
    const Matrix a = whole_numbers(rows, 5, 1);
    const Matrix b = whole_numbers(5, cols, 2);
    const Matrix c = whole_numbers(rows, cols, 3);
    const Scalars scalars = all_scalars.at(cols % all_scalars.size());
    for (const Tuning& tuning : tunings()) {
      SCOPED_TRACE(testing::Message()
                   << rows << " x " << cols << ", " << describe({Layout::inside_right, tuning}));
      Matrix found = starting_c(c, scalars, Layout::inside_right);
      run().gemm(scalars.alpha, a.laid_out(Layout::left), b, scalars.beta, found, tuning);
      expect_updated(found, scalars, plain_product(a, b, Precision::f64), c, false);
    }
  }
}

TEST_P(Linalg, GemmWithAZeroAlphaReadsNeitherOperand) {
  const Matrix c = whole_numbers(9, 300, 3);
  for (const Scalars scalars : {Scalars{0, 0}, {0, 1}, {0, -2}}) {
    Matrix found = starting_c(c, scalars, next_setting().layout);
    run().gemm(scalars.alpha, Matrix(9, 4), Matrix(4, 300), scalars.beta, found, {});
    expect_updated(found, scalars, c, c, false);
  }
}

TEST_P(Linalg, GemmGivesTheSameBitsOnAnyNumberOfCores) {
  if (backend() == Backend::cuda) GTEST_SKIP() << "one team of a GPU may take another tile";
  const Matrix a = random_matrix(211, 401, 1);
  Matrix all = random_matrix(211, 211, 3);
  Matrix one = all;
  run().gemm(0.3, a, a.transposed(), 0.7, all, {});
  run().gemm(0.3, a, a.transposed(), 0.7, one, {.one_team = true});
  run().syrk(0.3, a, 0.7, all, {});
  run().syrk(0.3, a, 0.7, one, {.one_team = true});
  EXPECT_TRUE(all.same_bits(one));
}

TEST_P(Linalg, SyrkUpdatesOnlyTheLowerTriangle) {
  constexpr double kept = 12345;
  constexpr std::array<std::array<Index, 2>, 10> shapes{{{1, 5},
                                                         {7, 1543},
                                                         {13, 7},
                                                         {24, 64},
                                                         {25, 64},
                                                         {40, 0},
                                                         {64, 64},
                                                         {129, 1},
                                                         {193, 67},
                                                         {419, 33}}};
  for (const auto [n, depth] : shapes) {
    const Matrix a = whole_numbers(n, depth, 1);
    const Matrix c = whole_numbers(n, n, 3);
    const Matrix product = plain_product(a, a.transposed(), Precision::f64);
    for (const Scalars scalars : all_scalars) {
      for (const Layout of_a : {Layout::padded_right, Layout::padded_left, Layout::scattered}) {
        const Setting setting = next_setting();
        SCOPED_TRACE(testing::Message() << n << " x " << depth << ", " << name_of(of_a) << ", C in "
                                        << describe(setting));
        Matrix found = with_upper(starting_c(c, scalars, setting.layout), kept);
        run().syrk(scalars.alpha, a.laid_out(of_a), scalars.beta, found, setting.tuning);
        expect_updated(found, scalars, product, c, true);
        ASSERT_TRUE(found.same_bits(with_upper(found, kept)));
      }
    }
  }
}

TEST_P(Linalg, GemmAndSyrkRefuseShapesThatDoNotMatch) {
  Matrix c(2, 5);
  EXPECT_THAT([&] { run().gemm(1, Matrix(2, 3), Matrix(4, 5), 0, c, {}); },
              testing::ThrowsMessage<InputError>(testing::StartsWith("gemm: A is 2 x 3")));
  EXPECT_THAT([&] { run().syrk(1, Matrix(2, 3), 0, c, {}); },
              testing::ThrowsMessage<InputError>(
                  testing::StrEq("syrk: the product is 2 x 2, but C is 2 x 5")));
}

}  // namespace
}  // namespace penta::test
