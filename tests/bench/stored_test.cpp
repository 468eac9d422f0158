/// Stored files: those of the first release, and damaged ones.

#include <random>

#include "bench/results/record.hpp"
#include "tests/bench/json_edits.hpp"
#include "tests/bench/sweep_fixture.hpp"

namespace penta::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

TEST(FormatOne, OpensWhole) {
  const Results results = load_results({format1_results()});
  EXPECT_THAT(results.warnings, IsEmpty());
  EXPECT_THAT(results.missing, IsEmpty());
  EXPECT_EQ(busy_warning(results.cases), "");
  ASSERT_EQ(results.cases.size(), 6);
  EXPECT_EQ(std::ranges::count(results.cases, Status::passed, &StoredCase::status), 3);
  EXPECT_EQ(results.peaks.at(0).peaks.size(), 6);

  const StoredCase& matmul = results.cases.at(0);
  EXPECT_EQ(matmul.origin.machine.build.version, "0.1.0");
  EXPECT_EQ(matmul.rounds.size(), 1);
  EXPECT_EQ(matmul.timings.at("kernel").repetitions.size(), 3);
  EXPECT_NEAR(matmul.timings.at("kernel").median, 25.6e-6, 0.05e-6);
  EXPECT_EQ(matmul.outcome->work.at("kernel").flops, 2 * 32 * 32 * 32);
  EXPECT_TRUE(matmul.has_flag("fits-in-cache"));
  EXPECT_TRUE(exists(results.cases.at(4).output));
}

TEST_F(Sweeps, NewResultsJoinAFolderInFormatOne) {
  std::filesystem::copy(format1_results(), settings_.folder,
                        std::filesystem::copy_options::recursive);
  EXPECT_EQ(sweep("").passed, 1);
  EXPECT_EQ(results().cases.size(), 7);
  EXPECT_THAT(results().warnings, IsEmpty());
}

TEST_F(Sweeps, ACaseThatListsNoRoundsIsResumedAsOne) {
  sweep("rounds = 1");
  edit_case([](Json& stored) {
    stored["format"] = 1;
    stored.erase("rounds");
    for (const char* key : {"rounds", "cold_cache"}) stored["pace"].erase(key);
  });
  const std::vector<PhaseSeconds> first = results().cases.at(0).rounds.at(0).repetitions;
  EXPECT_EQ(sweep("rounds = 1").reused, 1);
  sweep("rounds = 2");
  EXPECT_THAT(results().cases.at(0).rounds,
              ElementsAre(testing::Field(&Round::repetitions, first), testing::_));
}

TEST_F(Sweeps, WhatFormatOneSaidInWordsBecomesFields) {
  sweep("rounds = 2");
  const auto opened_with = [&](int format, const std::string& label) {
    edit_case([&](Json& stored) {
      stored["format"] = format;
      stored["outcome"]["launch"] = {{"block", {1, 32}}, {"grid", {1, 1}}, {"kernel", label}};
      if (format > 1) stored["outcome"]["launch"]["method"] = "native";
      for (Json& round : stored["rounds"]) round.erase("slow_core");
      stored["rounds"][0]["disturbance"] = "a core was shared or throttled, and 75% slower";
      stored["rounds"][1]["disturbance"] = "another process was using the GPU";
    });
    return results().cases.at(0);
  };
  const std::string fp16 = "FP16 tensor cores with split floats, tile 256 x 128 x 64";
  const StoredCase old = opened_with(1, fp16);
  EXPECT_EQ(old.outcome->method, ProductMethod::fp16_split);
  EXPECT_TRUE(old.rounds.at(0).conditions.slow_core);
  EXPECT_FALSE(old.rounds.at(1).conditions.slow_core);
  EXPECT_EQ(opened_with(1, "TF32 tensor cores with split floats, tile 1").outcome->method,
            ProductMethod::tf32_split);
  EXPECT_EQ(opened_with(1, "FP64 tensor cores, tile 1").outcome->method, ProductMethod::native);

  const StoredCase current = opened_with(results_format, fp16);
  EXPECT_EQ(current.outcome->method, ProductMethod::native);
  EXPECT_FALSE(current.rounds.at(0).conditions.slow_core);
}

TEST_F(Sweeps, ACaseWithAWrongKeyIsNamedAndMeasuredAgain) {
  const std::vector<std::function<void(Json&)>> edits = {
      [](Json& stored) { stored["pace"]["min_time"] = "0.01"; },
      [](Json& stored) { stored.erase("too_slow"); },
      [](Json& stored) { stored["outcome"]["runs"][0]["total"] = -1; },
      [](Json& stored) { stored["rounds"][0]["repetitions"] = 99; }};
  sweep("rounds = 1");
  const std::string damaged = case_files(settings_.folder).at(0).string() + " is damaged";
  for (const auto& edit : edits) {
    edit_case(edit);
    EXPECT_THAT(results().warnings, ElementsAre(HasSubstr(damaged)));
    EXPECT_THAT(results().cases, IsEmpty());
    EXPECT_EQ(sweep("rounds = 1").passed, 1);
    EXPECT_THAT(log_, HasSubstr(damaged));
  }
}

TEST_F(Sweeps, ADamagedKeptFileIsNamedAndMadeAgain) {
  sweep("keep = 'txt'");
  const std::filesystem::path kept = results().cases.at(0).output;
  write_file(kept, "zz");
  EXPECT_THAT(results().warnings, ElementsAre(HasSubstr(kept.string() + " is damaged")));
  EXPECT_EQ(results().cases.at(0).output, "");
  EXPECT_EQ(sweep("keep = 'txt'").passed, 1);
  EXPECT_THAT(log_, HasSubstr(kept.string()));
  EXPECT_EQ(read_file(kept), "zzz");
}

TEST_F(Sweeps, PeaksAreMeasuredInEveryRoundAndAgainWhenDamaged) {
  settings_.measure_peaks = true;
  sweep("rounds = 2");
  const Peak peak = results().peaks.at(0).peaks.at(0);
  ASSERT_EQ(peak.rounds.size(), 2);
  EXPECT_EQ(peak.measured, std::ranges::max(peak.rounds));

  const std::filesystem::path path =
      *std::filesystem::directory_iterator(settings_.folder / "peaks");
  Json file = Json::parse(read_file(path));
  file["penta"]["peaks"][0]["kind"] = "magic";
  write_file(path, file.dump());
  EXPECT_THAT(results().warnings, ElementsAre(HasSubstr(path.string() + " is damaged")));
  EXPECT_EQ(sweep("rounds = 2").reused, 1);
  EXPECT_THAT(log_, HasSubstr(path.string()));
  EXPECT_EQ(results().peaks.size(), 1);
}

TEST_F(Sweeps, AfterAnyEditOfACaseASweepLeavesItSound) {
  sweep("rounds = 2\nkeep = 'txt'");
  const std::filesystem::path path = case_files(settings_.folder).at(0);
  const Json sound = Json::parse(read_file(path));
  std::mt19937 random(1);
  int named = 0;
  for (int edit = 0; edit < 40; ++edit) {
    Json file = sound;
    edit_at_random(file, random);
    write_file(path, file.dump());
    named += results().warnings.empty() ? 0 : 1;
    sweep("rounds = 3\nkeep = 'txt'");
    EXPECT_THAT(results().warnings, IsEmpty()) << file.at("penta");
    EXPECT_EQ(results().cases.at(0).rounds.size(), 3) << file.at("penta");
  }
  EXPECT_GT(named, 20);
}

}  // namespace
}  // namespace penta::test
