#include "workloads/quadreg/sample.hpp"

#include "io/process.hpp"
#include "io/table.hpp"
#include "tests/support/reference_data.hpp"
#include "tests/workloads/quadreg/support.hpp"

namespace penta::quadreg {
namespace {

const std::vector<double> whole_sample_fit = {8.999697878390308, 3.501928360550807,
                                              1.501102652013243};

TEST(QuadregSample, IsTheKnownFileAndGivesItsFit) {
  const TemporaryFolder folder;
  const std::string path = folder.path() / "p6.data";
  write_sample(path, sample_rows);
  EXPECT_THAT(
      run_command({.arguments = {"sha256sum", path}}).out,
      testing::StartsWith("5e3a09183e7b1b1f5c3031345af7eda7922f7f4345cafc04708c2784f153b588"));

  const Outcome read = test::run("quadreg", "", {{"data", {path}}});
  EXPECT_GT(digits_of(read, whole_sample_fit), 14);
  EXPECT_EQ(read.result, test::run("quadreg", "").result);
}

TEST(QuadregSample, EveryVariantFitsItInOnePass) {
  for (const std::string& variant : test::every_variant("quadreg")) {
    const Outcome outcome = test::run("quadreg", variant);
    EXPECT_TRUE(outcome.check.passed()) << variant;
    EXPECT_GT(digits_of(outcome, whole_sample_fit), 11) << variant;
    EXPECT_EQ(outcome.result["refined"], false) << variant;
  }
}

TEST(QuadregSample, F32LosesOnlyTheRoundingOfTheData) {
  for (const std::string& variant : test::every_variant("quadreg")) {
    const Outcome outcome = test::run("quadreg", "--size 262144 --precision f32 " + variant);
    EXPECT_TRUE(outcome.check.passed()) << variant;
    EXPECT_GT(digits_of(outcome, {9.010134004109559, 3.507555958310814, 1.474763769768614}), 6.5)
        << variant;
  }
}

TEST(QuadregSample, EachPrefixGivesItsExactFit) {
  PENTA_SKIP_WITHOUT_REFERENCE_DATA();
  const io::Table table =
      io::read_table(io::Input(test::reference_data() / "quadreg/sample_reference.csv"), {},
                     {.columns = {"n", "C", "L", "Q"}});
  for (std::int64_t row = 0; row < table.rows(); ++row) {
    const auto at = [&](int column) { return table.columns[column][row]; };
    EXPECT_GT(
        digits_of(test::run("quadreg", fmt::format("--size {:.0f}", at(0))), {at(1), at(2), at(3)}),
        14)
        << at(0);
  }
}

TEST(QuadregSample, AnySizeWorksWithAnyBlockAndDegree) {
  for (const std::string& variant : test::every_variant("quadreg")) {
    std::vector<std::string> blocks = {"--block 1", "--block 8", "--block 100", "--block 1024"};
    if (variant.find("tuned") != std::string::npos) blocks = {"--block 128", "--block 256"};
    if (variant.find("reference") != std::string::npos) blocks = {""};
    for (const std::string& block : blocks) {
      for (const auto& [size, degree] :
           {std::pair{2, 1}, {3, 2}, {257, 5}, {16385, 1}, {20011, 2}, {70001, 3}, {4099, 4}}) {
        const std::string options =
            fmt::format("--size {} --degree {} --verify full {} {}", size, degree, variant, block);
        const Outcome outcome = test::run("quadreg", options);
        EXPECT_TRUE(outcome.check.passed()) << options;
        EXPECT_EQ(outcome.result["rows"], size);
      }
    }
  }
}

TEST(QuadregSample, FollowsTheSeed) {
  EXPECT_NE(test::run("quadreg", "--size 99").result,
            test::run("quadreg", "--size 99 --seed 2").result);
}

}  // namespace
}  // namespace penta::quadreg
