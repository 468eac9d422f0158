/// `penta compare`: which cases got faster or slower between two sweeps, or two binaries.

#include "report/compare.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <iostream>
#include <map>
#include <nlohmann/json.hpp>
#include <utility>

#include "bench/running/alternation.hpp"
#include "bench/running/stop_signal.hpp"
#include "cli/ci_files.hpp"
#include "cli/output.hpp"
#include "cli/plan_options.hpp"
#include "cli/subcommand.hpp"
#include "document/table_text.hpp"
#include "io/files.hpp"
#include "io/wording.hpp"

namespace penta::cli {
namespace {

using report::change_text;
using report::Verdict;

constexpr int usual_most_rounds = 40;

/// "2 slower, 3 within noise, 38 not compared (38 only in OLD)".
std::string counts_text(const report::Comparison& comparison) {
  std::map<Verdict, int> verdicts;
  std::map<std::string, int> causes;
  for (const report::ComparedCase& each : comparison.cases) {
    ++verdicts[each.change.verdict];
    if (each.change.verdict == Verdict::not_compared) ++causes[each.note];
  }
  std::string text;
  for (const auto& [verdict, count] : verdicts) {
    text += fmt::format("{}{} {}", text.empty() ? "" : ", ", count, label_of(verdict));
  }
  std::string why;
  for (const auto& [cause, count] : causes) {
    why += fmt::format("{}{} {}", why.empty() ? "" : ", ", count, cause);
  }
  return why.empty() ? text : fmt::format("{} ({})", text, why);
}

report::Table comparison_table(const report::Comparison& comparison) {
  using report::Format;
  report::Table table;
  table.caption = "The compared cases, regressions first.";
  table.columns = {{"Verdict"},
                   {"Old", Format::seconds},
                   {"New", Format::seconds},
                   {"Change", Format::share},
                   {"Noise", Format::share},
                   {"Phase"},
                   {"Case"}};
  for (const report::ComparedCase& each : comparison.cases) {
    const report::Change& change = each.change;
    if (change.verdict == Verdict::not_compared) continue;
    table.rows.push_back({std::string(label_of(change.verdict)), each.before, each.after,
                          change_text(change.ratio), change.noise, each.phase,
                          each.note.empty() ? each.name : each.name + " (" + each.note + ")"});
  }
  return table;
}

std::string mean_text(const report::Comparison& comparison) {
  return "Geometric mean of the changes: " + change_text(comparison.geometric_mean());
}

void write_comparison_for_ci(const Arguments& arguments, const report::Comparison& comparison) {
  using enum report::TestCase::Result;
  std::vector<report::TestCase> tests;
  for (const report::ComparedCase& each : comparison.cases) {
    const Verdict verdict = each.change.verdict;
    report::TestCase& test = tests.emplace_back(each.planned.workload, each.name);
    test.seconds = each.after;
    test.message =
        report::joined({std::string(label_of(verdict)),
                        each.change.ratio > 0 ? change_text(each.change.ratio) : "", each.note});
    if (verdict == Verdict::too_noisy || verdict == Verdict::not_compared) test.result = skipped;
    if (verdict == Verdict::slower || verdict == Verdict::now_failing ||
        (verdict == Verdict::too_noisy && arguments.given("fail-on-noise"))) {
      test.result = failed;
    }
  }
  if (comparison.missing > 0 && arguments.given("fail-on-missing")) {
    tests.push_back({"results", "complete", failed,
                     "the results lack " + io::counted(comparison.missing, "case")});
  }
  report::Document summary;
  summary.heading(
      1, comparison.has_regression() ? "Pentathlon: a regression" : "Pentathlon: no regression");
  summary.add(
      report::Paragraph{fmt::format("{}. {}.", counts_text(comparison), mean_text(comparison))});
  summary.add(comparison_table(comparison));
  write_ci_files(arguments, "penta compare", std::move(tests), std::move(summary),
                 comparison.warnings, comparison.damaged);
}

/// JSON writes null for a figure that is not known.
Json comparison_json(const report::Comparison& comparison) {
  Json cases = Json::array();
  Json counts = Json::object();
  for (int index = 0; index <= static_cast<int>(Verdict::not_compared); ++index) {
    const auto verdict = static_cast<Verdict>(index);
    counts[std::string(label_of(verdict))] = comparison.count(verdict);
  }
  for (const report::ComparedCase& each : comparison.cases) {
    cases.push_back({{"id", each.planned.id},
                     {"name", each.name},
                     {"node", each.node},
                     {"command", each.planned.command()},
                     {"phase", each.phase},
                     {"verdict", label_of(each.change.verdict)},
                     {"old_seconds", each.before},
                     {"new_seconds", each.after},
                     {"ratio", each.change.ratio},
                     {"noise", each.change.noise},
                     {"note", each.note}});
  }
  return {{"cases", cases},
          {"counts", counts},
          {"missing", comparison.missing},
          {"damaged", comparison.damaged},
          {"geometric_mean", comparison.geometric_mean()},
          {"warnings", comparison.warnings}};
}

report::Comparison compare_folders(const Registry& registry, const std::filesystem::path& before,
                                   const std::filesystem::path& after,
                                   const report::CompareSettings& settings) {
  const Results old_results = load_results({before});
  return report::compare(registry, old_results, load_results({after}), settings);
}

Contender contender_for(const std::string& name, const std::filesystem::path& folder) {
  if (exists(folder)) {
    throw InputError(
        fmt::format("{} exists; an alternating run needs a new --out, as its rounds "
                    "must be pairs",
                    folder.string()));
  }
  const std::filesystem::path binary = std::filesystem::absolute(name);
  Contender contender;
  contender.machine = machine_of_binary(binary);
  contender.worker = {binary, worker_name};
  contender.folder = folder;
  return contender;
}

report::Comparison compare_binaries(const Invocation& invocation,
                                    report::CompareSettings settings) {
  const Arguments& arguments = invocation.arguments;
  const Plan plan = load_plan(invocation.registry, arguments.text("plan"), selection_of(arguments));
  require_a_runnable_case(plan);
  settings.paired_cases = std::ranges::count_if(plan.tasks, &std::string::empty, &Task::obstacle);

  const TemporaryFolder scratch;
  const std::filesystem::path out =
      arguments.given("out") ? std::filesystem::path(arguments.text("out")) : scratch.path();
  require_a_folder(out);
  AlternationSettings alternation;
  alternation.contenders[0] = contender_for(invocation.operands[0], out / "old");
  alternation.contenders[1] = contender_for(invocation.operands[1], out / "new");
  alternation.most_rounds =
      arguments.given("rounds") ? static_cast<int>(arguments.integer("rounds")) : usual_most_rounds;
  alternation.is_decided = [&](const StoredCase& before, const StoredCase& after) {
    return report::judge_paired_case(invocation.registry, before, after, settings).verdict !=
           Verdict::too_noisy;
  };
  alternation.columns = terminal_columns(STDERR_FILENO);

  const StopSignalCatcher catcher;
  run_alternation(invocation.registry, plan, alternation, std::cerr);
  return compare_folders(invocation.registry, out / "old", out / "new", settings);
}

/// Says why, for the reasons that the table does not show at a glance.
bool fails_the_gate(const Arguments& arguments, const report::Comparison& comparison) {
  bool fails = arguments.given("fail-on-regression") && comparison.has_regression();
  if (arguments.given("fail-on-regression") || arguments.given("fail-on-missing")) {
    fails = fails_for_damage(comparison.damaged) || fails;
  }
  if (comparison.missing > 0) {
    const bool counts = arguments.given("fail-on-missing");
    fmt::print(stderr, "penta: {}the results lack {}\n",
               counts ? "" : "warning: ", io::counted(comparison.missing, "case"));
    fails = fails || counts;
  }
  if (const std::size_t noisy = comparison.count(Verdict::too_noisy); noisy > 0) {
    const bool counts = arguments.given("fail-on-noise");
    fmt::print(stderr, "penta: {}noise could hide a regression in {}; {}\n",
               counts ? "" : "warning: ", io::counted(noisy, "case"),
               arguments.given("plan") ? "allow more --rounds"
                                       : "to be sure, alternate the two binaries with --plan");
    fails = fails || counts;
  }
  return fails;
}

int run_compare(const Invocation& invocation) {
  const Arguments& arguments = invocation.arguments;
  report::CompareSettings settings;
  if (arguments.given("phase")) settings.phase = arguments.text("phase");
  if (arguments.given("threshold")) settings.threshold = arguments.real("threshold") / 100;

  report::Comparison comparison;
  try {
    comparison = arguments.given("plan")
                     ? compare_binaries(invocation, settings)
                     : compare_folders(invocation.registry, invocation.operands[0],
                                       invocation.operands[1], settings);
  } catch (const Stopped& stopped) {
    return exit_signal_base + stopped.signal;
  }
  if (arguments.given("json")) {
    print_json(comparison_json(comparison));
  } else {
    fmt::print("{}\n{}\n{}\n", to_plain_text(comparison_table(comparison)), counts_text(comparison),
               mean_text(comparison));
  }
  print_warnings(comparison.warnings);
  write_comparison_for_ci(arguments, comparison);
  return fails_the_gate(arguments, comparison) ? exit_failed_check : exit_success;
}

std::vector<Option> compare_options() {
  std::vector<Option> options = {
      {.name = "threshold",
       .kind = OptionKind::real,
       .help = "The least change that counts, in percent: 5, or with --plan 2 on a GPU",
       .positive = true},
      {.name = "phase", .help = "The phase to compare, in place of each workload's main one"},
      flag_option("fail-on-regression",
                  "Exit with 3 if a case got slower, no longer passes, or has a damaged file"),
      flag_option("fail-on-missing",
                  "Exit with 3 if NEW lacks a case of OLD, or a folder one of its own plan"),
      flag_option("fail-on-noise", "Exit with 3 if a case is too noisy to judge"),
      json_option(),
      {.name = "plan", .help = "OLD and NEW are binaries: run this plan with both, in alternation"},
      {.name = "out", .help = "Keep those results in DIR/old and DIR/new", .needs = {"plan"}}};
  for (const Option& option : ci_options()) options.push_back(option);
  for (Option& option : plan_options("The most rounds for a case that stays undecided (40)")) {
    option.needs = {"plan"};
    options.push_back(option);
  }
  return options;
}

}  // namespace

Subcommand compare_command() {
  return {
      .name = "compare",
      .summary = "Say which cases got faster, slower, or stayed within noise",
      .operands = {{.name = "OLD", .help = "The earlier sweep's folder, or with --plan a binary"},
                   {.name = "NEW", .help = "The later one"}},
      .options = compare_options(),
      .run = run_compare};
}

}  // namespace penta::cli
