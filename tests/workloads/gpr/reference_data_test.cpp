/// Against scikit-learn and 40-digit arithmetic.

#include <penta/matrix_ref.hpp>

#include "io/table.hpp"
#include "tests/support/reference_data.hpp"
#include "tests/workloads/gpr/fixture.hpp"

namespace penta::test {
namespace {

std::string reference_file(const std::string& name) { return reference_data() / name; }

TEST_F(Gpr, ReferenceGrids) {
  PENTA_SKIP_WITHOUT_REFERENCE_DATA();
  const io::Table table = io::read_table(io::Input(reference_file("gpr/grid_reference.csv")), {});
  const auto cell = [&](int column, Index row) { return table.columns[column][row]; };
  // Each grid has two rows.
  for (Index row = 0; row < table.rows(); row += 2) {
    const std::string problem =
        fmt::format(" --grid {} --jitter 0 --variance --at {},{} --at {},{}", cell(0, row),
                    cell(1, row), cell(2, row), cell(1, row + 1), cell(2, row + 1));
    const Json expected = {{"mean", {cell(3, row), cell(3, row + 1)}},
                           {"variance", {cell(4, row), cell(4, row + 1)}},
                           {"log_marginal_likelihood", cell(5, row)}};
    std::vector<std::string> settings = {"--variant tuned", "--variant kronecker"};
    if (cell(0, row) <= 32) std::ranges::copy(dense_settings(), std::back_inserter(settings));
    for (const std::string& setting : settings) {
      SCOPED_TRACE(setting + problem);
      expect_same(result(setting + problem), expected, 1e-10);
    }
  }
}

TEST_F(Gpr, ReferenceElevations) {
  PENTA_SKIP_WITHOUT_REFERENCE_DATA();
  const io::Table table =
      io::read_table(io::Input(reference_file("gpr/topo_reference.csv")), {},
                     {.columns = {"l", "t", "q1", "q2", "mean", "var_latent", "lml"}});
  for (Index row = 0; row < table.rows(); ++row) {
    const auto cell = [&](int column) { return table.columns[column][row]; };
    const Json expected = {
        {"mean", cell(4)}, {"variance", cell(5)}, {"log_marginal_likelihood", cell(6)}};
    for (const std::string& setting : dense_settings()) {
      const std::string line = fmt::format("{} --variance --length-scale {} --noise {} --at {},{}",
                                           setting, cell(0), cell(1), cell(2), cell(3));
      SCOPED_TRACE(line);
      expect_same(result(line, {{"data", {reference_file("gpr/topo.csv")}}}), expected, 1e-9);
    }
  }
}

/// scikit-learn's best of 11 starts, for ConstantKernel * RBF + WhiteKernel.
TEST_F(Gpr, ReferenceElevationsFitAsWellAsScikitLearn) {
  PENTA_SKIP_WITHOUT_REFERENCE_DATA();
  const OptionTexts files = {{"data", {reference_file("gpr/topo.csv")}}};
  EXPECT_GE(result("--kernel rbf --isotropic --trend none", files)["log_marginal_likelihood"],
            -274.1924140832);
  EXPECT_GE(result("--kernel rbf --isotropic --center", files)["log_marginal_likelihood"],
            -243.8341618671);
}

TEST_F(Gpr, ReferenceDuplicates) {
  PENTA_SKIP_WITHOUT_REFERENCE_DATA();
  const OptionTexts files = {{"data", {reference_file("inputs/gpr_duplicates.txt")}}};
  EXPECT_NEAR(result("--no-fit --at 0.5,0.5", files)["mean"][0], 2.504089854869976, 1e-12);
  EXPECT_THAT(refused("--noise 0", files),
              AllOf(HasSubstr("line 2"), HasSubstr("row 2"), HasSubstr("--noise")));
}

}  // namespace
}  // namespace penta::test
