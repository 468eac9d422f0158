/// `penta WORKLOAD`: one request, run, checked and summarised.

#include <fmt/format.h>

#include <algorithm>
#include <cstdio>
#include <functional>

#include "cli/output.hpp"
#include "cli/subcommand.hpp"
#include "core/gpu.hpp"
#include "core/text.hpp"
#include "harness/duration.hpp"
#include "harness/outcome.hpp"

namespace penta::cli {
namespace {

std::string hardware_of(const Outcome& outcome) {
  if (outcome.backend == Backend::cuda) return find_gpus().at(0).name;
  return fmt::format("{} thread{}", outcome.threads, outcome.threads == 1 ? "" : "s");
}

std::string launch_text(const Launch& launch, bool two_dimensional) {
  const std::string grid = two_dimensional
                               ? fmt::format("{}x{}", launch.grid_rows, launch.grid_cols)
                               : std::to_string(launch.grid_rows * launch.grid_cols);
  return fmt::format("block {}, grid {}{}{}", name_of(launch.block, two_dimensional), grid,
                     launch.kernel.empty() ? "" : ", ", launch.kernel);
}

/// A column for each phase; a row for each run, statistic and rate.
std::vector<TextRow> timing_rows(const Description& description, const Outcome& outcome) {
  std::vector<std::string> phases = description.phases;
  phases.emplace_back("total");
  std::vector<TextRow> rows;
  const auto add_row = [&](const std::string& label,
                           const std::function<std::string(const std::string&)>& cell) {
    TextRow& row = rows.emplace_back(TextRow{label});
    for (const std::string& phase : phases) row.push_back(cell(phase));
  };
  const auto add_times = [&](const std::string& label, const PhaseSeconds& seconds) {
    add_row(label, [&](const std::string& phase) {
      return seconds.at(phase) > 0 ? format_seconds(seconds.at(phase)) : "-";
    });
  };
  const auto add_rates = [&](const Description& kind) {
    add_row(rate_unit(kind), [&](const std::string& phase) {
      const Work work = outcome.work.contains(phase) ? outcome.work.at(phase) : Work{};
      const auto rate = rate_of(kind, work, outcome.seconds.at(phase));
      return rate ? format_rate(*rate) : "-";
    });
    if (std::ranges::count(rows.back(), "-") == std::ssize(phases)) rows.pop_back();
  };

  add_row("", [](const std::string& phase) { return phase; });
  const std::size_t count = outcome.runs.size();
  PhaseSeconds mean;
  for (std::size_t i = 0; i < count; ++i) {
    add_times(count == 1 ? "time" : fmt::format("run {}", i + 1), outcome.runs[i]);
    for (const auto& [phase, seconds] : outcome.runs[i]) mean[phase] += seconds / count;
  }
  if (count > 1) {
    add_times("median", outcome.seconds);
    add_times("mean", mean);
  }
  add_rates(description);
  if (description.rate != RateKind::bytes) add_rates({.rate = RateKind::bytes});
  return rows;
}

void print_summary(const Description& description, const Outcome& outcome) {
  fmt::print("{}: {} on {} ({}), {}\n", outcome.workload, outcome.variant, name_of(outcome.backend),
             hardware_of(outcome),
             outcome.params.value("element", std::string(name_of(outcome.precision))));
  std::vector<TextRow> facts;
  facts.reserve(outcome.remarks.lines.size());
  for (const auto& [label, text] : outcome.remarks.lines) facts.push_back({label, text});
  if (outcome.launch) {
    facts.push_back({"launch", launch_text(*outcome.launch, description.two_dimensional_blocks)});
  }
  const Check& check = outcome.check;
  facts.push_back(
      {"check", fmt::format("{}: {}", check.passed() ? check.status() : "FAILED", check.text())});
  print_columns(facts, 2);
  fmt::print("\n");
  print_columns(timing_rows(description, outcome), 1);
}

int run_workload(const Workload& workload, const Invocation& invocation) {
  OptionTexts texts = invocation.texts;
  texts.erase("json");
  const Request request = parse_request(workload, texts);
  static_cast<void>(workload.estimate(request));  // bad usage comes before a missing GPU

  const Runtime runtime(request.threads);
  const Outcome outcome = run_request(workload, request, [](double seconds) {
    fmt::print(stderr, "penta: this will take about {}\n", format_duration(seconds));
  });
  if (invocation.arguments.given("json")) {
    print_json(to_json(workload.description(), outcome));
  } else {
    print_summary(workload.description(), outcome);
  }
  std::fflush(stdout);
  for (const std::string& warning : outcome.remarks.warnings) {
    fmt::print(stderr, "penta: warning: {}\n", warning);
  }
  if (outcome.check.passed()) return exit_success;
  fmt::print(stderr, "penta: the check failed ({}), so do not use this result{}\n",
             outcome.check.text(), request.arguments.given("out") ? "; no file was written" : "");
  return exit_failed_check;
}

}  // namespace

Subcommand workload_command(const Workload& workload) {
  std::vector<Option> options = all_options(workload);
  options.push_back(json_option());
  return {.name = workload.description().name,
          .summary = workload.description().title,
          .options = options,
          .run = [&workload](const Invocation& typed) { return run_workload(workload, typed); },
          .group = "Workloads"};
}

}  // namespace penta::cli
