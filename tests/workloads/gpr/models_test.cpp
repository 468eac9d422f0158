/// The options beyond the benchmark's model. tests/gp holds the library to scikit-learn.

#include <sstream>

#include "core/random.hpp"
#include "io/table.hpp"
#include "tests/support/reference_data.hpp"
#include "tests/workloads/gpr/fixture.hpp"

namespace penta::test {
namespace {

using testing::ElementsAre;

/// A wave on a slope, with each value's standard error.
std::string measured_rows(int rows) {
  const CounterRandom random(4, 0);
  std::string text = "t,y,sd\n";
  for (int row = 0; row < rows; ++row) {
    const double t = 10 * random.unit(2 * row);
    const double error = 0.05 * (1 + row % 3);
    text += fmt::format("{},{},{}\n", t,
                        3 + t / 2 + std::sin(2 * t) + error * random.symmetric(2 * row + 1), error);
  }
  return text;
}

TEST_F(Gpr, EveryVariantSolvesAGeneralModel) {
  const OptionTexts files = unfitted(measured_rows(70));
  const std::string model =
      "--kernel matern52(l=3)*periodic(period=3.1)+0.1*rq+0.01*matern12+0.1*matern32*rbf --sigma "
      "sd "
      "--trend quadratic --loo --variance --at 4 --at 12 --verify full ";
  const Json wanted = result(model + "--variant reference", files);
  for (const std::string& setting : dense_settings()) {
    SCOPED_TRACE(setting);
    const Json got = result(model + setting, files);
    expect_same(got, wanted, 1e-9);
    EXPECT_NEAR(got["loo"]["log_density"], wanted["loo"]["log_density"], 1e-9);
    expect_same(result(model + setting + " --precision f32", files), wanted, 2e-2);
  }
}

TEST_F(Gpr, KroneckerLeavesOneOutAsCholeskyDoes) {
  EXPECT_NEAR(result("--grid 7 --loo --variant kronecker")["loo"]["log_density"],
              result("--grid 7 --loo")["loo"]["log_density"], 1e-10);
  EXPECT_THAT(refused("--variant kronecker --kernel rq"), HasSubstr("takes one rbf"));
}

TEST_F(Gpr, FlagsStandForTheParametersOfOneKernel) {
  expect_same(result("--grid 5 --kernel matern32 --length-scale 2,3 --signal-variance 4"),
              result("--grid 5 --kernel 4*matern32(l=[2,3])"), 0);
  EXPECT_THAT(refused("--kernel rbf+rq --length-scale 2"), HasSubstr("is for a single kernel"));
  EXPECT_THAT(refused("--kernel rbf(l=3) --length-scale 2"), HasSubstr("both give"));
  EXPECT_THAT(refused("--length-scale 1,2,3"), HasSubstr("3 length scales for 2 coordinates"));
  EXPECT_THAT(refused("--length-scale 1,0"), HasSubstr("must be above zero"));
  EXPECT_THAT(refused("--grid 3 --fit --fix period"), HasSubstr("no parameter 'period'"));
}

TEST_F(Gpr, TheFlagsOfAFittedExpressionGiveTheSameAnswerAgain) {
  OptionTexts files = data(measured_rows(40));
  const Json fitted = result(
      "--kernel rbf*periodic(period=3.14159265) --trend linear --sigma 3 --fit --fix period "
      "--variance",
      files);
  const std::string kernel = fitted["fit"]["kernel"];
  EXPECT_THAT(kernel, HasSubstr("period=3.14159265)"));
  const std::string rest =
      fmt::format("--noise {} --trend linear --sigma 3", fitted["fit"]["noise"].get<double>());
  EXPECT_EQ(fitted["fit"]["flags"], "--kernel '" + kernel + "' " + rest);
  files["kernel"] = {kernel};
  expect_same(result(rest + " --variance", files), fitted, 0);
}

/// With next to no signal, the trend is the weighted straight line.
TEST_F(Gpr, ReportsTheTrendInTheUsersUnits) {
  const Json trend = result("--trend linear --center --sigma sd --signal-variance 1e-12",
                            unfitted("t,y,sd\n100,1,2\n110,4,2\n120,4,2\n"))["trend"];
  EXPECT_NEAR(trend[0]["coefficient"], 3, 1e-9);
  EXPECT_NEAR(trend[0]["standard_error"], 2 / std::sqrt(3), 1e-9);
  EXPECT_EQ(trend[1]["term"], "(t - 110)");
  EXPECT_NEAR(trend[1]["coefficient"], 0.15, 1e-9);
  EXPECT_NEAR(trend[1]["standard_error"], 2 / std::sqrt(200), 1e-9);
}

TEST_F(Gpr, FindsTheColumnOfStandardErrorsAnywhere) {
  const Json wanted = result("--noise 0.25", unfitted("0,1\n1,3\n"));
  for (const char* line :
       {"--sigma err", "--sigma 1", "--sigma ERR --columns t,y", "--sigma err --columns t,err,y"}) {
    expect_same(result(line, unfitted("err,t,y\n0.5,0,1\n0.5,1,3\n")), wanted, 1e-15);
  }
  EXPECT_THAT(refused("--sigma s", unfitted("t,y,e\n0,1,1\n")), HasSubstr("no column 's'"));
  EXPECT_THAT(refused("--sigma e", unfitted("t,y,e\n0,1,1\n1,1,-1\n")), HasSubstr("line 3"));
  EXPECT_THAT(refused("--sigma e", unfitted("t,y,e\n0,1,1\n1,1,-9999\n")),
              HasSubstr("--missing -9999"));
}

TEST_F(Gpr, ScoresTrueValuesAsLeaveOneOutDoes) {
  const Json loo =
      result("--loo --sigma sd --noise 0.1", unfitted("t,y,sd\n0,1,0.3\n1,-1,0.3\n"))["loo"];
  OptionTexts files = unfitted("t,y,sd\n0,1,0.3\n");
  for (const char* columns : {"", "--query-columns 3,1,2"}) {
    files["query"] = file("query.csv", "y,sd,t\n-1,0.3,1\n");
    const Json answer = result(std::string("--at 9 --sigma sd --noise 0.1 ") + columns, files);
    EXPECT_FALSE(answer.contains("variance"));
    for (const char* key : {"rmse", "log_density", "coverage"}) {
      EXPECT_NEAR(answer["held_out"][key], loo[key], 1e-13) << key;
    }
  }
}

TEST_F(Gpr, WithNoiseWidensTheVarianceByTheNoise) {
  const double latent = result("--grid 4 --noise 0.3 --variance")["variance"][0];
  EXPECT_NEAR(result("--grid 4 --noise 0.3 --with-noise")["variance"][0], latent + 0.3, 1e-15);
}

TEST_F(Gpr, WritesTheMapToEveryOutput) {
  OptionTexts files = unfitted("x,y,z\n0,0,1\n1,2,3\n");
  files["out"] = {path("a.csv"), path("b.csv")};
  result("--map --with-noise", files);
  EXPECT_EQ(read_file(path("a.csv")), read_file(path("b.csv")));
  const io::Table map = io::read_table(io::Input(path("a.csv")), {});
  ASSERT_THAT(map.names, ElementsAre("x", "y", "mean", "variance", "sd", "lower", "upper"));
  ASSERT_EQ(map.rows(), 241 * 241);
  files.erase("out");
  const Json there = result(
      fmt::format("--with-noise --at {},{}", map.columns[0][9000], map.columns[1][9000]), files);
  EXPECT_NEAR(map.columns[2][9000], there["mean"][0], 1e-13);
  EXPECT_NEAR(map.columns[3][9000], there["variance"][0], 1e-13);
}

/// The header of a file of the reference data, and the rows that `keep` picks.
std::string rows_of(const std::string& name,
                    const std::function<bool(int, const std::string&)>& keep) {
  std::istringstream lines(read_file(reference_data() / name));
  std::string text;
  int row = -1;
  for (std::string line; std::getline(lines, line); ++row) {
    if (row < 0 || keep(row, line)) text += line + "\n";
  }
  return text;
}

TEST_F(Gpr, FitReachesScikitLearnsLikelihoodForDiabetes) {
  PENTA_SKIP_WITHOUT_REFERENCE_DATA();
  const auto four_in_five = [](int row, const std::string&) { return row % 5 != 4; };
  const Json answer = result("--kernel matern52 --center --fit --ard",
                             data(rows_of("gpr/diabetes.csv", four_in_five)));
  EXPECT_GT(answer["log_marginal_likelihood"], -1918.235);
}

TEST_F(Gpr, FitIsNotMisledByAFillValue) {
  PENTA_SKIP_WITHOUT_REFERENCE_DATA();
  const Json answer = result("--kernel rbf --trend none --at 1.5 --missing none",
                             {{"data", {reference_data() / "inputs/fill_coordinate.csv"}}});
  EXPECT_NEAR(answer["mean"][0], 0.97681, 1e-5);
  EXPECT_NEAR(answer["fit"]["length_scale"], 2.2902, 1e-4);
  EXPECT_NEAR(answer["log_marginal_likelihood"], 6.76991, 1e-5);
}

/// From every sixth week, which keeps the test short.
TEST_F(Gpr, ForecastsCarbonDioxideForTenYears) {
  PENTA_SKIP_WITHOUT_REFERENCE_DATA();
  const auto early = [](int row, const std::string& line) { return line < "1992" && row % 6 == 0; };
  const auto late = [](int, const std::string& line) { return line >= "1992"; };
  OptionTexts files = data(rows_of("gpr/co2_iso.csv", early));
  files["query"] = file("late.csv", rows_of("gpr/co2_iso.csv", late));
  const Json answer = result("--kernel rbf+rbf*periodic+rq+rbf --center --drop-invalid", files);
  EXPECT_LT(answer["held_out"]["rmse"], 2);
}

}  // namespace
}  // namespace penta::test
