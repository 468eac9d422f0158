#include "core/random.hpp"
#include "tests/support/reference_data.hpp"
#include "tests/workloads/quadreg/support.hpp"

namespace penta::quadreg {
namespace {

__extension__ using Exact = __int128;

/// Pairs whose least-squares fit is known exactly, and in which nothing is rounded.
struct ExactSet {
  std::vector<double> x;
  std::vector<double> y;
  std::vector<double> coefficients;
};

/// A polynomial with small whole coefficients in i, at x = (origin + i) × 2^exponent, for i from
/// 0 to 24, `copies` times over. The noise is made of differences of order degree + 1, which are
/// orthogonal to every polynomial of the degree.
ExactSet exact_set(int degree, std::int64_t origin, int exponent, double noise, int copies = 1) {
  constexpr int points = 25;
  const CounterRandom random(degree, origin);
  std::uint64_t draws = 0;
  std::vector<Exact> p(degree + 1);
  for (Exact& coefficient : p) coefficient = 1 + random.bits(draws++) % 9;

  ExactSet set;
  for (int row = 0; row < points * copies; ++row) {
    Exact y = 0;
    for (int k = degree; k >= 0; --k) y = y * (row % points) + p[k];
    set.x.push_back(std::ldexp(static_cast<double>(origin + row % points), exponent));
    set.y.push_back(static_cast<double>(y));
  }
  for (int first = 0; first < points * copies; ++first) {
    if (first % points + degree + 1 >= points) continue;
    double difference = std::round(noise * random.symmetric(draws++));
    for (int j = 0; j <= degree + 1; ++j) {
      set.y[first + j] += difference;
      difference = -difference * (degree + 1 - j) / (j + 1);
    }
  }

  for (int done = 0; done < degree; ++done) {
    for (int k = degree; k > done; --k) p[k - 1] -= origin * p[k];
  }
  for (int k = 0; k <= degree; ++k) {
    set.coefficients.push_back(std::ldexp(static_cast<double>(p[k]), -k * exponent));
  }
  return set;
}

/// The variants that refine must give nearly every digit.
void expect_exact_fit(const ExactSet& set, double digits = 15) {
  const PairFile file(set.x, set.y);
  const std::string degree = fmt::format(" --degree {}", set.coefficients.size() - 1);
  for (const std::string& variant : refining_variants()) {
    const Outcome outcome = file.fit(variant + degree);
    EXPECT_TRUE(outcome.check.passed()) << variant << degree;
    EXPECT_GE(digits_of(outcome, set.coefficients), digits) << variant << degree;
  }
}

TEST(QuadregAccuracy, EveryDegreeIsExactOnNoisyData) {
  for (int degree = 1; degree <= 10; ++degree) {
    for (const double noise : {0.0, 1e3, 1e11}) {
      SCOPED_TRACE(noise);
      expect_exact_fit(exact_set(degree, 0, 0, noise), degree < 9 ? 15 : 12);
    }
  }
}

TEST(QuadregAccuracy, EveryDegreeIsExactFarFromZero) {
  for (int degree = 1; degree <= 10; ++degree) expect_exact_fit(exact_set(degree, 2000, 0, 1e6));
  expect_exact_fit(exact_set(3, 1700000000, 0, 1e6));
}

TEST(QuadregAccuracy, ANarrowRangeIsExact) {
  expect_exact_fit(exact_set(2, std::int64_t{1} << 52, -52, 100));
  expect_exact_fit(exact_set(4, 1 << 26, -30, 100));
}

TEST(QuadregAccuracy, HugeAndTinyUnitsAreExact) {
  expect_exact_fit(exact_set(2, 5, 490, 100));
  expect_exact_fit(exact_set(2, 5, -490, 100));
  for (const int exponent : {-1000, 1000}) {
    ExactSet set = exact_set(2, 5, 0, 100);
    for (double& y : set.y) y = std::ldexp(y, exponent);
    for (double& coefficient : set.coefficients) coefficient = std::ldexp(coefficient, exponent);
    expect_exact_fit(set);
  }
}

TEST(QuadregAccuracy, ManyVeryNoisyRowsAreRefined) {
  const ExactSet set = exact_set(2, 0, -3, 1e12, 2000);
  expect_exact_fit(set);
  EXPECT_EQ(PairFile(set.x, set.y).fit().result["refined"], true);
}

TEST(QuadregAccuracy, OutliersThatTheSampleMissesDoNoHarm) {
  ExactSet set = exact_set(1, 0, 0, 0, 1000);
  set.coefficients = {0x1p-900, 3};
  std::ranges::fill(set.x, 0);
  std::ranges::fill(set.y, 0x1p-900);
  set.x[12345] = 0x1p-900;
  set.y[12345] = 0x1p-898;
  expect_exact_fit(set);

  // Without a second look at the range, the squares of these two would overflow.
  set = exact_set(1, 0, 0, 0, 1000);
  for (const double x : {-0x1p600, 0x1p600}) {
    set.x.push_back(x);
    set.y.push_back(x * set.coefficients[1]);
  }
  const Outcome outcome = PairFile(set.x, set.y).fit("--degree 1");
  EXPECT_TRUE(outcome.check.passed());
  EXPECT_DOUBLE_EQ(coefficients_of(outcome)[1], set.coefficients[1]);
}

TEST(QuadregAccuracy, TermsThatTheDataLacksAreZero) {
  const PairFile file("1 3\n2 12\n4 48\n5 75\n7 147\n8 192\n");
  EXPECT_THAT(coefficients_of(file.fit("--degree 4")), ElementsAre(0, 0, 3, 0, 0));
}

TEST(QuadregAccuracy, APlainVariantIsRightOrFailsItsCheck) {
  int failures = 0;
  for (const int degree : {2, 5, 10}) {
    for (const double noise : {0.0, 1e11}) {
      const ExactSet set = exact_set(degree, 2000, 0, noise);
      const PairFile file(set.x, set.y);
      for (const std::string& variant : test::every_variant("quadreg")) {
        const Outcome outcome = file.fit(fmt::format("--degree {} {}", degree, variant));
        if (outcome.check.passed()) {
          EXPECT_GT(digits_of(outcome, set.coefficients), 8.9) << variant;
        } else {
          EXPECT_THAT(outcome.remarks.warnings, ElementsAre(HasSubstr("--variant tuned")));
          ++failures;
        }
      }
    }
  }
  EXPECT_GT(failures, 0);
}

TEST(QuadregAccuracy, WhatExtendedPrecisionCannotReachFails) {
  const Outcome outcome = PairFile("0 1\n1e-20 2\n2e-20 4\n3e-20 3\n1 5\n").fit("--degree 4");
  EXPECT_FALSE(outcome.check.passed());
  EXPECT_THAT(outcome.remarks.warnings, ElementsAre(HasSubstr("lower --degree")));
}

TEST(QuadregAccuracy, BeatsNumpyOnTheCertifiedSets) {
  PENTA_SKIP_WITHOUT_REFERENCE_DATA();
  const auto fit = [](const std::string& name, const std::string& options) {
    return test::run("quadreg", "--skip-rows 60 --columns 2,1 " + options,
                     {{"data", {test::reference_data() / "nist" / name}}});
  };
  for (const std::string& variant : refining_variants()) {
    const Outcome norris = fit("Norris.dat", "--degree 1 " + variant);
    EXPECT_GT(digits_of(norris, {-0.262323073774029, 1.00211681802045}), 12.3);
    EXPECT_NEAR(norris.result["r_squared"], 0.999993745883712, 1e-14);
    EXPECT_NEAR(norris.result["rms_residual"], 0.884796396144373 * std::sqrt(34.0 / 36), 1e-13);
    EXPECT_GT(digits_of(fit("Pontius.dat", variant),
                        {0.673565789473684e-3, 0.732059160401003e-6, -0.316081871345029e-14}),
              13.2);
    EXPECT_GT(digits_of(fit("Wampler1.dat", "--degree 5 " + variant), {1, 1, 1, 1, 1, 1}), 15);
  }
}

}  // namespace
}  // namespace penta::quadreg
