/// `penta list`: the workloads, their variants, and the built-in plans.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>
#include <nlohmann/json.hpp>
#include <set>
#include <sstream>

#include "cli/output.hpp"
#include "cli/subcommand.hpp"
#include "core/text.hpp"

namespace penta::cli {
namespace {

constexpr std::size_t description_width = 62;

std::set<std::string> built_in_plan_names(const Registry& registry) {
  std::set<std::string> names;
  for (const Registration& entry : registry.entries) {
    for (const auto& [name, text] : entry.plans) names.insert(name);
  }
  return names;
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
    print_columns(rows, 3);
    fmt::print("\n");
  }
  fmt::print("plans for `penta sweep`: {}\n", fmt::join(built_in_plan_names(registry), " "));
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
  return {{"workloads", workloads}, {"plans", built_in_plan_names(registry)}};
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
          .summary = "List the workloads, their variants and the built-in plans",
          .options = {json_option()},
          .run = run_list};
}

}  // namespace penta::cli
