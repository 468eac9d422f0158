/// `penta WORKLOAD`: one request, run, checked and summarised.

#include <fmt/format.h>

#include <cstdio>

#include "cli/output.hpp"
#include "cli/subcommand.hpp"
#include "core/text.hpp"
#include "harness/duration.hpp"
#include "harness/outcome.hpp"
#include "harness/summary_text.hpp"

namespace penta::cli {
namespace {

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
    fmt::print("{}", summary_text(workload.description(), outcome));
  }
  print_warnings(outcome.remarks.warnings);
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
