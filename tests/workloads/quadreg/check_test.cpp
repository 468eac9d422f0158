#include "workloads/quadreg/check.hpp"

#include <limits>

#include "tests/workloads/quadreg/support.hpp"
#include "workloads/quadreg/sample.hpp"
#include "workloads/quadreg/solver.hpp"

namespace penta::quadreg {
namespace {

class QuadregCheck : public testing::Test {
 protected:
  static Fit fit_of(const Data& data) {
    Stopwatch stopwatch;
    return tuned(test::request("quadreg", ""), Problem{data}).run(stopwatch).fit;
  }

  const Data data = make_sample(50001, 1, Precision::f64);
  const Fit right = fit_of(data);
  Fit fit = right;
};

TEST_F(QuadregCheck, PassesTheRightFit) {
  EXPECT_LT(ErrorAnalysis(data, fit).check().error, 1e-14);
}

TEST_F(QuadregCheck, MeasuresTheErrorOfEachCoefficient) {
  for (int k = 0; k <= 2; ++k) {
    fit = right;
    fit.coefficients[k] *= 1 + 1e-8;
    EXPECT_NEAR(ErrorAnalysis(data, fit).check().error, 1e-8, 1e-12);
    EXPECT_FALSE(ErrorAnalysis(data, right).compare(fit).passed());
    fit = right;
    fit.centred[k].hi += 1e-7;
    EXPECT_FALSE(ErrorAnalysis(data, fit).check().passed());
  }
}

TEST_F(QuadregCheck, NamesTheWrongCoefficient) {
  fit.coefficients[1] = 7;
  for (const Check& failed :
       {ErrorAnalysis(data, fit).check(), ErrorAnalysis(data, fit).compare(right)}) {
    EXPECT_THAT(failed.text(), HasSubstr("the coefficient of x^1 is 7, expected 3."));
  }
}

TEST_F(QuadregCheck, FindsASingleRowLeftOut) {
  EXPECT_FALSE(ErrorAnalysis(data, fit_of(make_sample(50000, 1, Precision::f64))).check().passed());
}

TEST_F(QuadregCheck, FailsNaN) {
  fit.centred[1].hi = std::numeric_limits<double>::quiet_NaN();
  EXPECT_FALSE(ErrorAnalysis(data, fit).check().passed());
}

}  // namespace
}  // namespace penta::quadreg
