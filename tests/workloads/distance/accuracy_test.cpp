#include <gmock/gmock.h>

#include <cmath>
#include <limits>

#include "core/random.hpp"
#include "tests/support/reference_data.hpp"
#include "tests/workloads/distance/point_files.hpp"
#include "workloads/distance/problem.hpp"

namespace penta::distance {
namespace {

using DistanceAccuracy = DistanceFiles;

/// All but the peer that adds plain doubles.
std::vector<std::string> careful_variants() {
  std::vector<std::string> lines = test::every_variant("distance");
  std::erase_if(lines, [](const auto& line) { return line.find("kokkos-kernels") != line.npos; });
  return lines;
}

TEST_F(DistanceAccuracy, EveryVariantGivesTheDistanceOfTheGeneratedPoints) {
  for (const int size : {1, 3, 127, 129, 4095, 4097, 100003}) {
    std::int64_t square = 0;
    for (int i = 0; i < size; ++i) {
      const auto draw = [&](int stream) {
        return static_cast<int>(CounterRandom(7, stream).bits(i) % 100);
      };
      square += (draw(0) - draw(1)) * (draw(0) - draw(1));
    }
    for (const std::string& variant : test::every_variant("distance")) {
      EXPECT_EQ(distance_of(variant + " --seed 7 --verify full --size " + std::to_string(size), {}),
                std::sqrt(square))
          << variant << ", size " << size;
    }
  }
}

TEST_F(DistanceAccuracy, BlocksNeedNotDivideTheSize) {
  const double expected = distance_of("--variant reference --size 1500007", {});
  for (const std::string& backend : test::backends()) {
    const std::string line = "--size 1500007 --backend " + backend;
    for (const char* variant : {" --variant host-sum", " --variant reduce"}) {
      for (const char* block : {" --block 1", " --block 7", " --block 100", " --block 1024"}) {
        EXPECT_EQ(distance_of(line + variant + block, {}), expected) << line << variant << block;
      }
    }
    EXPECT_EQ(distance_of(line + (backend == "cuda" ? " --block 128" : ""), {}), expected) << line;
  }
}

TEST_F(DistanceAccuracy, ExtremeIntegersAreExact) {
  constexpr int size = 10001;
  const std::string square = "184485887395261289867025";  // 10001 (2^32 - 1)^2
  for (const std::string& variant : careful_variants()) {
    const auto with_signs = arrays(std::vector(size, std::numeric_limits<std::int32_t>::min()),
                                   std::vector(size, std::numeric_limits<std::int32_t>::max()));
    EXPECT_EQ(checked(variant, with_signs)["result"]["exact_square"], square) << variant;
    const auto without = arrays(std::vector(size, std::numeric_limits<std::uint32_t>::max()),
                                std::vector<std::int64_t>(size, 0));
    EXPECT_EQ(checked(variant, without)["result"]["exact_square"], square) << variant;
  }
}

TEST_F(DistanceAccuracy, RandomIntegersOfFullRangeAreExact) {
  std::vector<std::int32_t> p(50021);
  std::vector<std::int32_t> q(p.size());
  for (std::size_t i = 0; i < p.size(); ++i) {
    p[i] = static_cast<std::int32_t>(CounterRandom(1, 0).bits(i));
    q[i] = static_cast<std::int32_t>(CounterRandom(1, 1).bits(i));
  }
  const OptionTexts files = arrays(p, q);
  for (const std::string& variant : careful_variants()) {
    EXPECT_EQ(checked(variant, files)["check"]["error"], 0) << variant;
  }
}

TEST_F(DistanceAccuracy, SmallTermsAreNotAbsorbed) {
  constexpr int ones = 1 << 18;
  std::vector<double> p(ones + 1, 1);
  p.front() = 0x1p28;  // a double's running sum stays at 2^56
  const OptionTexts files = arrays(p, std::vector<double>(p.size(), 0));
  for (const std::string& variant : careful_variants()) {
    for (const char* precision : {" --precision f32", " --precision f64"}) {
      EXPECT_DOUBLE_EQ(distance_of(variant + precision, files), std::sqrt(0x1p56 + ones))
          << variant;
    }
  }
}

TEST_F(DistanceAccuracy, SquaresNeitherOverflowNorUnderflow) {
  constexpr int size = 6400;
  const auto expect_right = [&](auto value) {
    const OptionTexts files = arrays(std::vector(size, value), std::vector(size, -value));
    for (const std::string& variant : test::every_variant("distance")) {
      EXPECT_DOUBLE_EQ(distance_of(variant, files), 160.0 * value) << variant;
    }
  };
  for (const double value : {0x1p1015, 0x1p520, 0x1p-395, 0x1p-540, 0x1p-1074, 0.0})
    expect_right(value);
  for (const float value : {0x1p127F, 0x1p-149F}) expect_right(value);
}

TEST_F(DistanceAccuracy, ADistanceBeyondDoublesIsRefused) {
  EXPECT_THAT(test::refusal("distance", "", arrays<double>({1e308}, {-1e308})),
              testing::HasSubstr("largest double"));
}

TEST_F(DistanceAccuracy, TheReferenceFloatsGiveTheirDistance) {
  PENTA_SKIP_WITHOUT_REFERENCE_DATA();
  const std::filesystem::path folder = test::reference_data() / "inputs";
  const OptionTexts files{{"p", {folder / "absorb_p.npy"}}, {"q", {folder / "absorb_q.npy"}}};
  for (const std::string& variant : test::every_variant("distance")) {
    EXPECT_DOUBLE_EQ(distance_of(variant, files), 4096.122068493565) << variant;
  }
}

TEST(DistanceCheck, FailsForWrongAnswers) {
  const Uint128 square = Uint128{1} << 90U;
  EXPECT_TRUE(compare({}, {0x1p45, square}, {0x1p45, square}).passed());
  EXPECT_FALSE(compare({}, {0x1p45, square + 1}, {0x1p45, square}).passed());
  EXPECT_FALSE(compare({}, {1 + 1e-14}, {1}).passed());
  EXPECT_FALSE(compare({}, {0}, {1e-300}).passed());
  EXPECT_FALSE(compare({}, {std::nan("")}, {1}).passed());
}

TEST(DistanceCheck, SaysWhatItExpected) {
  EXPECT_THAT(compare({}, {3, 10}, {3, 9}).text(),
              testing::EndsWith("the sum of squares is 10, expected 9"));
  EXPECT_THAT(compare({}, {2.5}, {2}).text(), testing::EndsWith("the distance is 2.5, expected 2"));
}

}  // namespace
}  // namespace penta::distance
