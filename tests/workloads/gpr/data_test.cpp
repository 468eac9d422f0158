/// Users' own observations and queries, and what is written for them.

#include <array>

#include "core/random.hpp"
#include "io/process.hpp"
#include "io/table.hpp"
#include "tests/workloads/gpr/fixture.hpp"

namespace penta::test {
namespace {

/// Rows of random multiples of 1/1024, so that adding `offset` to the coordinates is exact.
std::string random_rows(int rows, int dimensions, bool values, double offset = 0) {
  const CounterRandom random(rows, dimensions);
  std::string text;
  for (int row = 0; row < rows; ++row) {
    for (int axis = 0; axis < dimensions; ++axis) {
      text += fmt::format("{} ", offset + std::floor(1024 * random.unit(row * 64 + axis)) / 1024);
    }
    text += values ? fmt::format("{}\n", random.symmetric(row * 64 + 63)) : "\n";
  }
  return text;
}

TEST_F(Gpr, EveryDenseVariantWorksInAnyDimension) {
  for (const int dimensions : {1, 3, 20}) {
    const OptionTexts files = {{"no-fit", {"true"}},
                               {"data", file("data.txt", random_rows(67, dimensions, true))},
                               {"query", file("query.txt", random_rows(19, dimensions, false))}};
    const Json expected = result("--variant reference --variance", files);
    for (const std::string& setting : dense_settings()) {
      SCOPED_TRACE(fmt::format("{} in {} dimensions", setting, dimensions));
      expect_same(result(setting + " --variance --factor-residual", files), expected, 1e-10);
    }
  }
}

TEST_F(Gpr, AFarOriginChangesNothing) {
  for (const std::string precision : {"f64", "f32"}) {
    const auto shifted_by = [&](double offset) {
      return result("--variance --length-scale 0.3 --precision " + precision,
                    {{"no-fit", {"true"}},
                     {"data", file("data.txt", random_rows(50, 2, true, offset))},
                     {"query", file("query.txt", random_rows(5, 2, false, offset))}});
    };
    expect_same(shifted_by(1.7e9), shifted_by(0), 0);
  }
}

TEST_F(Gpr, RepeatedPointsNeedNoise) {
  const OptionTexts files = unfitted("# survey\nx,y,z\n0.75,0.5,3\n0.25,0.25,1\n\n0.25,0.25,2\n");
  for (const std::string& setting : dense_settings()) {
    SCOPED_TRACE(setting);
    EXPECT_NEAR(result(setting + " --at 0.5,0.5", files)["mean"][0], 2.504089854869976, 1e-12);
    EXPECT_THAT(refused(setting + " --noise 0", files),
                AllOf(HasSubstr("data.csv, line 6"), HasSubstr("repeats that of row 2"),
                      HasSubstr("raise --noise")));
  }
}

TEST_F(Gpr, APivotBelowTheLimitIsRefusedThoughPositive) {
  for (const std::string& setting : dense_settings()) {
    EXPECT_THAT(
        refused(setting + " --noise 0", unfitted("-50,1\n-40,1\n-30,1\n-20,1\n0,1\n2e-8,2\n")),
        AllOf(HasSubstr("line 6"), HasSubstr("too close")))
        << setting;
  }
}

TEST_F(Gpr, AVarianceIsNeverNegative) {
  const OptionTexts files = {{"no-fit", {"true"}},
                             {"data", file("data.txt", random_rows(30, 2, true))},
                             {"query", file("query.txt", random_rows(30, 2, false))}};
  for (const std::string& setting : dense_settings()) {
    const Json answer = result(setting + " --variance --noise 0 --length-scale 0.2", files);
    for (const double variance : answer["variance"]) {
      ASSERT_GE(variance, 0) << setting;
      ASSERT_LT(variance, 1e-12) << setting;
    }
  }
}

TEST_F(Gpr, CenterMovesThePriorMean) {
  const Json answer = result("--center --at 1000 --at 0.5", unfitted("0,100\n1,104\n"));
  EXPECT_EQ(answer["prior_mean"], 102);
  EXPECT_EQ(answer["mean"][0], 102);
  EXPECT_NEAR(answer["mean"][1], 102, 1e-12);
}

TEST_F(Gpr, QueriesBeyondOnePanelKeepTheirOrder) {
  constexpr int count = 70000;  // more than a GPU's panel holds at this size
  std::string rows;
  for (int i = 0; i < count; ++i) rows += fmt::format("{} 0.25\n", (i % 7) / 8.0);
  const OptionTexts files = {{"query", file("query.txt", rows)}};
  std::string at;
  for (int i = 0; i < 7; ++i) at += fmt::format(" --at {},0.25", i / 8.0);
  const Json few = result("--variant reference --grid 12 --variance" + at);
  for (const std::string setting : {"--method cholesky", "--method lu", "--variant kronecker"}) {
    const Json many = result(setting + " --grid 12 --variance", files);
    for (const char* key : {"mean", "variance"}) {
      const std::vector<double> got = many[key];
      const std::vector<double> wanted = few[key];
      ASSERT_EQ(got.size(), count);
      for (int i = 0; i < count; ++i) ASSERT_NEAR(got[i], wanted[i % 7], 1e-11) << setting << i;
    }
  }
}

TEST_F(Gpr, QueryColumnsAreMatchedByName) {
  const auto files = [&](const std::string& query) {
    return OptionTexts{{"no-fit", {"true"}},
                       {"data", file("data.csv", "east,north,z\n0,0,1\n1,0,2\n0,2,5\n")},
                       {"query", file("query.csv", query)}};
  };
  const Json expected = result("", files("0.2,0.9\n"));
  expect_same(result("", files("North,East\n0.9,0.2\n")), expected, 0);
  expect_same(result("", files("North (m),East (m)\n0.9,0.2\n")), expected, 0);
  expect_same(result("", files("# north east\n0.9 0.2\n")), expected, 0);
  expect_same(result("", files("# test points\n0.2 0.9\n")), expected, 0);
  expect_same(result("", files("id,north,east\n7,0.9,0.2\n")), expected, 0);
  expect_same(result("--query-columns 3,2", files("site,b,a\nwell,0.9,0.2\n")), expected, 0);
  EXPECT_THAT(refused("", files("north,other\n0.9,0.2\n")), HasSubstr("--query-columns"));
  EXPECT_THAT(refused("", files("1,2,3\n")), HasSubstr("has 3 coordinates, but the data has 2"));
  EXPECT_THAT(refused("--at 1", files("1,2\n")), HasSubstr("has 1 coordinate, but the data has 2"));
}

TEST_F(Gpr, TheRemediesForAQueryFileWork) {
  const Json expected = result("--at 0.25,1.125");
  for (const auto& [text, option, value] :
       {std::array<std::string, 3>{"7,0.25,1.125\n", "--query-columns", " 2,3"},
        {"Run 3\n0.25 1.125\n", "--query-skip-rows", " 1"},
        {"0.25\t1,125\n", "--query-decimal", ""},
        {"0.25,1.125\n1,n/a\n", "--query-drop-invalid", ""}}) {
    const OptionTexts files = {{"query", file("query.txt", text)}};
    EXPECT_THAT(refused("", files), HasSubstr(option));
    if (option != "--query-decimal") expect_same(result(option + value, files), expected, 0);
  }
  expect_same(result("--query-decimal comma", {{"query", file("query.txt", "0,25\n1,5\n")},
                                               {"no-fit", {"true"}},
                                               {"data", file("data.txt", "0 1\n1 2\n")}}),
              result("--at 0.25 --at 1.5", unfitted("0 1\n1 2\n")), 0);
}

TEST_F(Gpr, TheDefaultQueryIsTheMiddle) {
  EXPECT_EQ(run_json("gpr", "", unfitted("10,0,1\n14,6,2\n"))["params"]["at"],
            Json::parse("[[12.0,3.0]]"));
  EXPECT_EQ(run_json("gpr", "", unfitted("10,1\n14,2\n"))["params"]["at"], Json::parse("[[12.0]]"));
}

TEST_F(Gpr, EstimatesAFileThatIsNotYetReadOnAnyBackend) {
  Request asked = request("gpr", "--variance", unfitted("0,1\n"));
  for (const Backend backend : {Backend::serial, Backend::cuda}) {
    asked.backend = backend;
    EXPECT_EQ(workload("gpr").estimate(asked).work.at("factor").flops, 0);
  }
}

TEST_F(Gpr, RefusesNumbersThatItCannotHold) {
  EXPECT_THAT(refused("--precision f32", unfitted("0,1e39\n1,2\n")), HasSubstr("--precision f64"));
  EXPECT_THAT(refused("", unfitted("0,1e200\n1,2\n")), HasSubstr("rescale"));
  EXPECT_THAT(refused("--precision f32", unfitted("0,1e-42\n1,0\n")), HasSubstr("rescale"));
}

TEST_F(Gpr, WritesPredictionsAsATable) {
  OptionTexts files = unfitted("t,v\n1e9,1\n1000000001,2\n");
  files["out"] = {path("out.CSV")};
  const Json answer = result("--variance --precision f32 --at 1000000000.25 --at 3", files);
  const io::Table table = io::read_table(io::Input(path("out.CSV")), {});
  EXPECT_THAT(table.names, testing::ElementsAre("t", "mean", "variance", "sd", "lower", "upper"));
  EXPECT_THAT(table.columns[0], testing::ElementsAre(1000000000.25, 3));
  EXPECT_EQ(table.columns[1][0], answer["mean"][0]);
  EXPECT_EQ(table.columns[2][1], answer["variance"][1]);
}

TEST_F(Gpr, DrawsDataOfAnyDimension) {
  const auto draw = [&](const std::string& rows) {
    OptionTexts files = unfitted(rows);
    files["out"] = {path("out.png")};
    return files;
  };
  EXPECT_THAT(refused("--map", draw(random_rows(5, 3, true))), HasSubstr("--map needs one or two"));
  if (!is_installed("gnuplot")) GTEST_SKIP() << "gnuplot is not installed";
  for (const std::string& rows :
       {random_rows(20, 1, true, 1.7e9), random_rows(20, 2, true), random_rows(20, 3, true),
        std::string("2024-01-01,1\n2024-01-03,2\n"), std::string("`a`,b's,@c {d}\n1,1,0\n"),
        std::string("1,0\n")}) {
    std::filesystem::remove(path("out.png"));
    result("", draw(rows));
    EXPECT_EQ(read_file(path("out.png")).substr(1, 3), "PNG") << rows;
  }
}

}  // namespace
}  // namespace penta::test
