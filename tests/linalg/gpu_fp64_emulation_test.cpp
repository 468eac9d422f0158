/// FP64 emulation on INT8 tensor cores, against extended precision and the native kernel.

#include <gmock/gmock.h>

#include <cmath>
#include <functional>
#include <limits>
#include <numbers>
#include <string>
#include <vector>

#include "tests/linalg/fixture.hpp"
#include "tests/linalg/residuals.hpp"

namespace penta::test {
namespace {

class GpuFp64Emulation : public Linalg {
 protected:
  /// With one team, these sizes are enough for the emulation.
  static constexpr Tuning emulating{.one_team = true};
  static constexpr Tuning native{.one_team = true, .exact_products = true};
  static constexpr Index rows = 250;
  static constexpr Index cols = 245;
  static constexpr Index depth = 2102;

  void SetUp() override {
    if (run().matmul_shape(4096, emulating).method != ProductMethod::int8_residues) {
      GTEST_SKIP() << "this GPU does not emulate FP64";
    }
  }

  [[nodiscard]] Matrix product(const Matrix& a, const Matrix& b, const Tuning& tuning) const {
    Matrix c(a.rows, b.cols);
    run().matmul(a, b, c, tuning);
    return c;
  }

  /// random_matrix() fills only the 24 bits of a float, which the emulation would not round.
  static Matrix random_doubles(Index height, Index width, std::uint64_t seed) {
    const Matrix middle = random_matrix(height, width, seed + 100);
    const Matrix low = random_matrix(height, width, seed + 200);
    return mapped(random_matrix(height, width, seed), [&](double x, Index i, Index j) {
      return x + 0x1p-22 * middle(i, j) + 0x1p-44 * low(i, j);
    });
  }

  static Matrix mapped(Matrix matrix, const std::function<double(double, Index, Index)>& change) {
    for (Index i = 0; i < matrix.rows; ++i) {
      for (Index j = 0; j < matrix.cols; ++j) matrix(i, j) = change(matrix(i, j), i, j);
    }
    return matrix;
  }

  const Matrix a_ = random_doubles(rows, depth, 1);
  const Matrix b_ = random_doubles(depth, cols, 2);
};

/// The errors of the elements of a product, each over the sum of the magnitudes of its terms.
struct ElementErrors {
  double worst = 0;
  double typical = 0;

