// Results that are partial, mixed, or of a workload that writes no section of its own.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <random>

#include "document/plot_script.hpp"
#include "io/files.hpp"
#include "tests/report/fixture.hpp"

namespace penta::test {
namespace {

using testing::ContainsRegex;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

StoredCase& case_of(Results& results, const std::string& variant, const std::string& backend) {
  return *std::ranges::find_if(results.cases, [&](const StoredCase& stored) {
    return stored.planned.workload == "matmul" && stored.planned.variant == variant &&
           stored.planned.backend == backend;
  });
}

TEST(Gaps, FailedSkippedAndMissingCasesAreListedAndNeverTimed) {
  Results results = model_results("quick");
  case_of(results, "tuned", "cuda").status = Status::failed;
  case_of(results, "tuned", "cuda").reason = "the check failed";
  case_of(results, "naive", "cuda").status = Status::skipped;
  case_of(results, "naive", "cuda").reason = "too slow";
  const PlannedCase lost = case_of(results, "tuned", "serial").planned;
  std::erase_if(results.cases,
                [&](const StoredCase& stored) { return stored.planned.id == lost.id; });
  results.missing = {lost};

  const report::Report made = report_of(results);
  EXPECT_THAT(made.warnings, ElementsAre("1 case failed.", "1 case of the plan is missing."));
  EXPECT_THAT(text_of(made),
              ContainsRegex("matmul tuned on cuda, size [0-9]+ +\\| the check failed"));
  EXPECT_THAT(text_of(made), ContainsRegex("matmul naive on cuda, size [0-9]+ +\\| too slow"));
  EXPECT_THAT(std::get<std::string>(table_named(made, "missing").rows.at(0).at(0)),
              HasSubstr("matmul tuned on serial"));
  const report::Table& summary = table_named(made, "summary");
  EXPECT_THROW(figure_in(summary, {"matmul kernel", "CUDA"}, "Time"), std::runtime_error);
  EXPECT_TRUE(std::isnan(figure_in(summary, {"matmul kernel"}, "Over Serial")));
}

TEST(Gaps, AnySubsetOfAPlanGivesAReportWithoutNonsense) {
  const TemporaryFolder folder;
  const Results whole = model_results("full", folder.path());
  for (unsigned seed = 0; seed < 24; ++seed) {
    std::mt19937 random(seed);
    std::bernoulli_distribution dropped(1 - 1.0 / (1 + seed * seed / 4.0));
    Results results = whole;
    std::erase_if(results.cases, [&](const StoredCase&) { return dropped(random); });
    if (seed % 3 == 1) results.peaks.clear();
    for (StoredCase& stored : results.cases) {
      if (seed % 4 == 2 && dropped(random)) stored.outcome.emplace();
    }

    const report::Report made = report_of(results);
    std::string text = text_of(made);
    for (const report::Content& content : made.document.contents()) {
      if (const auto* figure = std::get_if<report::Figure>(&content))
        text += plot_script(*figure).text;
    }
    for (const char* nonsense :
         {"nan ", "nan]", "nan\n", "inf ", "inf]", "inf\n", "– the", "– of"}) {
      EXPECT_EQ(text.find(nonsense), std::string::npos) << nonsense << " with seed " << seed;
    }
    std::size_t listed = 0;
    for (const Registration& entry : catalogue().entries) {
      const std::string& name = entry.workload->description().name;
      if (text.find("Every case of " + name) != std::string::npos)
        listed += table_named(made, name + "-cases").rows.size();
    }
    EXPECT_EQ(listed, results.cases.size());
  }
}

TEST(Gaps, NoPassedCaseStillGivesAReport) {
  Results results = model_results("quick");
  for (const StoredCase& stored : results.cases) results.missing.push_back(stored.planned);
  results.cases.clear();
  EXPECT_THAT(text_of(report_of(results)), HasSubstr("No case of the plan quick has passed."));
}

TEST(Gaps, APeakThatACasePassesIsDoubted) {
  Results results = model_results("quick");
  set_times(case_of(results, "tuned", "serial"), "kernel", {1e-6, 1e-6});
  EXPECT_THAT(report_of(results).warnings,
              ElementsAre(HasSubstr("faster than the CPU's measured peak")));
}

TEST(Gaps, ALargeCaseAboveTheBandwidthIsDoubtedAndNotSwappedForASmallOne) {
  Results results = model_results("full");
  for (StoredCase& stored : results.cases) {
    if (stored.planned.workload != "distance" || stored.planned.backend != "openmp") continue;
    if (stored.planned.size == "67108864") {
      set_times(stored, "kernel", {1e-3, 1e-3});
    } else if (stored.planned.size != "16777216") {
      stored.flags = {{"fits-in-cache", ""}};
    }
  }
  const report::Report made = report_of(results);
  EXPECT_THAT(made.warnings, ElementsAre(HasSubstr("cases of distance ran faster")));
  EXPECT_GT(figure_in(table_named(made, "roofline"),
                      {"Distance", "size 67,108,864", "OpenMP, 16 threads"}, "Share of roof"),
            1);
}

TEST(Gaps, AStandInForSerialIsNamed) {
  const std::string note = "one OpenMP thread stands for it";
  Results results = model_results("full");
  EXPECT_THAT(text_of(report_of(results)), Not(HasSubstr(note)));
  std::erase_if(results.cases,
                [](const StoredCase& stored) { return stored.planned.backend == "serial"; });
  const report::Report made = report_of(results);
  EXPECT_THAT(table_named(made, "summary").caption, HasSubstr(note));
}

TEST(MixedResults, OtherHardwareIsMarkedAndIsNoBaseline) {
  Results results = model_results("quick");
  case_of(results, "tuned", "serial").origin = model_origin("Older CPU");
  const report::Report made = report_of(results);
  EXPECT_THAT(made.warnings,
              ElementsAre(HasSubstr("different hardware: [A] Model CPU and [B] Older CPU")));
  const report::Table& speedups = table_named(made, "matmul-speedups");
  EXPECT_TRUE(std::isnan(figure_in(speedups, {"tuned", "OpenMP, 16 threads [A]"}, "Over Serial")));
  EXPECT_NEAR(figure_in(speedups, {"naive", "OpenMP, 16 threads [A]"}, "Over Serial"), 16, 1e-9);
}

TEST(MixedResults, TheNewestResultOfACaseCountsAndOtherCommitsAreNamed) {
  Results results = model_results("quick");
  StoredCase newer = case_of(results, "tuned", "serial");
  newer.origin.machine.build.commit = "def456";
  set_times(newer, "kernel", {7, 7});
  results.cases.insert(results.cases.begin(), newer);
  const report::Report made = report_of(results);
  EXPECT_EQ(figure_in(table_named(made, "summary"), {"matmul kernel", "Serial"}, "Time"), 7);
  EXPECT_THAT(made.warnings, ElementsAre(HasSubstr("different commits: abc123 and def456")));
}

TEST(SixthWorkload, GetsItsTablesWithoutASectionOfItsOwn) {
  Registry registry = catalogue();
  for (Registration& entry : registry.entries) entry.write_section = nullptr;
  const report::Report made = report::make_report(registry, model_results("full"));
  for (const char* table : {"variants", "times", "speedups", "kernel-rate", "threads", "cases"}) {
    EXPECT_FALSE(table_named(made, std::string("distance-") + table).rows.empty());
  }
  EXPECT_NEAR(figure_in(table_named(made, "peers"), {"distance", "cub"}, "Ratio"), 1.2, 1e-9);
  EXPECT_THAT(text_of(made), Not(HasSubstr("Three timings")));
}

TEST(SixthWorkload, IsReportedByABinaryThatLacksIt) {
  const report::Report made = report::make_report(Registry{}, model_results("quick"));
  EXPECT_NEAR(figure_in(table_named(made, "summary"), {"matmul total", "OpenMP, 16 threads"},
                        "Over Serial"),
              16, 1e-9);
}

}  // namespace
}  // namespace penta::test
