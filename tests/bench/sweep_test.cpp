#include <set>

#include "bench/results/record.hpp"
#include "bench/results/store.hpp"
#include "bench/results/timings.hpp"
#include "bench/running/flags.hpp"
#include "core/threads.hpp"
#include "tests/bench/sweep_fixture.hpp"

namespace penta::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::Field;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

TEST_F(Sweeps, ACaseIsAGoogleBenchmarkFileWithItsCheckAndOrigin) {
  EXPECT_EQ(sweep("sizes = 3\nrepetitions = 2\nrounds = 2").passed, 1);
  const Json file = case_file();
  EXPECT_TRUE(file.at("context").contains("num_cpus"));
  const Json& first = file.at("benchmarks").at(0);
  EXPECT_EQ(first.at("repetitions"), 4);
  // compare.py pairs benchmarks by their names.
  const std::string name = "nap tuned " + host_backend() + " size=3";
  EXPECT_EQ(file.at("benchmarks").at(3).at("name"), name);
  EXPECT_EQ(file.at("benchmarks").at(4).at("name"), name + "_median");
  EXPECT_EQ(first.at("time_unit"), "ms");
  EXPECT_EQ(file.at("penta").at("format"), 2);

  const StoredCase stored = results().cases.at(0);
  const double total = stored.rounds.at(0).repetitions.at(0).at("total");
  EXPECT_NEAR(1e3 * total / first.at("real_time").get<double>(), 1, 1e-4);
  EXPECT_GE(stored.timings.at("sleep").median, 3e-3);
  EXPECT_EQ(stored.outcome->check_error, 0);
  EXPECT_EQ(stored.origin.machine.build.commit, build_facts().commit);
  EXPECT_EQ(stored.origin.machine.build.kokkos_version, build_facts().kokkos_version);
  EXPECT_THAT(log_, Not(HasSubstr("\r")));
}

TEST_F(Sweeps, EveryKindOfFailureIsRecordedAndTheSweepGoesOn) {
  const SweepSummary summary = sweep("variants = ['wrong', 'crash', 'throw', 'huge', 'tuned']");
  EXPECT_EQ(summary.failed, 3);
  EXPECT_EQ(summary.failed_checks, 1);
  const std::vector<StoredCase> cases = results().cases;
  ASSERT_EQ(cases.size(), 5);
  EXPECT_THAT(cases[0].reason, HasSubstr("the check failed"));
  EXPECT_THAT(cases[1].reason, HasSubstr("(Killed): last words"));
  EXPECT_EQ(cases[2].reason, "the device fell over");
  EXPECT_EQ(cases[3].status, Status::skipped);
  EXPECT_THAT(log_, HasSubstr("skipped: " + cases[3].reason));
  EXPECT_EQ(cases[4].status, Status::passed);
}

TEST_F(Sweeps, AnEditedLimitAppliesToTheStoredResults) {
  sweep("rounds = 1\nmin_rate = 5");
  const std::string& main = nap_registry().find("nap").workload->description().main_phase;
  EXPECT_THAT(results().cases.at(0).planned.limits.min_rate, ElementsAre(testing::Pair(main, 5)));
  EXPECT_EQ(sweep("rounds = 1\nmax_seconds = { Total = 2 }").reused, 1);
  const Limits limits = results().cases.at(0).planned.limits;
  EXPECT_THAT(limits.min_rate, ElementsAre());
  EXPECT_THAT(limits.max_seconds, ElementsAre(testing::Pair("total", 2)));
  EXPECT_THROW(sweep("min_rate = { totl = 2 }"), InputError);
  EXPECT_THROW(sweep("min_rate = '5'"), InputError);
}

TEST_F(Sweeps, AHangFailsButASlowCaseIsSkipped) {
  settings_.grace = 0.2;
  const SweepSummary summary = sweep(R"([[entry]]
                                        variants = "hang"
                                        time_limit = 0.2
                                        [[entry]]
                                        sizes = [60_000, 120_000]
                                        time_limit = 0.2)");
  EXPECT_EQ(summary.failed, 1);
  EXPECT_EQ(summary.skipped, 2);
  const std::vector<StoredCase> cases = results().cases;
  EXPECT_THAT(cases.at(0).reason, HasSubstr("hung"));
  EXPECT_THAT(cases.at(1).reason, HasSubstr("longer than the time_limit of 0.2 s"));
  EXPECT_THAT(cases.at(2).reason, HasSubstr("size 60000 was already too slow"));
  EXPECT_THAT(cases.at(2).timings, IsEmpty());
}

TEST_F(Sweeps, ASmallerSizeRulesOutOneThatWouldTakeTooLong) {
  sweep("sizes = [55, 55_000]\nrounds = 1");
  EXPECT_THAT(results().cases.at(1).reason, HasSubstr("times the work of size 55,"));
}