  ElementErrors(const Matrix& a, const Matrix& b, const Matrix& c) {
    const Matrix columns = b.transposed().laid_out(Layout::right);
    for (Index i = 0; i < c.rows; ++i) {
      for (Index j = 0; j < c.cols; ++j) {
        long double sum = 0;
        long double terms = 0;
        for (Index k = 0; k < a.cols; ++k) {
          const long double term = static_cast<long double>(a(i, k)) * columns(j, k);
          sum += term;
          terms += std::abs(term);
        }
        const double error =
            c(i, j) == sum ? 0 : static_cast<double>(std::abs(c(i, j) - sum) / terms);
        if (!(error <= worst)) worst = error;
        typical += error * error;
      }
    }
    typical = std::sqrt(typical / static_cast<double>(c.rows * c.cols));
  }
};

TEST_P(GpuFp64Emulation, IsAsAccurateAsANativeProductWhateverTheInput) {
  struct Kind {
    std::string name;
    bool emulated;
    std::function<double(double, Index, Index)> of_a;
    std::function<double(double, Index, Index)> of_b;
  };
  const Matrix draws = random_matrix(depth, depth, 3);
  const auto power = [&](double most, Index i, Index j) { return std::exp2(most * draws(i, j)); };
  const auto same = [](double x, Index, Index) { return x; };
  const auto size = [](double x, Index, Index) { return std::abs(x); };
  const auto ramp = [](Index k) { return 0.2 + static_cast<double>(k) / depth; };
  constexpr Index half = depth / 2;
  const std::vector<Kind> kinds{
      {"uniform", true, same, same},
      {"positive", true, size, size},
      {"scaled rows and columns", true,
       [&](double x, Index i, Index) { return x * power(480, i, 0); },
       [&](double x, Index, Index j) { return x * power(480, 1, j); }},
      {"rows of zeros", true, [](double x, Index i, Index) { return i % 3 == 0 ? 0 : x; }, same},
      {"cancellation of large sums", true,
       [&](double x, Index i, Index k) {
         return k < half ? std::abs(x) : -std::abs(a_(i, k - half)) + 1e-13 * x;
       },
       [&](double x, Index k, Index j) { return std::abs(k < half ? x : b_(k - half, j)); }},
      {"a large mean by a Fourier basis", false, [](double x, Index, Index) { return 300 + x; },
       [](double, Index k, Index j) {
         return std::cos(2 * std::numbers::pi * static_cast<double>(4 * j * k % depth) / depth);
       }},
      {"alternating signs in most columns", false, [](double x, Index, Index) { return 300 + x; },
       [](double x, Index k, Index j) { return k % 2 == 0 || j % 3 == 0 ? 300 + x : x - 300; }},
      {"alternating signs", false, [](double x, Index, Index) { return 2 + x; },
       [](double x, Index k, Index) { return k % 2 == 0 ? 2 + x : x - 2; }},
      {"cancellation", false,
       [&](double x, Index i, Index k) { return k < half ? x : -a_(i, k - half) + 1e-13 * x; },
       [&](double x, Index k, Index j) { return k < half ? x : b_(k - half, j); }},
      {"wide exponents in a row", false,
       [&](double x, Index i, Index k) { return x * power(100, i, k); },
       [&](double x, Index k, Index j) { return x * power(100, k, j); }},
      {"one large element", false,
       [](double x, Index i, Index k) { return i == 200 && k == 7 ? 1e12 : x; },
       [](double x, Index k, Index j) { return k == 7 && j == 9 ? 0 : x; }},
      {"graded", false, [&](double x, Index, Index k) { return x * power(40, k, 2); },
       [&](double x, Index k, Index) { return x / power(40, k, 2); }},
      {"mildly graded", true, [&](double x, Index, Index k) { return x * ramp(k); },
       [&](double x, Index k, Index) { return x * ramp(depth - k); }},
      {"triangular", false, [](double x, Index i, Index k) { return k <= 8 * i ? x : 0; },
       [](double x, Index k, Index j) { return k >= 8 * j ? x : 0; }},
      {"squares that overflow and underflow", false,
       [](double x, Index, Index) { return x * 1e200; },
       [](double x, Index, Index) { return x * 1e-200; }},
      {"squares that underflow", false, same, [](double x, Index, Index) { return x * 1e-200; }}};

  for (const Kind& kind : kinds) {
    SCOPED_TRACE(kind.name);
    const Matrix a = mapped(a_, kind.of_a);
    const Matrix b = mapped(b_, kind.of_b);
    const Matrix found = product(a, b, emulating);
    const Matrix expected = product(a, b, native);
    ASSERT_EQ(found.same_bits(expected), !kind.emulated);
    if (!kind.emulated) continue;
    const ElementErrors errors(a, b, found);
    EXPECT_LE(errors.worst, depth * epsilon() / 2);
    EXPECT_LE(errors.typical, ElementErrors(a, b, expected).typical);
  }
}

TEST_P(GpuFp64Emulation, IsExactForIntegersAndTheIdentity) {
  const auto whole = [](double x, Index, Index) { return std::round(1000 * x); };
  const Matrix a = mapped(a_, whole);
  const Matrix b = mapped(b_, whole);
  EXPECT_EQ(product(a, b, emulating).storage, plain_product(a, b, precision()).storage);
  EXPECT_EQ(product(a_, identity_matrix(depth), emulating).storage, a_.storage);
}

/// Parallel rows and columns give the largest sums that the moduli must hold, and the sizes go
/// through every position between two powers of two.
TEST_P(GpuFp64Emulation, HoldsTheLargestSumsOfEitherSign) {
  const auto size = [](Index i) { return static_cast<double>(i % 2 == 0 ? 256 + i : -256 - i); };
  for (const Index terms : {depth, Index{40001}}) {
    const Matrix a =
        mapped(Matrix(128, terms), [&](double, Index i, Index) { return size(2 * i); });
    const Matrix b = mapped(Matrix(terms, 256), [&](double, Index, Index j) { return size(j); });
    const Matrix expected = mapped(Matrix(a.rows, b.cols), [&](double, Index i, Index j) {
      return static_cast<double>(terms) * size(2 * i) * size(j);
    });
    EXPECT_EQ(product(a, b, emulating).storage, expected.storage) << terms;
  }
}

TEST_P(GpuFp64Emulation, LeavesInfinitiesAndNansToTheNativeKernel) {
  for (const double special :
       {std::numeric_limits<double>::infinity(), std::numeric_limits<double>::quiet_NaN()}) {
    Matrix b = b_;
    b(2000, 200) = special;
    EXPECT_TRUE(product(a_, b, emulating).same_bits(product(a_, b, native)));
  }
}

TEST_P(GpuFp64Emulation, TakesEveryLayoutAndRepeatsItsBits) {
  const Matrix expected = product(a_, b_, emulating);
  const Matrix before = random_doubles(rows, cols, 4);
  for (std::size_t turn = 0; turn < all_layouts.size(); ++turn) {
    const auto layout = [&](std::size_t step) {
      return all_layouts[step * turn % all_layouts.size()];
    };
    Matrix c = before.laid_out(layout(1));
    run().gemm(-2, a_.laid_out(layout(3)), b_.laid_out(layout(5)), 0.5, c, emulating);
    const auto wanted = [&](double x, Index i, Index j) { return 0.5 * x - 2 * expected(i, j); };
    ASSERT_TRUE(c.same_bits(mapped(before, wanted).laid_out(layout(1)))) << name_of(layout(1));
  }
}

/// Every team has several tiles, and the two operands are one.
TEST_P(GpuFp64Emulation, LargeSyrkUpdatesOnlyItsTriangle) {
  constexpr Index n = 5003;
  const Matrix a = random_doubles(n, 4099, 1);
  const Matrix before = random_doubles(n, n, 2);
  Matrix found = before;
  Matrix expected = before;
  run().syrk(-1, a, 2, found, {});
  run().syrk(-1, a, 2, expected, {.exact_products = true});
  EXPECT_FALSE(found.same_bits(expected));
  for (Index i = 0; i < n; ++i) {
    for (Index j = 0; j < n; ++j) {
      ASSERT_NEAR(found(i, j), expected(i, j), j > i ? 0 : 1e-10) << i << ", " << j;
    }
  }
}

GTEST_ALLOW_UNINSTANTIATED_PARAMETERIZED_TEST(GpuFp64Emulation);
INSTANTIATE_TEST_SUITE_P(On, GpuFp64Emulation,
                         testing::Combine(testing::ValuesIn(gpu_backends()),
                                          testing::Values(Precision::f64)),
                         name_of_case);

}  // namespace
}  // namespace penta::test
