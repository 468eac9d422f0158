/// The checks must fail a wrong answer.

#include <cmath>
#include <limits>

#include "baselines/gpr/baselines.hpp"
#include "tests/workloads/gpr/fixture.hpp"
#include "workloads/gpr/factor_residual.hpp"

namespace penta::test {
namespace {

using Damage = std::function<void(gpr::Answer&)>;

/// The worst check of a run whose answer was damaged on its way to the checks.
Check check_after(const std::string& line, const Damage& damage) {
  const std::string grid = line.find("--grid") == std::string::npos ? " --grid 9" : "";
  const Request asked = request("gpr", line + grid + " --at 0.1,0.2 --at 0.6,0.4 --variance");
  const gpr::Problem problem = gpr::read_problem(asked);
  const gpr::Solver solver =
      (asked.variant == "tuned" ? gpr::tuned : gpr::kronecker)(asked, problem);
  Stopwatch stopwatch;
  gpr::Answer answer = solver.run(stopwatch);
  damage(answer);
  std::vector<Check> checks = gpr::check(asked, problem, answer);
  if (asked.verify_full) {
    checks.push_back(gpr::compare(problem, answer, gpr::reference(asked, problem).run(stopwatch)));
  }
  return worst_of(checks);
}

bool passes_after(const std::string& line, const Damage& damage) {
  return check_after(line, damage).passed();
}

TEST(GprCheck, NamesTheWrongElement) {
  const Check check = check_after("", [](gpr::Answer& answer) { answer.prediction.mean[1] = 7; });
  EXPECT_THAT(check.text(), HasSubstr("mean[1] is 7, expected 0.9"));
}

TEST(GprCheck, CatchesAnErrorInEachPartOfTheAnswer) {
  for (const std::string line : {"--variant tuned", "--variant kronecker"}) {
    SCOPED_TRACE(line);
    EXPECT_TRUE(passes_after(line, [](gpr::Answer&) {}));
    for (const double error : {1e-9, std::numeric_limits<double>::quiet_NaN()}) {
      EXPECT_FALSE(passes_after(line, [&](gpr::Answer& answer) { answer.weights[40] += error; }));
      EXPECT_FALSE(
          passes_after(line, [&](gpr::Answer& answer) { answer.prediction.mean[1] += error; }));
      EXPECT_FALSE(
          passes_after(line, [&](gpr::Answer& answer) { answer.prediction.variance[1] += error; }));
      EXPECT_FALSE(passes_after(
          line, [&](gpr::Answer& answer) { answer.log_marginal_likelihood += 1e3 * error; }));
    }
    EXPECT_FALSE(
        passes_after(line, [](gpr::Answer& answer) { answer.log_marginal_likelihood = -1e3; }));
    // Zero weights and means agree with each other, so only the residual can tell.
    EXPECT_FALSE(passes_after(line, [](gpr::Answer& answer) {
      std::ranges::fill(answer.weights, 0);
      std::ranges::fill(answer.prediction.mean, 0);
    }));
  }
}

TEST(GprCheck, CatchesALogDeterminantThatIsLeftOutOrHalved) {
  for (const std::string line :
       {"--grid 32", "--grid 32 --precision f32", "--method lu", "--length-scale 0.01",
        "--length-scale 0.1 --noise 0", "--jitter 1000 --precision f32", "--variant kronecker"}) {
    EXPECT_EQ(check_after(line, [](gpr::Answer&) {}).status(), "passed") << line;
    for (const double share_lost : {1.0, 0.5}) {
      const Check check = check_after(line, [&](gpr::Answer& answer) {
        for (const double pivot : answer.pivots()) {
          answer.log_marginal_likelihood += share_lost * std::log(pivot) / 2;
        }
      });
      EXPECT_EQ(check.status(), "failed") << line;
      EXPECT_THAT(check.text(), HasSubstr("log_marginal_likelihood is"));
    }
  }
}

/// As from a solver that keeps the reciprocals of its diagonal, and so still solves rightly.
TEST(GprCheck, CatchesPivotsThatCannotBeThoseOfTheMatrix) {
  EXPECT_FALSE(passes_after("", [](gpr::Answer& answer) {
    std::vector<double> pivots = answer.pivots();
    for (double& pivot : pivots) {
      answer.log_marginal_likelihood += std::log(pivot);
      pivot = 1 / pivot;
    }
    answer.pivots = [pivots] { return pivots; };
  }));
}

TEST(GprCheck, AComparisonThatProvesNothingIsInconclusive) {
  const std::string hard = "--grid 16 --noise 2e-4 --verify full --precision ";
  const Json in_float = run_json("gpr", hard + "f32")["check"];
  EXPECT_GT(in_float["tolerance"], 1);
  EXPECT_EQ(in_float["status"], "inconclusive");
  EXPECT_EQ(run_json("gpr", hard + "f64")["check"]["status"], "passed");
  EXPECT_EQ(run_json("gpr", "--grid 4 --verify full --precision f32")["check"]["status"], "passed");
  // The other checks still count.
  const Damage negate = [](gpr::Answer& answer) { answer.log_marginal_likelihood *= -1; };
  EXPECT_EQ(check_after(hard + "f32", negate).status(), "failed");
}

TEST(GprCheck, CatchesAnErrorInEachPartOfAGeneralModel) {
  const std::string line = "--kernel matern32(l=[1,2])+rq --trend quadratic --loo";
  EXPECT_EQ(check_after(line, [](gpr::Answer&) {}).status(), "passed");
  constexpr double error = 1e-7;
  const std::vector<Damage> damages = {
      [](gpr::Answer& answer) { answer.prediction.mean[1] += error; },
      [](gpr::Answer& answer) { answer.prediction.variance[1] += error; },
      [](gpr::Answer& answer) { answer.log_marginal_likelihood += error; },
      [](gpr::Answer& answer) { answer.trend.table[2][4] += error; },
      [](gpr::Answer& answer) { answer.trend.table.back()[0] += error; },
      [](gpr::Answer& answer) {
        answer.precisions = [right = answer.precisions] {
          std::vector<double> precisions = right();
          precisions.back() *= 1 + error;
          return precisions;
        };
      }};
  for (const Damage& damage : damages) {
    EXPECT_FALSE(passes_after(line, damage)) << &damage - damages.data();
  }
}

TEST(GprCheck, TheFactorResidualSeesAWrongFactor) {
  const auto square = [](const std::vector<double>& entries) {
    return MatrixRef<const double>{entries.data(), 2, 2, 2, 1};
  };
  const std::vector<double> matrix = {4, 99, 2, 10};
  const gpr::FactorProbe<double> cholesky(square(matrix), GpMethod::cholesky);
  EXPECT_LT(cholesky.residual(square({2, 99, 1, 3}), {}), 1e-17);
  EXPECT_GT(cholesky.residual(square({2, 99, 1, 3.001}), {}), 1e-6);
  const gpr::FactorProbe<double> lu(square(matrix), GpMethod::lu);
  EXPECT_LT(lu.residual(square({4, 2, 0.5, 9}), {}), 1e-17);
  EXPECT_LT(lu.residual(square({2, 10, 2, -18}), {1, 0}), 1e-17);
  EXPECT_GT(lu.residual(square({2, 10, 2, -18}), {}), 1e-2);
}

}  // namespace
}  // namespace penta::test