TEST_F(Sweeps, ASlowCaseIsTriedAgainOnlyWithAHigherLimit) {
  EXPECT_EQ(sweep("sizes = 20\ntime_limit = 0.01").skipped, 1);
  EXPECT_EQ(sweep("sizes = 20\ntime_limit = 0.01").skipped, 1);
  EXPECT_THAT(log_, HasSubstr("0 cases to run"));
  EXPECT_EQ(sweep("sizes = 20").passed, 1);
}

TEST_F(Sweeps, ResumingRunsWhatIsNewFailedOrDamaged) {
  sweep("sizes = [1, 2]");
  write_file(case_files(settings_.folder).at(0), "{\"context\": {");
  EXPECT_THAT(results().warnings, ElementsAre(HasSubstr("damaged")));
  EXPECT_EQ(results().missing.size(), 1);

  const std::string more = "[[entry]]\nsizes = [1, 2, 3]\n[[entry]]\nvariants = 'wrong'";
  SweepSummary summary = sweep(more);
  EXPECT_EQ(summary.reused, 1);
  EXPECT_EQ(summary.passed, 2);
  summary = sweep(more);
  EXPECT_EQ(summary.reused, 3);
  EXPECT_EQ(summary.failed, 1);
}

TEST_F(Sweeps, MoreRepetitionsOrAChangedInputAreMeasuredAgain) {
  write_file(folder_.path() / "in.csv", "1");
  sweep("options = { data = 'in.csv' }");
  EXPECT_EQ(sweep("options = { data = 'in.csv' }\nrepetitions = 6").passed, 1);
  write_file(folder_.path() / "in.csv", "12");
  EXPECT_EQ(sweep("options = { data = 'in.csv' }").passed, 1);
}

TEST_F(Sweeps, AnotherBuildOrMachineKeepsItsOwnResults) {
  sweep("");
  const std::filesystem::path rebuilt = folder_.path() / "rebuilt";
  std::filesystem::copy_file(settings_.worker[0], rebuilt);
  write_file(rebuilt, read_file(rebuilt) + "other");
  settings_.worker = {rebuilt};
  EXPECT_EQ(sweep("").passed, 1);
  settings_.machine_name = "elsewhere";
  EXPECT_EQ(sweep("").passed, 1);
  EXPECT_EQ(results().cases.size(), 3);
  std::set<std::string> origins;
  for (const StoredCase& stored : results().cases) origins.insert(stored.origin.id);
  EXPECT_EQ(origins.size(), 3);
}

TEST(Origins, ANameJoinsHostsButNotDifferentHardware) {
  Machine first{.host = "n1", .cpu = {.model = "Xeon"}};
  Machine second{.host = "n2", .cpu = {.model = "Xeon"}};
  EXPECT_NE(origin_of(first, "", "b").id, origin_of(second, "", "b").id);
  EXPECT_EQ(origin_of(first, "gpu", "b").id, origin_of(second, "gpu", "b").id);
  second.gpus = {{.name = "V100"}};
  EXPECT_NE(origin_of(first, "gpu", "b").id, origin_of(second, "gpu", "b").id);
}

TEST_F(Sweeps, CasesShareAProcessUnlessTheirEnvironmentDiffers) {
  sweep("[[entry]]\n[[entry]]\nenvironment = { DREAM = 'sheep' }\n[[entry]]\nsizes = 2");
  const std::vector<StoredCase> cases = results().cases;
  const auto result = [&](int i) { return cases.at(i).outcome->result; };
  EXPECT_EQ(result(0).numbers, result(2).numbers);
  EXPECT_NE(result(0).numbers.at("process"), result(1).numbers.at("process"));
  EXPECT_EQ(result(1).texts.at("dream"), "sheep");
}

TEST_F(Sweeps, ThreadCountsAreSweptAndBadOnesFlagged) {
  if (std::ranges::count(built_backends(), Backend::openmp) == 0) GTEST_SKIP() << "needs OpenMP";
  const int too_many = static_cast<int>(allowed_cpus().size()) + 1;
  sweep(
      "[[entry]]\nbackends = 'openmp'\nthreads = 1\n[[entry]]\nbackends = 'openmp'\n"
      "environment = { OMP_PROC_BIND = 'false' }\nthreads = " +
      std::to_string(too_many));
  const std::vector<StoredCase> cases = results().cases;
  EXPECT_EQ(cases.at(0).outcome->threads, 1);
  EXPECT_EQ(cases.at(1).outcome->threads, too_many);
  for (const char* name : {"unbound", "oversubscribed"}) {
    EXPECT_THAT(cases[0].flags, Not(Contains(Field(&Flag::name, name))));
    EXPECT_THAT(cases[1].flags, Contains(Field(&Flag::name, name)));
  }
}

