/// `penta verify`: one variant, tried on awkward inputs.

#include <fmt/format.h>

#include <algorithm>
#include <cstdio>
#include <map>
#include <nlohmann/json.hpp>

#include <penta/error.hpp>

#include "cli/output.hpp"
#include "cli/subcommand.hpp"
#include "core/backend.hpp"
#include "core/text.hpp"
#include "harness/verification.hpp"

namespace penta::cli {
namespace {

const std::map<Trial::Status, std::string> trial_status_names = {
    {Trial::Status::passed, "passed"},
    {Trial::Status::inconclusive, "inconclusive"},
    {Trial::Status::refused, "refused"},
    {Trial::Status::failed, "failed"}};

/// Such as "24 passed, 4 failed".
std::string count_by_status(const std::vector<Trial>& trials) {
  std::string text;
  for (const auto& [status, name] : trial_status_names) {
    const auto count = std::ranges::count(trials, status, &Trial::status);
    if (count > 0) text += fmt::format("{}{} {}", text.empty() ? "" : ", ", count, name);
  }
  return text;
}

/// An input's name is printed before it runs, so that a crash shows which one it was.
std::vector<Trial> run_trials(const Workload& workload, const OptionTexts& chosen, bool quiet) {
  const std::vector<std::string> inputs = awkward_inputs(workload);
  const std::size_t width = std::ranges::max(inputs, {}, &std::string::size).size();
  std::vector<Trial> all;
  for (const std::string& input : inputs) {
    if (!quiet) fmt::print("  {:{}}  ", input, width);
    std::fflush(stdout);
    std::vector<Trial> trials = plan_trials(workload, chosen, input);
    for (Trial& trial : trials) run_trial(workload, trial);
    if (!quiet) fmt::print("{}\n", count_by_status(trials));
    all.insert(all.end(), trials.begin(), trials.end());
  }
  return all;
}

void print_verdict(const Workload& workload, const std::vector<Trial>& trials) {
  fmt::print("\n{}\n", count_by_status(trials));
  for (const auto& [status, name] : trial_status_names) {
    const auto first = std::ranges::find(trials, status, &Trial::status);
    if (status == Trial::Status::passed || first == trials.end()) continue;
    fmt::print("\nfirst {}: {}\n  {}\n", name, command_of(workload, *first), first->message);
  }
}

Json json_of_trials(const Workload& workload, const std::vector<Trial>& trials) {
  Json list = Json::array();
  for (const Trial& trial : trials) {
    list.push_back({{"command", command_of(workload, trial)},
                    {"status", trial_status_names.at(trial.status)},
                    {"message", trial.message}});
  }
  return list;
}

int verify_variant(const Invocation& invocation) {
  const Workload& workload =
      *invocation.registry.find(lower_case(invocation.operands.front())).workload;
  const bool json = invocation.arguments.given("json");
  OptionTexts chosen = invocation.texts;
  chosen.erase("json");
  const Request request = parse_request(workload, chosen);

  const Runtime runtime(request.threads);
  if (!json) fmt::print("{}: {} against reference\n", workload.description().name, request.variant);
  const std::vector<Trial> trials = run_trials(workload, chosen, json);
  const auto count = [&](Trial::Status status) {
    return std::ranges::count(trials, status, &Trial::status);
  };
  if (count(Trial::Status::refused) == std::ssize(trials)) throw InputError(trials.front().message);

  const bool passed = count(Trial::Status::failed) == 0;
  if (json) {
    print_json({{"workload", workload.description().name},
                {"variant", request.variant},
                {"passed", passed},
                {"trials", json_of_trials(workload, trials)}});
  } else {
    print_verdict(workload, trials);
  }
  return passed ? exit_success : exit_failed_check;
}

}  // namespace

Subcommand verify_command() {
  return {
      .name = "verify",
      .summary = "Try a variant on awkward sizes and blocks, in both precisions",
      .operands = {{.name = "WORKLOAD", .help = "As penta list shows them"}},
      .options = {{.name = "variant", .help = "The one to try; by default tuned"},
                  {.name = "backend", .help = "Only this back end; by default all that it runs on"},
                  {.name = "precision", .help = "Only f32, or only f64"},
                  {.name = "block", .help = "Only this block"},
                  {.name = "threads", .help = "OpenMP threads"},
                  json_option()},
      .run = verify_variant};
}

}  // namespace penta::cli
