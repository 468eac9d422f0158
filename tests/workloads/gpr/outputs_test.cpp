/// Rasters, intervals, residuals, folds and samples.

#include <iterator>
#include <sstream>

#include <penta/error.hpp>

#include "core/random.hpp"
#include "gp/models/trend.hpp"
#include "io/table.hpp"
#include "tests/workloads/gpr/fixture.hpp"

namespace penta::test {
namespace {

using testing::ElementsAre;

/// The numbers after the five lines of an ESRI ASCII grid's header.
std::vector<double> cells_of(const std::string& grid) {
  std::istringstream words(grid);
  std::string word;
  for (int i = 0; i < 10; ++i) words >> word;
  return {std::istream_iterator<double>(words), {}};
}

TEST_F(Gpr, ARasterHasItsNorthernRowFirst) {
  for (const char* model :
       {"--length-scale 300 --geographic", "--length-scale 300 --geographic --neighbors 2"}) {
    for (const bool latitude_first : {false, true}) {
      OptionTexts files = data(latitude_first ? "lat,lon,z\n50,10,1\n52,13,3\n51,11,0\n"
                                              : "lon,lat,z\n10,50,1\n13,52,3\n11,51,0\n");
      const Json corners = result(fmt::format("{} --with-noise {}", model,
                                              latitude_first ? "--at 51.5,10.5 --at 50.5,12.5"
                                                             : "--at 10.5,51.5 --at 12.5,50.5"),
                                  files);
      files["out"] = {path("mean.asc"), path("mean.npy")};
      files["out-sd"] = {path("sd.asc")};
      result(std::string(model) + " --cell 1", files);
      const std::string grid = read_file(path("mean.asc"));
      EXPECT_THAT(
          grid, testing::StartsWith("ncols 3\nnrows 2\nxllcorner 10\nyllcorner 50\ncellsize 1\n"));
      const std::vector<double> means = cells_of(grid);
      ASSERT_EQ(means.size(), 6);
      EXPECT_NEAR(means.front(), corners["mean"][0], 1e-12);
      EXPECT_NEAR(means.back(), corners["mean"][1], 1e-12);
      EXPECT_NEAR(std::pow(cells_of(read_file(path("sd.asc"))).back(), 2), corners["variance"][1],
                  1e-12);
      const io::Table array = io::read_table(io::Input(path("mean.npy")), {});
      EXPECT_EQ(array.columns.at(2).at(1), means.back());
    }
  }
}

TEST_F(Gpr, APlanarRasterFindsEastByItsName) {
  for (const std::string header : {"lat,lon,z", "Northing,Easting,z"}) {
    OptionTexts files = data(header + "\n50,10,1\n52,13,3\n51,11,0\n");
    files["out"] = {path("mean.asc")};
    result("--length-scale 2 --cell 1", files);
    EXPECT_THAT(read_file(path("mean.asc")), HasSubstr("xllcorner 10\nyllcorner 50")) << header;
  }
  OptionTexts files = data("x,y,z\n0,0,1\n5000,1,3\n");
  files["out"] = {path("mean.asc")};
  EXPECT_THAT(refused("--no-fit", files), HasSubstr("give --cell"));
}

TEST_F(Gpr, ExtentAndCellSetTheMap) {
  OptionTexts files = data("x,y,z\n0,0,1\n1,2,3\n");
  files["out"] = {path("map.csv")};
  result("--no-fit --cell 0.5 --extent -1,0,4,4.9", files);
  const io::Table map = io::read_table(io::Input(path("map.csv")), {});
  EXPECT_THAT(map.names, ElementsAre("x", "y", "mean", "sd", "lower", "upper"));
  EXPECT_THAT(map.columns[0], ElementsAre(-0.75, -0.25, -0.75, -0.25));
  EXPECT_THAT(map.columns[1], ElementsAre(4.25, 4.25, 4.75, 4.75));
  EXPECT_NEAR(map.columns[5][0] - map.columns[2][0], 1.959964 * map.columns[3][0], 1e-6);
  EXPECT_THAT(refused("--no-fit --extent 0,0,1,1", files), HasSubstr("XMIN,XMAX,YMIN,YMAX"));
  EXPECT_THROW(run("gpr", "--no-fit --cell 1e-9", files), ResourceError);
  files["out"] = {path("map.asc")};
  EXPECT_THAT(refused("--no-fit --at 1,1", files), HasSubstr("holds a map"));
}

TEST_F(Gpr, AsManyFoldsAsPointsLeaveOneOut) {
  OptionTexts files = data("t,y\n0,1\n1,3\n2.5,2\n4,0\n4.5,1\n");
  files["out"] = {path("residuals.csv")};
  const std::string model = "--length-scale 2 --noise 0.2 --trend constant ";
  const Json both = result(model + "--loo --folds 5", files);
  for (const char* key : {"rmse", "log_density", "coverage"}) {
    EXPECT_NEAR(both["folds"][key], both["loo"][key], 1e-12) << key;
  }
  const io::Table table = io::read_table(io::Input(path("residuals.csv")), {});
  ASSERT_THAT(table.names,
              ElementsAre("t", "mean", "sd", "lower", "upper", "observed", "residual"));
  const double without_first =
      result(model + "--at 0", data("1,3\n2.5,2\n4,0\n4.5,1\n"))["mean"][0];
  EXPECT_NEAR(table.columns[6][0], 1 - without_first, 1e-12);
  EXPECT_THAT(refused(model + "--folds 6", files), HasSubstr("needs as many points"));
}

/// Two points a and b, given one value 1 at the origin with the noise 1.
TEST_F(Gpr, TheJointCovarianceHasItsClosedForm) {
  for (const std::string& backend : backends()) {
    for (const std::string model : {"--method cholesky", "--method lu", "--neighbors 3"}) {
      const Json joint = result(
          fmt::format("{} --length-scale 1 --noise 1 --covariance --at 0.5 --at 1 --backend {}",
                      model, backend),
          data("0,1\n"))["covariance"];
      EXPECT_NEAR(joint[0][1], std::exp(-0.25) - std::exp(-1.25) / 2, 1e-12) << model;
      EXPECT_NEAR(joint[1][1], 1 - std::exp(-2) / 2, 2e-6) << model;
      EXPECT_EQ(joint[1][0], joint[0][1]);
    }
  }
}

TEST_F(Gpr, SamplesHaveTheJointPosteriorsMomentsAndFollowTheSeed) {
  OptionTexts files = data("t,y\n0,1\n1,3\n2.5,2\n4,0\n4.5,1\n");
  const std::string line =
      "--length-scale 2 --noise 0.2 --trend linear --covariance --at 2 --at 7 --at 8 --at 8 ";
  const Json exact = result(line, files);
  constexpr int count = 4000;
  for (const std::string& backend : backends()) {
    for (const std::string model : {"--exact", "--neighbors 5"}) {
      const std::string asked = fmt::format("{}{} --backend {} --samples ", line, model, backend);
      const Json drawn = result(asked + std::to_string(count), files);
      const gp::Rows samples = drawn["samples"];
      for (int e = 0; e < 16; ++e) {
        const double wanted = exact["covariance"][e / 4][e % 4];
        double moment = 0;
        for (const auto& sample : samples)
          moment += (sample[e / 4] - exact["mean"][e / 4].get<double>()) *
                    (sample[e % 4] - exact["mean"][e % 4].get<double>()) / count;
        const double scale = std::sqrt(exact["covariance"][e / 4][e / 4].get<double>() *
                                       exact["covariance"][e % 4][e % 4].get<double>());
        EXPECT_NEAR(moment, wanted, 0.08 * scale) << model << e;
        EXPECT_NEAR(drawn["covariance"][e / 4][e % 4], wanted, 1e-5) << model << e;
      }
      EXPECT_NEAR(result(asked + "1", files)["samples"][0][1], samples[0][1], 1e-9);
      EXPECT_NE(result(asked + "1 --seed 2", files)["samples"][0][1], samples[0][1]);
    }
  }
  files["out"] = {path("map.csv")};
  result("--length-scale 2 --samples 2 --cell 0.01", files);
  EXPECT_EQ(io::read_table(io::Input(path("map.csv")), {}).names.back(), "sample_2");
  EXPECT_THAT(refused("--variant kronecker --samples 2"), HasSubstr("--variant tuned"));
}

/// With ten parameters for 30 values that are pure noise, the fit has learnt the values by heart.
TEST_F(Gpr, FoldsSeeThroughAFitThatLeaveOneOutFlatters) {
  const CounterRandom random(6, 0);
  std::string rows;
  for (int i = 0; i < 30 * 9; ++i)
    rows += fmt::format("{}{}", random.symmetric(i), i % 9 == 8 ? "\n" : ",");
  const Json scores = result("--loo --folds 5 --kernel rbf", data(rows));
  EXPECT_LT(scores["loo"]["rmse"], 0.577);  // the standard deviation of the values
  EXPECT_GT(scores["folds"]["rmse"], 0.577);
}

}  // namespace
}  // namespace penta::test
