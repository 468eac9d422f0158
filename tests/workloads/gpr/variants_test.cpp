/// The variants, on the grid.

#include <penta/error.hpp>

#include "tests/workloads/gpr/fixture.hpp"

namespace penta::test {
namespace {

TEST_F(Gpr, EveryVariantGivesTheMeansKnownTo40Digits) {
  const Json known = {{"mean", {1.0059024440224006, 0.8712340494360746}},
                      {"variance", {2.1022368499e-04, 2.8164030843e-04}},
                      {"log_marginal_likelihood", 326.616812116}};
  for (const std::string& variant : every_variant("gpr")) {
    for (const char* method : {"cholesky", "lu"}) {
      const std::string line =
          fmt::format("{} --method {} --grid 16 --jitter 0 --variance --at 0.5,0.5 --at 0.25,0.75",
                      variant, method);
      SCOPED_TRACE(line);
      expect_same(result(line), known, 1e-11);
      const Json single = result(line + " --precision f32");
      EXPECT_NEAR(single["mean"][1], known["mean"][1], 1e-4);
    }
  }
}

TEST_F(Gpr, EveryVariantMatchesTheReferenceAtAwkwardSizes) {
  const std::string problem =
      " --length-scale 0.3 --signal-variance 2.5 --center --variance --at 0.1,0.7 --at 2,-1 "
      "--verify full";
  for (const std::string& variant : every_variant("gpr")) {
    for (const int m : {1, 2, 3, 7, 13}) {
      const std::string line = fmt::format("{} --grid {} --method {}{}", variant, m,
                                           m % 4 == 3 ? "lu" : "cholesky", problem);
      SCOPED_TRACE(line);
      expect_same(result(line), result(fmt::format("--variant reference --grid {}{}", m, problem)),
                  1e-10);
    }
  }
}

TEST_F(Gpr, TheBasicTeamTakesAnyBlock) {
  const Json expected = result("--variant reference --grid 7 --variance");
  for (const std::string& backend : backends()) {
    for (const int block : {1, 2, 3, 31, 33, 48, 100, 161, 1023, 1024}) {
      const std::string line = fmt::format(
          "--variant one-team-basic --grid 7 --variance --backend {} --block {} --method {}",
          backend, block, block % 2 == 0 ? "lu" : "cholesky");
      SCOPED_TRACE(line);
      const Json output = run_json("gpr", line);
      EXPECT_EQ(output["launch"]["grid"], Json({1, 1}));
      EXPECT_EQ(output["params"]["block"], block);
      expect_same(output["result"], expected, 1e-11);
    }
  }
  EXPECT_THAT(refused("--variant one-team-basic --block 1025"), HasSubstr("1024"));
}

/// 16 and 64 are its panel and its tile: the grids give less, as much and more, as do the queries.
TEST_F(Gpr, TheBlockedTeamTakesAnyBlockAndAnyRemainder) {
  std::string queries = "--variance --verify full --length-scale 0.2";
  for (int i = 0; i < 67; ++i) queries += fmt::format(" --at {},0.3", i / 67.0);
  for (const std::string& backend : backends()) {
    for (const auto& [grid, block] : {std::pair{3, 1}, {4, 33}, {7, 100}, {9, 1023}, {12, 1024}}) {
      for (const char* method : {"cholesky", "lu"}) {
        result(fmt::format(
            "--variant one-team-blocked --backend {} --grid {} --block {} --method {} {}", backend,
            grid, block, method, queries));
      }
    }
  }
}

TEST_F(Gpr, ThePortableKernelsAgree) {
  for (const std::string& backend : backends()) {
    const std::string line = "--grid 13 --variance --at 0.2,0.3 --at 9,9 --backend " + backend;
    expect_same(result(line + " --inner-kernel portable --tile small"), result(line), 1e-11);
  }
}

TEST_F(Gpr, TheSameInputGivesTheSameBits) {
  for (const std::string& variant : every_variant("gpr")) {
    if (variant.find("cusolver") != std::string::npos) continue;  // not ours to promise
    const std::string line = variant + " --grid 18 --variance --seed 5";
    EXPECT_EQ(result(line), result(line)) << variant;
  }
  EXPECT_NE(result("--grid 4 --seed 5")["mean"], result("--grid 4 --seed 6")["mean"]);
}

TEST_F(Gpr, ResidualsStayWithinTenTimesLapacksAtTinyNoise) {
  if (backends("gpr", "lapack").empty()) GTEST_SKIP() << "LAPACK was not found";
  for (const char* method : {"cholesky", "lu"}) {
    const std::string line =
        fmt::format("--grid 28 --noise 1e-8 --factor-residual --method {} ", method);
    const Json lapack = result(line + "--variant lapack");
    for (const std::string& backend : backends()) {
      for (const char* variant : {"one-team", "tuned"}) {
        const Json ours =
            result(fmt::format("{} --variant {} --backend {}", line, variant, backend));
        for (const char* key : {"solve_residual", "factor_residual"}) {
          EXPECT_LT(ours[key], 10 * lapack[key].get<double>())
              << variant << backend << method << key;
        }
      }
    }
  }
}

/// Here U is far from a scaled Lᵀ, so a variance by LU needs both solves.
TEST_F(Gpr, VariancesPassTheirCheckWithoutNoise) {
  for (const std::string& setting : dense_settings()) {
    result(setting + " --grid 21 --length-scale 0.117 --noise 0 --variance --at 0.555,0.001");
  }
}

TEST_F(Gpr, KroneckerAgreesWithCholeskyAtEveryLengthScale) {
  for (const int m : {20, 21}) {
    for (const double length : {1e-300, 0.004, 0.03, 0.1, 1.0, 100.0, 1e300}) {
      const std::string line = fmt::format(
          "--grid {} --length-scale {} --variance --at 0.5,0.5 --at 0.13,0.9", m, length);
      SCOPED_TRACE(line);
      expect_same(result(line + " --variant kronecker"), result(line), 1e-9);
    }
  }
}

TEST_F(Gpr, KroneckerSolvesAGridThatNoDenseMatrixHolds) {
  const Json output = run_json("gpr", "--variant kronecker --grid 400 --jitter 0 --at 0.25,0.5");
  EXPECT_TRUE(output["check"]["passed"]);
  EXPECT_NEAR(output["result"]["mean"][0], 1 - 0.25 * 0.25, 1e-3);
  EXPECT_TRUE(output["rate"].empty());
}

TEST_F(Gpr, CountsTheFlopsOfEachMethod) {
  const Json cholesky = run_json("gpr", "--grid 3")["work"];
  EXPECT_EQ(cholesky["factor"]["flops"], 9 * 9 * 9 / 3);
  EXPECT_EQ(cholesky["solve"]["flops"], 2 * 9 * 9);
  EXPECT_EQ(run_json("gpr", "--grid 3 --method lu")["work"]["factor"]["flops"], 2 * 9 * 9 * 9 / 3);
}

TEST_F(Gpr, CountsThePackedPanelOfAnEmulatedCholesky) {
  const auto optional_bytes = [](const std::string& line) {
    Request on_gpu = request("gpr", line);
    on_gpu.backend = Backend::cuda;
    return workload("gpr").estimate(on_gpu).footprint.optional_device_bytes;
  };
  EXPECT_EQ(optional_bytes("--grid 90 --precision f32"), 4 * 8100 * 2700);
  EXPECT_EQ(optional_bytes("--grid 216"), 0x1p32);
  EXPECT_EQ(optional_bytes("--grid 216 --exact-products"), 0);
  EXPECT_EQ(optional_bytes("--grid 216 --neighbors 30"), 0);
}

TEST_F(Gpr, PlansForOneMatrixAndATenth) {
  const double matrix = 8 * std::pow(216, 4);
  const Footprint footprint =
      workload("gpr").estimate(request("gpr", "--grid 216 --variance")).footprint;
  EXPECT_GT(footprint.device_bytes, matrix);
  EXPECT_LT(footprint.device_bytes + footprint.host_bytes, 1.1 * matrix);
  EXPECT_THROW(run("gpr", "--grid 5000"), ResourceError);
  EXPECT_THROW(run("gpr", "--grid 1000000000 --variant kronecker"), ResourceError);
}

TEST_F(Gpr, WarnsWhenFewDigitsRemain) {
  EXPECT_THAT(run_json("gpr", "--grid 32 --precision f32")["warnings"].dump(),
              HasSubstr("few digits"));
  EXPECT_TRUE(run_json("gpr", "--grid 4 --precision f32")["warnings"].empty());
  const Json in_double = run_json("gpr", "--grid 32");
  EXPECT_TRUE(in_double["warnings"].empty());
  EXPECT_NEAR(in_double["result"]["condition_estimate"], 77784, 0.2 * 77784);
}

TEST_F(Gpr, EveryVariantRefusesAGridWithoutNoise) {
  for (const std::string& variant : every_variant("gpr")) {
    for (const char* method : {"cholesky", "lu"}) {
      EXPECT_THAT(refused(fmt::format("{} --method {} --grid 16 --noise 0", variant, method)),
                  AllOf(HasSubstr("not positive definite"), HasSubstr("raise --noise")))
          << variant;
    }
  }
}

TEST_F(Gpr, RefusesOptionsThatMakeNoSense) {
  for (const char* option :
       {"--grid 0", "--noise -1", "--noise nan", "--length-scale 0", "--signal-variance 0",
        "--jitter -1", "--at 1", "--at 1,2,3", "--at 1,inf", "--method qr"}) {
    const std::string name(option, std::string_view(option).find(' '));
    EXPECT_THAT(refused(option), HasSubstr(name));
  }
  EXPECT_THAT(refused("--signal-variance 1e30 --precision f32"), HasSubstr("out of range"));
  EXPECT_THAT(refused("--variant kronecker", data("0,1\n1,2\n")), HasSubstr("--grid only"));
  EXPECT_THAT(refused("--variant kronecker --factor-residual"), HasSubstr("--factor-residual"));
}

}  // namespace
}  // namespace penta::test
