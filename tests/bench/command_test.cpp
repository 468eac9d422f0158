/// `penta sweep` as a user or a scheduler meets it, on the real workloads.

#include <csignal>
#include <future>

#include "core/backend.hpp"
#include "tests/bench/sweep_fixture.hpp"
#include "tests/support/command.hpp"

namespace penta::test {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;

constexpr std::size_t planned_cases = 8;

class SweepCommand : public testing::Test {
 protected:
  SweepCommand() {
    write_file(folder_.path() / "plan.toml",
               "workload = 'distance'\nvariants = 'reference'\nrounds = 2\nmin_time = 0.01\n"
               "sizes = [100, 200, 300, 400, 500, 600, 700, 800]");
  }

  [[nodiscard]] Finished sweep(std::vector<std::string> more = {}) const {
    more.insert(more.begin(),
                {"sweep", "plan.toml", "--out", "out", "--no-peaks", "--extra-time", "0"});
    return run_penta(more, {.folder = folder_.path()});
  }

  /// Runs a bash script, in which `"${sweep[@]}"` is that same command.
  [[nodiscard]] Finished script(const std::string& text,
                                std::vector<std::string> around = {}) const {
    around.insert(around.end(),
                  {"bash", "-c",
                   "sweep=(\"$0\" sweep plan.toml --out out --no-peaks --extra-time 0); " + text,
                   penta_binary()});
    return run_command({.arguments = around, .folder = folder_.path(), .timeout_seconds = 120});
  }

  /// Sends a signal to the sweep, or to its whole group, once a case has been stored.
  [[nodiscard]] Finished interrupt(const std::string& signal, const std::string& target) const {
    return script(
        "set -m; \"${sweep[@]}\" & until compgen -G 'out/cases/*/*.json' >/dev/null; do "
        "sleep 0.01; done; kill -" +
        signal + " -- " + target + "; wait $!");
  }

  void expect_the_next_run_to_finish() const {
    const Results finished = load_results({out_});
    EXPECT_THAT(finished.cases, testing::Not(IsEmpty()));

    EXPECT_EQ(sweep().status, 0);
    const Results results = load_results({out_});
    for (const StoredCase& stored : finished.cases) {
      EXPECT_EQ(stored.status, Status::passed) << stored.reason;
      const auto now = std::ranges::find(results.cases, stored.planned.id,
                                         [](const StoredCase& each) { return each.planned.id; });
      ASSERT_NE(now, results.cases.end());
      ASSERT_EQ(now->rounds.size(), 2);
      EXPECT_EQ(now->rounds[0].repetitions, stored.rounds.at(0).repetitions);
    }
    EXPECT_EQ(results.cases.size(), planned_cases);
    EXPECT_THAT(results.missing, IsEmpty());
    EXPECT_THAT(results.warnings, IsEmpty());
  }

  TemporaryFolder folder_;
  std::filesystem::path out_ = folder_.path() / "out";
};

TEST_F(SweepCommand, KillNineLosesNoFinishedCase) {
  EXPECT_EQ(interrupt("KILL", "$!").status, 128 + SIGKILL);
  expect_the_next_run_to_finish();
}

TEST_F(SweepCommand, ASchedulersSignalToTheWholeJobFailsNoCase) {
  const Finished stopped = interrupt("TERM", "-$!");
  EXPECT_EQ(stopped.status, 128 + SIGTERM);
  EXPECT_THAT(stopped.out, HasSubstr("The same command will run the rest"));
  expect_the_next_run_to_finish();
}

TEST_F(SweepCommand, AFullDiskLosesNoFinishedCase) {
  const std::vector<std::string> own_mounts = {"unshare", "--map-root-user", "--mount"};
  const std::string small_disk = "mkdir -p out && mount -t tmpfs -o size=32k none out";
  if (!is_installed("unshare") || script(small_disk, own_mounts).status != 0) {
    GTEST_SKIP() << "this system allows no mount namespace";
  }
  const Finished full = script(
      small_disk + "; \"${sweep[@]}\"; status=$?; cp -r out saved; exit $status", own_mounts);
  EXPECT_EQ(full.status, 1);
  EXPECT_THAT(full.err, HasSubstr("No space left on device"));
  std::filesystem::rename(folder_.path() / "saved", out_);
  expect_the_next_run_to_finish();
}

TEST_F(SweepCommand, ShardsWriteToOneFolderAtOnce) {
  std::vector<std::future<Finished>> shards;
  for (const char* shard : {"1/3", "2/3", "3/3"}) {
    shards.push_back(std::async(std::launch::async, [this, shard] {
      return sweep({"--shard", shard});
    }));
  }
  for (std::future<Finished>& shard : shards) EXPECT_EQ(shard.get().status, 0);
  EXPECT_EQ(case_files(out_).size(), planned_cases);
  EXPECT_THAT(sweep({"--dry-run"}).out, HasSubstr("0 cases to run, 8 stored already"));
}

TEST_F(SweepCommand, BadUsageIsRefusedBeforeAnythingIsWritten) {
  for (const std::vector<std::string>& flags : std::vector<std::vector<std::string>>{
           {"--shard", "0/2"}, {"--backend", "hip"}, {"--workload", "gpr"}, {"--threads", "1,x"}}) {
    EXPECT_EQ(sweep(flags).status, 2) << flags[0];
  }
  write_file(folder_.path() / "plan.toml",
             "[[entry]]\nworkload='distance'\n[[entry]]\nworkload='x'");
  const Finished refused = sweep();
  EXPECT_EQ(refused.status, 2);
  EXPECT_THAT(refused.err, HasSubstr("plan.toml, line 4"));
  EXPECT_FALSE(exists(out_));
}

TEST(BuiltInPlans, AreSoundAndNeedNoFolderForADryRun) {
  const bool has_serial = built_backends().front() == Backend::serial;
  for (const std::string plan : {"quick", "full", "peers"}) {
    const Finished listed = run_penta({"sweep", plan, "--dry-run"});
    EXPECT_EQ(listed.status, 0) << listed.err;
    for (const std::string workload : {"gpr", "matmul", "logistic", "distance", "quadreg"}) {
      // Its one CPU row in `peers` is on Serial, which a Kokkos may lack.
      if (workload == "logistic" && plan == "peers" && !has_serial) continue;
      EXPECT_THAT(listed.out, HasSubstr("penta " + workload + " --variant tuned")) << plan;
    }
  }
}

}  // namespace
}  // namespace penta::test
