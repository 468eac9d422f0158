// A flagged case is marked wherever it appears, and no sentence draws a conclusion from it.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <string>
#include <vector>

#include "document/plot_script.hpp"
#include "document/table_text.hpp"
#include "io/files.hpp"
#include "tests/report/fixture.hpp"

namespace penta::test {
namespace {

using testing::Contains;
using testing::HasSubstr;
using testing::Not;

TEST(Flags, MarkACaseAndAllThatIsComputedFromIt) {
  Results results = model_results("quick");
  StoredCase& stored = matmul_case(results, "tuned", "serial");
  stored.flags = {{"disturbed", ""}};
  stored.rounds.emplace_back().conditions.disturbance = "it waited for a CPU";
  const report::Report made = report_of(results);
  const report::Table& summary = table_named(made, "summary");
  EXPECT_TRUE(value_in(summary, {"matmul kernel", "Serial"}, "Of peak").marks.doubtful);
  EXPECT_TRUE(value_in(summary, {"matmul kernel", "CUDA"}, "Over Serial").marks.doubtful);
  EXPECT_FALSE(value_in(summary, {"matmul kernel", "CUDA"}, "Time").marks.doubtful);
  EXPECT_THAT(to_plain_text(summary), HasSubstr("90.0%†"));
  EXPECT_THAT(to_plain_text(summary), HasSubstr("\n† Doubtful"));
  EXPECT_THAT(to_csv(summary), HasSubstr(",Over Serial†\n"));
  EXPECT_THAT(made.warnings, Contains(HasSubstr("the machine was busy")));
}

TEST(Flags, AShareAboveThePeakAndASteadyStallNeedNoFlagFromTheSweep) {
  Results results = model_results("quick");
  set_times(matmul_case(results, "tuned", "cuda"), "kernel", {1e-8, 1e-8});
  set_times(matmul_case(results, "tuned", "openmp"), "kernel", {8, 8});
  const report::Report made = report_of(results);
  const report::Table& summary = table_named(made, "summary");
  EXPECT_TRUE(value_in(summary, {"matmul kernel", "CUDA"}, "Of peak").marks.doubtful);
  EXPECT_TRUE(
      value_in(summary, {"matmul kernel", "OpenMP, 16 threads"}, "Over Serial").marks.doubtful);
  EXPECT_THAT(made.warnings, Contains(HasSubstr("1 stalled")));
}

TEST(Flags, ABlockIsNotRankedBesideAFlaggedOne) {
  const std::string ranking = "For reduce on CUDA at size 4,194,304, the best block is";
  Results results = model_results("full");
  EXPECT_THAT(text_of(report_of(results)), HasSubstr(ranking));
  for (StoredCase& stored : results.cases) {
    if (stored.planned.block == "64") stored.flags = {{"noisy", ""}};
  }
  EXPECT_THAT(text_of(report_of(results)), Not(HasSubstr(ranking)));
}

TEST(Flags, AFlaggedPeerDoesNotGiveWayToASlowerOne) {
  Results results = model_results("quick");
  matmul_case(results, "blas", "openmp").flags = {{"noisy", ""}};
  set_times(matmul_case(results, "kokkos-kernels", "openmp"), "kernel", {1e-3, 1e-3});
  const report::Report made = report_of(results);
  const std::vector<report::Bar>& bars = bars_of(made, "headline-cpu");
  const auto peer = std::ranges::find_if(bars, [](const report::Bar& bar) {
    return bar.series == "fastest peer" && bar.group.ends_with("vs blas");
  });
  ASSERT_NE(peer, bars.end());
  EXPECT_NEAR(peer->value.number, 100 * model_peer_share, 1e-6);
  EXPECT_TRUE(peer->value.marks.doubtful);
}

TEST(Flags, TheBestThreadCountIsOneWithoutAFlag) {
  Results results = model_results("full");
  std::erase_if(results.cases,
                [](const StoredCase& stored) { return stored.planned.backend == "cuda"; });
  EXPECT_THAT(text_of(report_of(results, {.exercise = "gpr-one-team"})),
              HasSubstr("The factorisation is fastest on 16 threads"));
  for (StoredCase& stored : results.cases) {
    const bool on_all_cores =
        stored.planned.threads == 0 || stored.planned.threads == model_threads;
    if (on_all_cores && stored.planned.backend == "openmp") stored.flags = {{"noisy", ""}};
  }
  EXPECT_THAT(text_of(report_of(results, {.exercise = "gpr-one-team"})),
              HasSubstr("without a flag, the factorisation is fastest on 8 threads"));
}

/// With every case flagged, no sentence may hold a time, a ratio or a bound.
void expect_marks_and_no_conclusion(const report::Report& made) {
  for (const report::Content& content : made.document.contents()) {
    std::string prose;
    if (const auto* paragraph = std::get_if<report::Paragraph>(&content)) prose = paragraph->text;
    if (const auto* list = std::get_if<report::Bullets>(&content))
      prose = report::joined(list->items);
    EXPECT_THAT(prose, Not(testing::ContainsRegex(
                           "×|[0-9] (ms|µs|ns|s)[ ,.]|is bound by|fastest|exponent [0-9]")));
    const auto* figure = std::get_if<report::Figure>(&content);
    if (figure != nullptr && !figure->name.starts_with("logistic-di")) {
      EXPECT_THAT(plot_script(*figure).text, HasSubstr("†")) << figure->name;
    }
    const auto* table = std::get_if<report::Table>(&content);
    if (table == nullptr || table->name == "cases") continue;
    for (const std::vector<report::Cell>& row : table->rows) {
      for (std::size_t column = 0; column < row.size(); ++column) {
        if (table->columns[column].format != report::Format::seconds) continue;
        EXPECT_FALSE(std::get<report::Value>(row[column]).trusted()) << table->name;
      }
    }
  }
}

TEST(Flags, ReachEveryTableAndFigureAndSilenceEveryConclusion) {
  std::vector<std::string> plans{"full"};
  for (const report::WorkloadExercise& each : report::exercises_of(catalogue()))
    plans.push_back(each.exercise.plan);
  for (const std::string& plan : plans) {
    SCOPED_TRACE(plan);
    const TemporaryFolder folder;
    Results results = model_results(plan, folder.path());
    for (StoredCase& stored : results.cases) stored.flags = {{"noisy", ""}};
    const report::Report made = report_of(results);
    expect_marks_and_no_conclusion(made);
    if (plan != "full") {
      EXPECT_THAT(text_of(made), HasSubstr("A conclusion is left out here"));
    }
  }
}

}  // namespace
}  // namespace penta::test
