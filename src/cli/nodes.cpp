/// `penta nodes`: which nodes of a cluster are slower than the others, or wrong.

#include <fmt/format.h>

#include <algorithm>
#include <cstdio>
#include <map>
#include <nlohmann/json.hpp>
#include <optional>
#include <utility>

#include "cli/ci_files.hpp"
#include "cli/output.hpp"
#include "cli/subcommand.hpp"
#include "document/table_text.hpp"
#include "report/nodes/presentation.hpp"
#include "report/verdict.hpp"

namespace penta::cli {
namespace {

constexpr std::size_t most_nodes_listed = 5;

std::vector<report::Table> survey_tables(const report::Survey& survey) {
  std::vector tables{outlier_table(survey), unjudged_table(survey),
                     ranking_table(survey, most_nodes_listed)};
  std::erase_if(tables, [](const report::Table& table) { return table.rows.empty(); });
  return tables;
}

/// JSON writes null for a figure that is not known.
Json survey_json(const report::Survey& survey, const Results& results) {
  Json json{{"outliers", Json::array()}, {"nodes", Json::array()}, {"cases", Json::array()}};
  for (const report::NodeReading& reading : survey.readings) {
    const Json entry{
        {"node", reading.node},
        {"gpu", reading.gpu ? Json(*reading.gpu) : Json()},
        {"case", reading.name},
        {"command", reading.stored != nullptr ? reading.stored->planned.command() : ""},
        {"phase", reading.phase},
        {"finding", label_of(reading.finding)},
        {"seconds", reading.seconds},
        {"median_seconds", reading.median_seconds},
        {"ratio", reading.ratio},
        {"evidence", reading.evidence}};
    json[reading.is_outlier() ? "outliers" : "cases"].push_back(entry);
  }
  for (const report::SurveyedNode& node : survey.nodes) {
    json["nodes"].push_back({{"node", node.name},
                             {"state", label_of(node.standing)},
                             {"reason", node.reason},
                             {"worst_ratio", node.worst_ratio},
                             {"mean_ratio", node.mean_ratio}});
  }
  json["damaged"] = results.damaged.size();
  json["warnings"] = results.warnings;
  return json;
}

/// One for each node.
std::vector<report::TestCase> node_tests(const report::Survey& survey, bool missing_fails) {
  using enum report::TestCase::Result;
  std::map<std::string, std::vector<std::string>> findings;
  for (const report::NodeReading& reading : survey.readings) {
    if (!reading.is_outlier()) break;
    findings[reading.node].push_back(report::joined(
        {label_of(reading.finding), reading.gpu ? fmt::format("GPU {}", *reading.gpu) : "",
         reading.name, reading.phase, reading.ratio > 0 ? report::change_text(reading.ratio) : "",
         reading.evidence}));
  }
  std::vector<report::TestCase> tests;
  for (const report::SurveyedNode& node : survey.nodes) {
    report::TestCase& test = tests.emplace_back("nodes", node.name);
    test.message = report::joined(
        {label_of(node.standing), node.reason, report::joined(findings[node.name], ". ")}, ": ");
    if (node.standing != report::Standing::healthy) test.result = skipped;
    if (node.standing == report::Standing::outlier || (missing_fails && node.is_missing())) {
      test.result = failed;
    }
  }
  return tests;
}

int run_nodes(const Invocation& invocation) {
  const Arguments& arguments = invocation.arguments;
  const Results results = load_results({invocation.operands.begin(), invocation.operands.end()});
  std::optional<double> threshold;
  if (arguments.given("threshold")) threshold = arguments.real("threshold") / 100;
  const report::Survey survey = report::survey_nodes(invocation.registry, results, threshold);

  report::Document summary;
  summary.heading(1, "Pentathlon nodes");
  summary.add(report::Paragraph{verdict_on(survey)});
  std::string text;
  for (const report::Table& table : survey_tables(survey)) {
    text += to_plain_text(table) + '\n';
    summary.add(table);
  }
  if (arguments.given("json")) {
    print_json(survey_json(survey, results));
  } else {
    fmt::print("{}{}\n", text, verdict_on(survey));
  }
  print_warnings(results.warnings);

  const bool on_outlier = arguments.given("fail-on-outlier");
  const bool on_missing = arguments.given("fail-on-missing");
  const bool is_gate = on_outlier || on_missing;
  const bool judged_nothing =
      survey.count(report::Standing::outlier) + survey.count(report::Standing::healthy) == 0;
  std::vector<report::TestCase> tests = node_tests(survey, on_missing);
  if (is_gate && judged_nothing) {
    const std::string message =
        "no node was judged; that takes two complete nodes with the same hardware, or a limit in "
        "the plan";
    fmt::print(stderr, "penta: {}\n", message);
    tests.push_back({"results", "judged nodes", report::TestCase::Result::failed, message});
  }
  write_ci_files(arguments, "penta nodes", std::move(tests), std::move(summary), results.warnings,
                 results.damaged.size());
  const bool fails =
      (is_gate && (fails_for_damage(results.damaged.size()) || judged_nothing)) ||
      (on_outlier && survey.count(report::Standing::outlier) > 0) ||
      (on_missing && std::ranges::any_of(survey.nodes, &report::SurveyedNode::is_missing));
  return fails ? exit_failed_check : exit_success;
}

}  // namespace

Subcommand nodes_command() {
  std::vector<Option> options = {
      {.name = "threshold",
       .kind = OptionKind::real,
       .help = "The least slowdown that counts, in percent: 15, or 5 on a GPU",
       .positive = true},
      flag_option(
          "fail-on-outlier",
          "Exit with 3 if a node is slow, misses a limit, fails or has a damaged file, or if "
          "none could be judged"),
      flag_option("fail-on-missing",
                  "Exit with 3 if a node was down or lacks results, or if none could be judged"),
      json_option()};
  for (Option& option : ci_options()) options.push_back(std::move(option));
  return {.name = "nodes",
          .summary = "Name the nodes that are slower than the others with the same hardware",
          .operands = {{.name = "DIR",
                        .help = "The results of one plan on several nodes; several are merged",
                        .repeatable = true}},
          .options = std::move(options),
          .run = run_nodes};
}

}  // namespace penta::cli
