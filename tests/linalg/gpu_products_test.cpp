/// The GPU's choices for large products: every transpose on the big tiles, split-K for the last
/// wave, and FP32 emulation.

#include <gmock/gmock.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <limits>
#include <random>

#include "tests/linalg/fixture.hpp"
#include "tests/linalg/residuals.hpp"

namespace penta::test {
namespace {

class GpuProducts : public Linalg {};
class GpuFp32Emulation : public Linalg {};

/// With one team, these sizes are enough for FP32 emulation, in either size of scratch.
constexpr std::array splittings{Tuning{.one_team = true},
                                Tuning{.tile = Tile::small, .one_team = true}};
constexpr Index split_rows = 301;
constexpr Index split_cols = 203;
constexpr Index split_depth = 2101;

Matrix times(Matrix matrix, const std::function<double(Index, Index)>& factor) {
  for (Index i = 0; i < matrix.rows; ++i) {
    for (Index j = 0; j < matrix.cols; ++j) {
      matrix(i, j) = static_cast<float>(matrix(i, j) * factor(i, j));
    }
  }
  return matrix;
}

Matrix small_integers(Matrix matrix) {
  for (double& value : matrix.storage) value = std::round(8 * value);
  return matrix;
}

Matrix magnitudes(const Matrix& matrix) {
  return times(matrix, [&](Index i, Index j) { return matrix(i, j) < 0 ? -1 : 1; });
}

/// The largest error of an element, over the sum of the magnitudes of its terms.
double worst_error(const Matrix& c, const Matrix& exact, const Matrix& scale) {
  double worst = 0;
  for (Index i = 0; i < c.rows; ++i) {
    for (Index j = 0; j < c.cols; ++j) {
      const double error = std::abs(c(i, j) - exact(i, j)) / scale(i, j);
      if (!(error <= worst)) worst = error;
    }
  }
  return worst;
}

TEST_P(GpuProducts, EveryTuningTakesEveryTransposeOnItsBigTile) {
  const Matrix a = random_matrix(380, 516, 1);
  const Matrix b = random_matrix(516, 252, 2);
  const double limit = limit_from(product_residual(a, b, plain_product(a, b, precision())));
  for (const Tuning& tuning : tunings()) {
    for (const Layout of_a : {Layout::padded_right, Layout::padded_left}) {
      for (const Layout of_b : {Layout::padded_right, Layout::padded_left, Layout::inside_left}) {
        Matrix c(a.rows, b.cols, Layout::padded_right);
        run().matmul(a.laid_out(of_a), b.laid_out(of_b), c, tuning);
        ASSERT_LE(product_residual(a, b, c), limit) << describe({of_a, tuning}) << name_of(of_b);
        ASSERT_TRUE(c.padding_intact());
      }
    }
  }
}

/// The first leaves a few tiles for a last wave on most GPUs; the others have few tiles or
/// columns.
TEST_P(GpuProducts, SplitKAddsUpToTheProduct) {
  for (const auto [rows, cols, depth] : {std::array<Index, 3>{1540, 1530, 1100},
                                         {70, 40, 30011},
                                         {3001, 5, 3001},
                                         {1203, 1, 5003},
                                         {1, 1203, 5003}}) {
    const Matrix a = random_matrix(rows, depth, 1);
    const Matrix b = random_matrix(depth, cols, 2);
    for (const Tuning& tuning : tunings()) {
      if (tuning.one_team) continue;
      // Twice the product, less the product.
      Matrix c(rows, cols, Layout::inside_right);
      run().matmul(a, b, c, tuning);
      run().gemm(2, a, b, -1, c, tuning);
      ASSERT_LE(product_residual(a, b, c), std::sqrt(depth) * epsilon())
          << rows << " x " << cols << ", " << describe({Layout::right, tuning});
      ASSERT_TRUE(c.padding_intact());
    }
  }
}

/// These are large enough that operands with odd edges are first copied into aligned lines.
TEST_P(GpuProducts, OddEdgesGiveExactSumsInEveryLayout) {
  for (const Index depth : {604, 605}) {
    const Matrix a = small_integers(random_matrix(3907, depth, 1));
    const Matrix b = small_integers(random_matrix(depth, 219, 2));
    const Matrix expected = plain_product(a, b, precision());
    for (const Layout of_a : {Layout::right, Layout::padded_left, Layout::scattered}) {
      for (const Layout of_b : {Layout::padded_right, Layout::left, Layout::inside_right}) {
        Matrix c(a.rows, b.cols, Layout::padded_right);
        run().matmul(a.laid_out(of_a), b.laid_out(of_b), c, {});
        ASSERT_TRUE(c.laid_out(Layout::right).storage == expected.storage && c.padding_intact())
            << depth << ' ' << name_of(of_a) << ' ' << name_of(of_b);
      }
    }
  }
}

/// The cost model spreads these over its tiles, with and without split-K and realignment.
/// Freivalds' check is exact here, since all are small integers.
TEST_P(GpuProducts, SeededShapesGiveExactSumsInAnyLayout) {
  std::mt19937 random(26);
  const auto edge = [&] { return std::lround(std::exp2(3 + random() % 900 / 100.0)); };
  const auto layout = [&] { return all_layouts.at(random() % all_layouts.size()); };
  const auto exact = [](const Matrix& a, const Matrix& b) {
    return plain_product(a, b, Precision::f64);
  };
  for (int turn = 0; turn < 120; ++turn) {
    const std::array<Index, 3> edges{edge(), edge(), edge()};
    const auto [rows, depth, cols] = edges;
    const std::array layouts{layout(), layout(), layout()};
    const Matrix a = small_integers(random_matrix(rows, depth, turn)).laid_out(layouts[0]);
    const Matrix b = small_integers(random_matrix(depth, cols, turn + 1)).laid_out(layouts[1]);
    const Matrix x = small_integers(random_matrix(cols, 2, turn + 2));
    const Tuning tuning{.tile = turn % 3 == 0 ? Tile::small : Tile::best};
    // Twice the product, less the product.
    Matrix c(rows, cols, layouts[2]);
    run().matmul(a, b, c, tuning);
    run().gemm(2, a, b, -1, c, tuning);
    ASSERT_TRUE(exact(c, x).storage == exact(a, exact(b, x)).storage && c.padding_intact())
        << "turn " << turn << ": " << rows << " x " << depth << " x " << cols;
  }
}

/// Odd and even numbers of rows of tiles, in one band and in two, with split-K and without.
TEST_P(GpuProducts, SyrkUpdatesEachTileOfTheTriangleOnce) {
  for (const auto [n, depth] :
       {std::array<Index, 2>{250, 9001}, {300, 9001}, {2100, 700}, {3200, 40}, {3201, 300}}) {
    const Matrix a = small_integers(random_matrix(n, depth, 1));
    const Matrix before = small_integers(random_matrix(n, n, 2));
    Matrix expected = before;
    run().gemm(-1, a, a.transposed(), 2, expected, {});
    for (Index i = 0; i < n; ++i) {
      for (Index j = i + 1; j < n; ++j) expected(i, j) = before(i, j);
    }
    for (const Tuning& tuning : tunings()) {
      Matrix c = before;
      run().syrk(-1, a, 2, c, tuning);
      ASSERT_TRUE(c.storage == expected.storage) << n << ", " << describe({Layout::right, tuning});
    }
  }
}

TEST_P(GpuFp32Emulation, LosesNoMoreThanAPlainSumWhateverTheScales) {
  const Matrix a = random_matrix(split_rows, split_depth, 1);
  const Matrix b = random_matrix(split_depth, split_cols, 2);
  const Matrix draws = random_matrix(split_depth, split_depth, 3);
  const auto power = [&](double most, Index i, Index j) { return std::exp2(most * draws(i, j)); };
  const std::array<std::array<Matrix, 2>, 5> kinds{
      {{a, b},
       {magnitudes(a), magnitudes(b)},
       {times(a, [&](Index i, Index) { return power(50, i, 0); }),
        times(b, [&](Index, Index j) { return power(50, 1, j); })},
       {times(a, [&](Index, Index k) { return power(40, k, 2); }),
        times(b, [&](Index k, Index) { return 1 / power(40, k, 2); })},
       {times(a, [&](Index i, Index k) { return power(30, i, k); }),
        times(b, [&](Index k, Index j) { return power(30, k, j); })}}};
  int kind = 0;
  for (const auto& [left, right] : kinds) {
    const Matrix exact = plain_product(left, right, Precision::f64);
    const Matrix scale = plain_product(magnitudes(left), magnitudes(right), Precision::f64);
    for (const Tuning& splitting : splittings) {
      Matrix c(split_rows, split_cols);
      run().matmul(left, right, c, splitting);
      EXPECT_LE(worst_error(c, exact, scale),
                worst_error(plain_product(left, right, Precision::f32), exact, scale))
          << "kind " << kind;
    }
    ++kind;
  }
}

/// Far below its row's largest, an element vanishes in FP16. Here nothing else is in its sum.
TEST_P(GpuFp32Emulation, KeepsATinyElementThatStandsAlone) {
  for (const Tuning& splitting : splittings) {
    for (const Index lone_columns : {1, 40}) {
      Matrix a = random_matrix(split_rows, split_depth, 1);
      Matrix b = random_matrix(split_depth, split_cols, 2);
      a(270, 7) = 0x1.8p-60;
      for (Index k = 0; k < split_depth; ++k) {
        for (Index j = 0; j < lone_columns; ++j) b(k, 130 + j) = k == 7 ? 1 : 0;
      }
      Matrix c = times(random_matrix(split_rows, split_cols, 3), [](Index, Index) { return 0; });
      c(270, 130) = 0x1p-60;
      run().gemm(2, a, b, 3, c, splitting);
      EXPECT_EQ(c(270, 130), 0x1.8p-58);
      EXPECT_NEAR(c(5, 130), 2 * a(5, 7), 2e-6);
    }
  }
}

TEST_P(GpuFp32Emulation, GivesInfinitiesNansAndSubnormalsAsIeeeDoes) {
  constexpr double infinity = std::numeric_limits<double>::infinity();
  Matrix a = random_matrix(split_rows, split_depth, 1);
  Matrix b = magnitudes(random_matrix(split_depth, split_cols, 2));
  for (Index k = 0; k < split_depth; ++k) {
    a(1, k) = 0x1p-140;
    a(2, k) = 0x1p120;
    a(3, k) = 0;
    b(k, 0) = 1;
  }
  a(280, 9) = -infinity;
  b(9, 1) = 0;
  b(5, 200) = std::numeric_limits<double>::quiet_NaN();
  for (const Tuning& splitting : splittings) {
    Matrix c(split_rows, split_cols);
    run().matmul(a, b, c, splitting);
    EXPECT_EQ(c(1, 0), split_depth * 0x1p-140);
    EXPECT_EQ(c(2, 0), infinity);
    EXPECT_EQ(c(3, 0), 0);
    EXPECT_EQ(c(280, 0), -infinity);
    for (Index i = 0; i < c.rows; ++i) {
      for (Index j = 0; j < c.cols; ++j) {
        ASSERT_EQ(std::isnan(c(i, j)), j == 200 || (i == 280 && j == 1)) << i << ", " << j;
      }
    }
  }
}

TEST_P(GpuFp32Emulation, IsOffWithExactProducts) {
  const Matrix a = random_matrix(split_rows, split_depth, 1);
  const Matrix identity = with_diagonal(
      times(random_matrix(split_depth, split_depth, 2), [](Index, Index) { return 0; }), 1);
  Matrix c(split_rows, split_depth);
  run().matmul(a, identity, c, {.one_team = true, .exact_products = true});
  EXPECT_EQ(c.storage, a.storage);
}

TEST_P(GpuFp32Emulation, LeavesTheUpperTriangleOfASyrk) {
  const Matrix a = random_matrix(500, split_depth, 1);
  const Matrix exact = plain_product(a, a.transposed(), Precision::f64);
  const Matrix before = random_matrix(a.rows, a.rows, 2);
  for (const Tuning& splitting : splittings) {
    Matrix c = before;
    run().syrk(-1, a, 2, c, splitting);
    for (Index i = 0; i < c.rows; ++i) {
      for (Index j = 0; j < c.cols; ++j) {
        const double expected = j > i ? before(i, j) : 2 * before(i, j) - exact(i, j);
        ASSERT_NEAR(c(i, j), expected, j > i ? 0 : 1e-5 * exact(i, i)) << i << ", " << j;
      }
    }
  }
}

GTEST_ALLOW_UNINSTANTIATED_PARAMETERIZED_TEST(GpuProducts);
GTEST_ALLOW_UNINSTANTIATED_PARAMETERIZED_TEST(GpuFp32Emulation);
INSTANTIATE_TEST_SUITE_P(On, GpuProducts,
                         testing::Combine(testing::ValuesIn(gpu_backends()),
                                          testing::Values(Precision::f32, Precision::f64)),
                         name_of_case);
INSTANTIATE_TEST_SUITE_P(On, GpuFp32Emulation,
                         testing::Combine(testing::ValuesIn(gpu_backends()),
                                          testing::Values(Precision::f32)),
                         name_of_case);

}  // namespace
}  // namespace penta::test
