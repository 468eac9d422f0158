/// Whatever goes wrong, the user gets one line and the documented exit status.

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <algorithm>

#include "harness/registry.hpp"
#include "io/files.hpp"
#include "tests/cli/shell.hpp"
#include "tests/support/workloads.hpp"

namespace penta::test {
namespace {

void expect_one_message(const Finished& finished, int status, const std::string& text) {
  EXPECT_EQ(finished.status, status) << finished.err;
  EXPECT_EQ(finished.out, "");
  EXPECT_THAT(finished.err,
              testing::AllOf(testing::StartsWith("penta: "), testing::HasSubstr(text)));
  EXPECT_EQ(std::ranges::count(finished.err, '\n'), 1) << finished.err;
}

void expect_refusal(const std::string& arguments, int status, const std::string& text) {
  SCOPED_TRACE(arguments);
  expect_one_message(shell_penta(arguments), status, text);
}

bool has_cuda() { return built_backends().back() == Backend::cuda; }

TEST(Errors, MistypedCommands) {
  expect_refusal("matmult", 2, "matmul");
  expect_refusal("matmul --sise 4", 2, "--sise");
  expect_refusal("matmul 1024", 2, "penta matmul --help");
  expect_refusal("matmul --size", 2, "--size");
  expect_refusal("matmul --size --json", 2, "--size needs a value");
  expect_refusal("generate", 2, "NAME");
  expect_refusal("generate noise --out file", 2, "quadreg-sample");
  expect_refusal("generate quadreg-sample", 2, "--out");
}

TEST(Errors, EveryWorkloadChecksTheCommonOptions) {
  for (const Registration& entry : catalogue().entries) {
    const std::string& name = entry.workload->description().name;
    expect_refusal(name + " --variant fastest", 2, "tuned");
    expect_refusal(name + " --backend hip", 2, "serial, openmp or cuda");
    expect_refusal(name + " --block 2048", 2, "at most 1024");
    expect_refusal(name + " --threads 100000", 2, "--threads must be at most");
    if (!has_cuda()) expect_refusal(name + " --backend cuda", 2, "cuda preset");
    for (const std::string& option :
         {entry.workload->description().size_option, std::string("block"), std::string("repeat")}) {
      expect_refusal(fmt::format("{} --{} 0", name, option), 2, "--" + option);
      expect_refusal(fmt::format("{} --{} -3", name, option), 2, "--" + option);
    }
  }
}

TEST(Errors, NoNumberMayBeNan) {
  for (const Registration& entry : catalogue().entries) {
    for (const Option& option : all_options(*entry.workload)) {
      if (option.kind != OptionKind::integer && option.kind != OptionKind::real) continue;
      expect_refusal(fmt::format("{} --{} nan", entry.workload->description().name, option.name), 2,
                     "--" + option.name + " must be");
    }
  }
}

TEST(Errors, OptionsThatMakeNoSenseTogether) {
  expect_refusal("logistic --a-min 2 --a-max 1", 2, "--a-min");
  expect_refusal("gpr --grid 4 --at 0.1,0.2,0.3", 2, "--at");
  expect_refusal("gpr --grid 4 --noise -1", 2, "--noise");
  expect_refusal("matmul --size 4 --block 3x5", 2, "takes --block");
  expect_refusal("matmul --a absent.npy --b absent.npy", 2, "absent.npy");
}

TEST(Errors, SizesBeyondMemory) {
  for (const char* arguments :
       {"matmul --size 2000000", "matmul --size 9223372036854775807", "gpr --grid 2000",
        "distance --size 1e13", "quadreg --size 1e13", "logistic --a-steps 1e7 --bins 1e6"}) {
    expect_refusal(arguments, 1, "memory");
  }
}

TEST(Errors, ASizeBeyondTheJobsCgroup) {
  // In a mount namespace of its own, the program sees a cgroup of 100 MiB, in both versions.
  const TemporaryFolder groups;
  std::filesystem::create_directory(groups.path() / "memory");
  write_file(groups.path() / "memory.max", "104857600\n");
  write_file(groups.path() / "memory/memory.limit_in_bytes", "104857600\n");
  const auto confined = [&](const char* line) {
    return shell(fmt::format("unshare -rm sh -c 'mount --bind . /sys/fs/cgroup && {}'", line),
                 groups.path());
  };
  if (confined("test -r /proc/self/cgroup").status != 0) GTEST_SKIP() << "no mount namespaces here";
  expect_one_message(confined(R"("$PENTA" matmul --size 4096)"), 1, "cgroup");
  EXPECT_EQ(confined(R"("$PENTA" matmul --size 64)").status, 0);
}

TEST(Errors, WithoutItsGpuOnlyWorkloadsFail) {
  if (!has_cuda()) GTEST_SKIP() << "CUDA is not built";
  const std::string hidden = R"(CUDA_VISIBLE_DEVICES= "$PENTA" )";
  expect_one_message(shell(hidden + "matmul --size 4"), 1, "openmp preset");
  expect_one_message(shell(hidden + "matmul --size 4 --backend serial"), 1, "openmp preset");
  expect_one_message(shell(hidden + "matmul --size 0"), 2, "--size");
  for (const char* line :
       {"list", "info --no-peaks", "generate quadreg-sample --size 1 --out /dev/null"}) {
    EXPECT_EQ(shell(hidden + line).status, 0) << line;
  }
}

TEST(Errors, AnOutputThatCannotBeWrittenLosesNothing) {
  const TemporaryFolder folder;
  write_file(folder.path() / "c.npy", "old");
  expect_one_message(shell(R"(ulimit -f 8; "$PENTA" matmul --size 64 --out c.npy)", folder.path()),
                     1, "cannot write c.npy");
  EXPECT_EQ(read_file(folder.path() / "c.npy"), "old");
  expect_refusal("matmul --size 4 --json >/dev/full", 1, "standard output");
}

TEST(Errors, AFailedCheckExitsWithThree) {
  // Beside the powers of one distant x, plain sums lose those of all the others.
  const TemporaryFolder folder;
  std::string table = "1e9 1\n";
  for (int x = 0; x <= 20; ++x) table += fmt::format("{} {}\n", x, x * x % 7);
  write_file(folder.path() / "data", table);
  const Finished finished =
      shell_penta("quadreg --data data --variant host-sum --json", folder.path());
  ASSERT_EQ(finished.status, 3) << finished.err;
  EXPECT_FALSE(Json::parse(finished.out).at("check").at("passed").get<bool>());
  EXPECT_THAT(finished.err, testing::HasSubstr("the check failed"));
}

}  // namespace
}  // namespace penta::test
