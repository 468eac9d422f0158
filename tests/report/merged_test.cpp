// The report of the plans full and peers together, and of folders that were used before.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>

#include "document/publish.hpp"
#include "io/files.hpp"
#include "tests/report/fixture.hpp"

namespace penta::test {
namespace {

using testing::HasSubstr;

Results full_and_peers() {
  Results results = model_results("full");
  results.plans.emplace_back("peers");
  for (const StoredCase& stored : model_results("peers").cases) {
    const auto twin = std::ranges::find(results.cases, stored.planned.id,
                                        [](const StoredCase& each) { return each.planned.id; });
    if (twin == results.cases.end()) {
      results.cases.push_back(stored);
    } else {
      twin->listed_in.emplace_back("peers");
    }
  }
  return results;
}

bool mentions(const report::Table& table, const std::string& text) {
  return std::ranges::any_of(table.rows, [&](const std::vector<report::Cell>& row) {
    return std::ranges::any_of(row, [&](const report::Cell& cell) {
      const auto* words = std::get_if<std::string>(&cell);
      return words != nullptr && words->find(text) != std::string::npos;
    });
  });
}

TEST(MergedPlans, EachKeepsItsOwnPartOfTheReport) {
  const report::Report made = report_of(full_and_peers());
  for (const std::string workload : {"gpr", "matmul"}) {
    EXPECT_TRUE(mentions(table_named(made, workload + "-times"), "reference"));
  }
  EXPECT_FALSE(mentions(table_named(made, "matmul-kernel-rate"), "avx2"));
  EXPECT_TRUE(mentions(table_named(made, "peers"), "avx2"));
  EXPECT_TRUE(mentions(table_named(made, "peers"), "size 4,099"));
  EXPECT_FALSE(mentions(table_named(made, "peers"), "grid 24"));
}

TEST(Ladder, CountsTheWorkThatAKernelLeavesToTheHost) {
  Results results = model_results("full");
  for (StoredCase& stored : results.cases) {
    if (stored.planned.variant != "host-sum") continue;
    set_times(stored, "kernel", {1e-3, 1e-3});
    set_times(stored, "host", {3, 3});
  }
  const report::Report made = report_of(results);
  const auto& bars = bars_of(made, "distance-ladder");
  EXPECT_EQ(
      std::ranges::min(bars, {}, [](const report::Bar& bar) { return bar.value.number; }).group,
      "host-sum");
}

TEST(UsedFolder, AFailureThatThePlanHasDroppedIsListedWithoutAWarning) {
  Results results = model_results("quick");
  results.cases.front().status = Status::failed;
  results.cases.front().listed_in.clear();
  const report::Report made = report_of(results);
  EXPECT_THAT(made.warnings, testing::IsEmpty());
  EXPECT_TRUE(mentions(table_named(made, "failed"), "no longer in its plan"));
}

TEST(UsedFolder, ABuildWithNoResultLeftHasNoTable) {
  Results results = model_results("quick");
  Origin earlier = model_origin("Earlier CPU");
  results.peaks.push_back({earlier, model_threads, results.peaks.front().peaks});
  EXPECT_THAT(text_of(report_of(results)), testing::Not(HasSubstr("Earlier CPU")));
}

TEST(UsedFolder, LosesTheEarlierReportsFilesAndKeepsTheUsers) {
  const TemporaryFolder folder;
  const auto publish_table = [&](const std::string& name) {
    report::Document document;
    document.add(report::Table{name, "A table.", {{"Cases"}}, {{"one"}}});
    publish({"Title"}, document, {folder.path()});
  };
  publish_table("missing");
  ASSERT_TRUE(exists(folder.path() / "tables/missing.csv"));
  write_file(folder.path() / "tables/mine.csv", "1");
  publish_table("summary");
  EXPECT_FALSE(exists(folder.path() / "tables/missing.csv"));
  EXPECT_TRUE(exists(folder.path() / "tables/mine.csv"));
  EXPECT_TRUE(exists(folder.path() / "tables/summary.csv"));
}

}  // namespace
}  // namespace penta::test
