/// `penta compare`: which cases got faster or slower between two sweeps.

#include "report/compare.hpp"

#include <fmt/format.h>

#include <cmath>

#include "cli/subcommand.hpp"
#include "document/table_text.hpp"

namespace penta::cli {
namespace {

void print_comparison(const report::Comparison& comparison) {
  using report::Format;
  report::Table table{.columns = {{"Verdict"},
                                  {"Old", Format::seconds},
                                  {"New", Format::seconds},
                                  {"Change", Format::share},
                                  {"Noise", Format::share},
                                  {"Phase"},
                                  {"Case"}}};
  std::map<report::Verdict, int> counts;
  for (const report::ComparedCase& each : comparison.cases) {
    const report::Change& change = each.change;
    table.rows.push_back(
        {std::string(label_of(change.verdict)), each.before, each.after,
         std::isnan(change.ratio) ? "–" : fmt::format("{:+.1f}%", 100 * (change.ratio - 1)),
         change.noise, each.phase, each.name});
    ++counts[change.verdict];
  }
  std::vector<std::string> totals;
  totals.reserve(counts.size());
  for (const auto& [verdict, count] : counts)
    totals.push_back(fmt::format("{} {}", count, label_of(verdict)));
  fmt::print("{}\n{}\n", to_plain_text(table), report::joined(totals));
}

int run_compare(const Invocation& invocation) {
  const Arguments& arguments = invocation.arguments;
  const Results before = load_results({invocation.operands[0]});
  const Results after = load_results({invocation.operands[1]});
  const report::Comparison comparison = report::compare(
      invocation.registry, before, after, arguments.given("phase") ? arguments.text("phase") : "",
      arguments.real("threshold") / 100);
  print_comparison(comparison);
  std::fflush(stdout);
  for (const std::string& warning : comparison.warnings)
    fmt::print(stderr, "penta: warning: {}\n", warning);
  return arguments.given("fail-on-regression") && comparison.has_regression() ? exit_failed_check
                                                                              : exit_success;
}

}  // namespace

Subcommand compare_command() {
  return {.name = "compare",
          .summary = "Say which cases got faster, slower, or stayed within noise",
          .operands = {{.name = "OLD", .help = "The earlier sweep's folder"},
                       {.name = "NEW", .help = "The later sweep's folder"}},
          .options = {{.name = "threshold",
                       .kind = OptionKind::real,
                       .help = "The least change of time that counts, in percent",
                       .default_value = "5",
                       .positive = true},
                      {.name = "phase",
                       .help = "The phase to compare, in place of each workload's main one"},
                      {.name = "fail-on-regression",
                       .kind = OptionKind::flag,
                       .help = "Exit with 3 if a case got slower, or passed and now fails"}},
          .run = run_compare};
}

}  // namespace penta::cli