TEST(Flags, TellOfNoiseAndOfDataInTheRightCache) {
  const Machine machine{.cpu = {.l3_bytes = 1e6}, .gpus = {{.l2_bytes = 5e7}}};
  StoredCase stored{.planned = {.backend = "serial"}};
  stored.outcome.emplace().work["k"].bytes = 2e6;
  stored.timings = timings_of({Round{{{{"k", 1}}, {{"k", 1.01}}}}});
  EXPECT_THAT(flags_for(stored, "k", machine, true), IsEmpty());

  stored.planned.backend = "cuda";
  stored.timings = timings_of({Round{{{{"k", 3}}, {{"k", 1}}, {{"k", 2}}}}});
  EXPECT_EQ(stored.timings.at("k").median, 2);
  EXPECT_EQ(stored.timings.at("k").spread, 0.5);
  EXPECT_THAT(flags_for(stored, "k", machine, true),
              ElementsAre(Field(&Flag::name, "noisy"), Field(&Flag::name, "fits-in-cache")));
}

TEST_F(Sweeps, EqualOutputsAreKeptOnce) {
  sweep("sizes = [1, 2]\nkeep = 'txt'");
  const std::vector<StoredCase> cases = results().cases;
  EXPECT_EQ(read_file(cases.at(0).output), "zzz");
  EXPECT_EQ(cases.at(0).output, cases.at(1).output);
}

TEST_F(Sweeps, FoldersMergeAndTellWhatIsMissingOrNotBuilt) {
  const std::string entries = "variants = ['tuned', 'absent']\nsizes = [1, 2]";
  settings_.shard = {1, 2};
  sweep(entries);
  EXPECT_THAT(log_, HasSubstr("Skipping 1 case: this binary has no absent peer: install a pillow"));
  EXPECT_EQ(results().missing.size(), 1);

  const std::filesystem::path first = settings_.folder;
  settings_.folder = folder_.path() / "second";
  settings_.shard = {2, 2};
  sweep(entries);
  const Results merged = load_results({first, settings_.folder, first});
  EXPECT_THAT(merged.missing, IsEmpty());
  EXPECT_THAT(merged.plans, ElementsAre("naps"));
  const auto is = [](Status status) { return Field(&StoredCase::status, status); };
  EXPECT_THAT(merged.cases, ElementsAre(is(Status::passed), is(Status::skipped), is(Status::passed),
                                        is(Status::skipped)));
}

TEST_F(Sweeps, ACaseKnowsWhetherAnEditedPlanStillAsksForIt) {
  sweep("sizes = [1, 2]");
  sweep("sizes = 1");
  EXPECT_THAT(results().cases, ElementsAre(Field(&StoredCase::listed_in, ElementsAre("naps")),
                                           Field(&StoredCase::listed_in, IsEmpty())));
}

TEST_F(Sweeps, AllThreadsOfTwoJobsAreTwoResults) {
  sweep("sizes = 1");
  const std::filesystem::path file = case_files(settings_.folder).at(0);
  Json wider = Json::parse(read_file(file));
  wider["penta"]["outcome"]["params"]["threads"] = 64;
  write_file(file.parent_path() / "wider.json", wider.dump());
  EXPECT_EQ(results().cases.size(), 2);
}

TEST_F(Sweeps, OfAPeakMeasuredTwiceTheHigherCounts) {
  sweep("sizes = 1");
  const Origin origin = results().cases.at(0).origin;
  const auto peaks = [](double first, double second) {
    return std::vector<Peak>{{PeakKind::fma_f64, PeakScope::one_core, first},
                             {PeakKind::fma_f32, PeakScope::one_core, second}};
  };
  Store(settings_.folder, origin, 1).save_peaks(peaks(1, 4));
  const std::filesystem::path other = folder_.path() / "other";
  std::filesystem::copy(settings_.folder, other, std::filesystem::copy_options::recursive);
  Store(other, origin, 1).save_peaks(peaks(3, 2));
  EXPECT_EQ(Json(load_results({settings_.folder, other}).peaks.at(0).peaks), Json(peaks(3, 4)));
}

TEST_F(Sweeps, HiddenFilesAreNoResults) {
  sweep("sizes = 1");
  write_file(settings_.folder / "cases/._copied.json", "Mac OS X");
  EXPECT_THAT(results().warnings, IsEmpty());
}

TEST_F(Sweeps, ALaterFormatOrAnEmptyFolderIsRefused) {
  EXPECT_THROW(load_results({folder_.path()}), InputError);
  sweep("");
  write_file(case_files(settings_.folder).at(0), R"({"penta": {"format": 3}})");
  EXPECT_THROW(static_cast<void>(results()), InputError);
  EXPECT_THROW(sweep(""), InputError);
}

TEST_F(Sweeps, ATerminalSeesTheTimeLeft) {
  settings_.columns = 80;
  sweep("");
  EXPECT_THAT(log_, HasSubstr("[1/1] about 0:01 left; nap tuned"));
}

}  // namespace
}  // namespace penta::test
