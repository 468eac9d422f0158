/// `penta list`: the workloads, their variants, and the built-in plans.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>
#include <map>
#include <nlohmann/json.hpp>
#include <set>
#include <sstream>

#include "bench/plans/plan_file.hpp"
#include "cli/output.hpp"
#include "cli/subcommand.hpp"
#include "core/text.hpp"
#include "harness/summary_text.hpp"
#include "report/report.hpp"

namespace penta::cli {
namespace {

constexpr std::size_t description_width = 62;

/// The tags of each built-in plan.
std::map<std::string, std::set<std::string>> built_in_plans(const Registry& registry) {
  std::map<std::string, std::set<std::string>> plans;
  for (const Registration& entry : registry.entries) {
    for (const auto& [name, text] : entry.plans) {
      std::set<std::string>& tags = plans[name];
      for (const PlanEntry& part : parse_plan(text)) {
        for (const PlanValue& tag : part.tags) tags.insert(tag.text);
      }
    }
  }
  return plans;
}

void print_plans(const Registry& registry) {
  std::vector<TextRow> plans;
  for (const auto& [name, tags] : built_in_plans(registry))
    plans.push_back({name, fmt::format("{}", fmt::join(tags, " "))});
  fmt::print("plans for `penta sweep`, and their tags:\n{}", columns_text(plans, 2));
  std::vector<TextRow> exercises;
  for (const report::WorkloadExercise& each : report::exercises_of(registry))
    exercises.push_back({each.exercise.plan, each.exercise.title});
  fmt::print("\nof those, for `penta exercise`:\n{}", columns_text(exercises, 2));
}

std::vector<std::string> wrapped_description(const Variant& variant) {
  std::istringstream words(variant.description + (variant.missing.empty() ? "" : " To build it, ") +
                           variant.missing);
  std::vector<std::string> lines(1);
  for (std::string word; words >> word;) {
    if (lines.back().size() + word.size() >= description_width) lines.emplace_back();
    lines.back() += (lines.back().empty() ? "" : " ") + word;
  }
  return lines;
}

void print_catalogue(const Registry& registry) {
  for (const Registration& entry : registry.entries) {
    const Description& description = entry.workload->description();
    fmt::print("{}: {}\n", description.name, description.title);
    std::vector<TextRow> rows;
    for (const Variant& variant : entry.workload->variants()) {
      const std::vector<std::string> backends = names_of(usable_backends(variant));
      TextRow row = {variant.name + (variant.role == Role::peer ? " (peer)" : ""),
                     backends.empty() ? "not built" : fmt::format("{}", fmt::join(backends, " "))};
      for (const std::string& line : wrapped_description(variant)) {
        row.push_back(line);
        rows.push_back(row);
        row = {"", ""};
      }
    }
    fmt::print("{}\n", columns_text(rows, 3));
  }
  print_plans(registry);
}

Json catalogue_json(const Registry& registry) {
  constexpr std::array roles{"reference", "rung", "peer"};
  Json workloads = Json::array();
  for (const Registration& entry : registry.entries) {
    Json variants = Json::array();
    for (const Variant& variant : entry.workload->variants()) {
      variants.push_back({{"name", variant.name},
                          {"role", roles.at(static_cast<std::size_t>(variant.role))},
                          {"backends", names_of(usable_backends(variant))},
                          {"account", variant.description}});
    }
    const Description& description = entry.workload->description();
    workloads.push_back(
        {{"name", description.name}, {"title", description.title}, {"variants", variants}});
  }
  Json json{{"workloads", workloads},
            {"plans", Json::array()},
            {"tags", Json::object()},
            {"exercises", Json::array()}};
  for (const auto& [name, tags] : built_in_plans(registry)) {
    json["plans"].push_back(name);
    json["tags"][name] = tags;
  }
  for (const report::WorkloadExercise& each : report::exercises_of(registry))
    json["exercises"].push_back(each.exercise.plan);
  return json;
}

int run_list(const Invocation& invocation) {
  if (invocation.arguments.given("json")) {
    print_json(catalogue_json(invocation.registry));
  } else {
    print_catalogue(invocation.registry);
  }
  return exit_success;
}

}  // namespace

Subcommand list_command() {
  return {.name = "list",
          .summary = "List the workloads, their variants, the built-in plans and the exercises",
          .options = {json_option()},
          .run = run_list};
}

}  // namespace penta::cli
