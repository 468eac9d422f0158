#include <gmock/gmock.h>

#include "harness/registry.hpp"
#include "io/files.hpp"
#include "tests/cli/shell.hpp"
#include "tests/support/workloads.hpp"

namespace penta::test {
namespace {

using testing::ContainsRegex;
using testing::HasSubstr;

std::string output_of(const std::string& arguments, const std::filesystem::path& folder = {}) {
  const Finished finished = shell_penta(arguments, folder);
  EXPECT_EQ(finished.status, 0) << arguments << ": " << finished.err;
  return finished.out;
}

TEST(Commands, HelpNamesEveryWorkloadAndOption) {
  for (const Registration& entry : catalogue().entries) {
    const std::string& name = entry.workload->description().name;
    EXPECT_THAT(output_of("--help"), HasSubstr(name));
    const std::string help = output_of(name + " --help");
    for (const Option& option : all_options(*entry.workload)) {
      EXPECT_THAT(help, HasSubstr("--" + option.name));
    }
  }
  EXPECT_THAT(output_of("--version"), ContainsRegex("^penta [0-9]+\\.[0-9]+"));
  EXPECT_EQ(shell_penta("").status, 2);
}

TEST(Commands, TheSummaryShowsAnswerLaunchAndEveryRun) {
  const std::string summary =
      output_of("matmul --size=40 --fill constant --variant naive --repeat 2");
  for (const char* text : {"C[39][39] = 80\n", "block 16x16, grid 3x3", "passed", "run 1", "run 2",
                           "median", "mean", "Gflop/s"}) {
    EXPECT_THAT(summary, HasSubstr(text));
  }
}

TEST(Commands, TheConstantProductOf1024Is2048) {
  for (const std::string variant : {"naive", "tiled"}) {
    EXPECT_THAT(output_of("matmul --size 1024 --fill constant --variant " + variant),
                HasSubstr("C[451][451] = 2048\n"));
  }
}

TEST(Commands, VerifyCountsItsTrialsAndGivesACommandForEach) {
  const std::string verify = "verify matmul --variant tiled --threads 1 --block 3x5";
  EXPECT_THAT(output_of(verify), HasSubstr("--size 17"));
  const Json json = Json::parse(output_of(verify + " --json"));
  EXPECT_TRUE(json.at("passed").get<bool>());
  const auto command = json.at("trials").back().at("command").get<std::string>();
  EXPECT_THAT(output_of(command.substr(command.find(' '))), HasSubstr("block 3x5"));
  // Where every trial is refused, nothing was verified.
  EXPECT_EQ(shell_penta("verify matmul --variant registers --block 3x5").status, 2);
}

TEST(Commands, JsonHasTheFixedKeysInEveryWorkload) {
  for (const Registration& entry : catalogue().entries) {
    const Description& description = entry.workload->description();
    const Json json = Json::parse(
        output_of(description.name + " --json --threads 1 --" + description.size_option + " 16"));
    SCOPED_TRACE(json.dump());
    EXPECT_EQ(json.at("workload").get<std::string>(), description.name);
    EXPECT_EQ(json.at("backend").get<std::string>(), backends().back());
    EXPECT_EQ(json.at("variant").get<std::string>(), "tuned");
    EXPECT_EQ(json.at("params").at("threads").get<int>(), 1);
    EXPECT_FALSE(json.at("result").empty());
    EXPECT_TRUE(json.at("check").at("passed").get<bool>());
    EXPECT_LE(json.at("check").at("error").get<double>(),
              json.at("check").at("tolerance").get<double>());
    double phases = 0;
    for (const std::string& phase : description.phases)
      phases += json.at("seconds").at(phase).get<double>();
    EXPECT_GE(json.at("seconds").at("total").get<double>(), phases);
    EXPECT_GT(json.at("rate").at("total").get<double>(), 0);
    EXPECT_GT(json.at("rate").at(description.main_phase).get<double>(), 0);
  }
}

TEST(Commands, JsonStaysValidForAFileNameThatIsNotUtf8) {
  const TemporaryFolder folder;
  output_of("matmul --size 2 --fill constant --out \xe9.npy", folder.path());
  const Json json =
      Json::parse(output_of("matmul --a \xe9.npy --b - --json <\xe9.npy", folder.path()));
  EXPECT_EQ(json.at("result").at("probe").get<double>(), 32);
}

TEST(Commands, ListShowsVariantsAndPlans) {
  const std::string text = output_of("list");
  const Json json = Json::parse(output_of("list --json"));
  ASSERT_EQ(json.at("workloads").size(), catalogue().entries.size());
  for (const Json& listed : json.at("workloads")) {
    EXPECT_EQ(listed.at("variants").at(0).at("name").get<std::string>(), "reference");
    for (const Json& variant : listed.at("variants")) {
      EXPECT_THAT(text, HasSubstr("\n  " + variant.at("name").get<std::string>()));
    }
  }
  EXPECT_THAT(text, ContainsRegex("\n  full +[a-z -]*ladder"));
  EXPECT_THAT(json.at("tags").at("full").dump(), HasSubstr("\"ladder\""));
  EXPECT_THAT(json.at("plans").dump(), ContainsRegex("full.*peers.*quick"));
  EXPECT_EQ(json.at("exercises").size(), 6U);
}

TEST(Commands, InfoDescribesTheMachineAndMeasuresItsPeaks) {
  EXPECT_THAT(output_of("info --no-peaks"),
              ContainsRegex("CPU.*Thread binding.*GPU devices.*Back ends"));
  const Json json = Json::parse(output_of("info --json"));
  EXPECT_EQ(json.at("machine").at("backends").get<std::vector<std::string>>(), backends());
  EXPECT_GE(json.at("peaks").size(), backends().back() == "cuda" ? 13U : 6U);
  for (const Json& peak : json.at("peaks")) {
    const double measured = peak.at("measured").get<double>();
    EXPECT_GT(measured, 0) << peak.dump();
    // Turbo stays below this; a loop that the compiler has dropped does not.
    EXPECT_LT(measured, 4 * peak.value("theoretical", 1e4)) << peak.dump();
  }
}

TEST(Commands, APeerSlowedByTheEnvironmentSaysSo) {
  const Json machine = Json::parse(output_of("info --no-peaks --json")).at("machine");
  if (backends("matmul", "blas").empty() || machine.at("cpu").at("isa") == "baseline") {
    GTEST_SKIP() << "needs OpenBLAS and a processor with AVX2";
  }
  for (const std::string peer :
       {"matmul --size 8 --variant blas", "gpr --grid 3 --variant lapack"}) {
    EXPECT_THAT(shell("OPENBLAS_CORETYPE=Sandybridge \"$PENTA\" " + peer).err,
                HasSubstr("too high"));
    EXPECT_EQ(shell("OPENBLAS_CORETYPE=Haswell \"$PENTA\" " + peer + " --inner-kernel avx2").err,
              "");
  }
}

TEST(Commands, GenerateWritesTheSampleByteForByte) {
  const TemporaryFolder folder;
  output_of("generate quadreg-sample --out p6.data", folder.path());
  EXPECT_EQ(shell("sha256sum <p6.data", folder.path()).out.substr(0, 64),
            "5e3a09183e7b1b1f5c3031345af7eda7922f7f4345cafc04708c2784f153b588");
  output_of("generate quadreg-sample --size 3 --out short", folder.path());
  EXPECT_EQ(read_file(folder.path() / "short"), shell("head -n 3 p6.data", folder.path()).out);
}

}  // namespace
}  // namespace penta::test
