#include <algorithm>
#include <cmath>
#include <functional>
#include <limits>
#include <type_traits>

#include <penta/error.hpp>

#include "core/random.hpp"
#include "tests/support/errors.hpp"
#include "tests/support/workloads.hpp"
#include "workloads/matmul/problem.hpp"

namespace penta::matmul_workload {
namespace {

using Entry = std::function<double(Index row, Index col)>;

Entry random_entries(int stream) {
  return [stream](Index i, Index j) { return CounterRandom(5, stream).symmetric(i * 100003 + j); };
}

/// A product summed in order in T, which is the least accurate way of any variant.
template <class T>
struct Worked {
  Shape shape;
  std::vector<T> a;
  std::vector<T> b;
  std::vector<T> c;

  explicit Worked(Shape size, const Entry& of_a = random_entries(0),
                  const Entry& of_b = random_entries(1))
      : shape(size), c(size.rows * size.cols) {
    const auto [rows, cols, depth] = shape;
    for (Index i = 0; i < rows * depth; ++i)
      a.push_back(static_cast<T>(of_a(i / depth, i % depth)));
    for (Index i = 0; i < depth * cols; ++i) b.push_back(static_cast<T>(of_b(i / cols, i % cols)));
    for (Index i = 0; i < rows; ++i) {
      for (Index l = 0; l < depth; ++l) {
        for (Index j = 0; j < cols; ++j) c[i * cols + j] += a[i * depth + l] * b[l * cols + j];
      }
    }
  }

  Product<T> product() { return {shape, a.data(), b.data(), c.data()}; }
  Check checked() {
    Answer answer = product();
    return worst_of(check(test::request("matmul", ""), Problem{shape}, answer));
  }
  bool passes() { return checked().passed(); }
};

template <class T>
class MatmulCheck : public testing::Test {};
using Reals = testing::Types<float, double>;
TYPED_TEST_SUITE(MatmulCheck, Reals, );

TYPED_TEST(MatmulCheck, CatchesOneSlightlyWrongElementAnywhere) {
  Worked<TypeParam> worked({61, 521, 1031});
  ASSERT_TRUE(worked.passes());
  // An element is about 10, and one term of its sum about 0.25.
  const TypeParam slip = std::is_same_v<TypeParam, float> ? 0.01 : 1e-10;
  const CounterRandom random(9, 0);
  std::vector<std::size_t> places = {0, worked.c.size() - 1};
  for (int i = 0; i < 10; ++i) places.push_back(random.bits(i) % worked.c.size());
  for (const std::size_t place : places) {
    const TypeParam right = worked.c[place];
    worked.c[place] = right + slip;
    EXPECT_FALSE(worked.passes()) << place;
    worked.c[place] = right;
  }
}

TYPED_TEST(MatmulCheck, CatchesUnwrittenAndMisplacedElements) {
  Worked<TypeParam> worked({40, 40, 40});
  std::swap(worked.c[85], worked.c[86]);
  EXPECT_FALSE(worked.passes());
  std::swap(worked.c[85], worked.c[86]);
  worked.c[1234] = std::numeric_limits<TypeParam>::quiet_NaN();
  EXPECT_FALSE(worked.passes());
}

TYPED_TEST(MatmulCheck, NamesTheFirstWrongElementNotTheWorst) {
  const auto all = [](double value) { return [value](Index, Index) { return value; }; };
  Worked<TypeParam> worked({40, 300, 5}, all(1), all(2));
  for (Index row = 7; row < 40; ++row) worked.c[row * 300 + 299] += static_cast<TypeParam>(row);
  EXPECT_THAT(worked.checked().text(), testing::EndsWith("C[7][299] is 17, expected 10"));
}

TYPED_TEST(MatmulCheck, PassesRightAnswersThatRoundBadly) {
  const Shape shape{5, 7, 50000};
  const auto all = [](double value) { return [value](Index, Index) { return value; }; };
  const Entry up_then_down = [](Index, Index l) { return l < 37500 ? 0.1 : -0.3; };
  const Entry graded = [](Index i, Index j) { return std::pow(10.0, (i + j) % 25 - 12); };
  const double tiny = std::sqrt(std::numeric_limits<TypeParam>::min()) / 1000;
  const double huge = std::sqrt(std::numeric_limits<TypeParam>::max()) / 2;
  EXPECT_TRUE(Worked<TypeParam>(shape, all(0.1), all(0.7)).passes());
  EXPECT_TRUE(Worked<TypeParam>(shape, up_then_down, all(1)).passes());
  EXPECT_TRUE(Worked<TypeParam>(shape, graded, graded).passes());
  EXPECT_TRUE(Worked<TypeParam>(shape, all(0), all(1)).passes());
  EXPECT_TRUE(Worked<TypeParam>({5, 7, 9}, all(tiny), all(tiny)).passes());
  EXPECT_TRUE(Worked<TypeParam>({5, 70, 3}, all(huge), all(huge)).passes());
}

TYPED_TEST(MatmulCheck, NamesOverflowAsTheCause) {
  const Entry huge = [](Index, Index) { return std::numeric_limits<TypeParam>::max() / 2; };
  PENTA_EXPECT_ERROR(Worked<TypeParam>({3, 3, 3}, huge, huge).passes(), InputError, "overflows");
}

TYPED_TEST(MatmulCheck, FullComparisonSeesEveryElement) {
  Worked<TypeParam> worked({19, 131, 7});
  Worked<TypeParam> reference = worked;
  EXPECT_TRUE(compare({}, worked.product(), reference.product()).passed());
  worked.c.back() += 100 * std::numeric_limits<TypeParam>::epsilon();
  EXPECT_FALSE(compare({}, worked.product(), reference.product()).passed());
}

TEST(MatmulError, MeasuresAKnownDeparture) {
  Worked<float> worked({30, 200, 100});
  EXPECT_THAT(error_against_double(worked.product()),
              testing::AllOf(testing::Gt(3e-8), testing::Lt(5e-7)));
  for (float& element : worked.c) element *= 1.001F;
  EXPECT_NEAR(error_against_double(worked.product()), 1e-3, 1e-6);
}

}  // namespace
}  // namespace penta::matmul_workload
