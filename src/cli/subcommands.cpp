#include <fmt/format.h>

#include <algorithm>
#include <sstream>

#include "cli/subcommand.hpp"
#include "core/text.hpp"

namespace penta::cli {

std::vector<std::string> listed_words(const Arguments& arguments, const std::string& name) {
  std::vector<std::string> words;
  if (!arguments.given(name)) return words;
  for (std::string text : arguments.texts(name)) {
    std::ranges::replace(text, ',', ' ');
    std::istringstream stream(name == "tag" ? text : lower_case(text));
    for (std::string word; stream >> word;) words.push_back(word);
  }
  if (words.empty()) throw InputError(fmt::format("--{} names nothing", name));
  return words;
}

std::vector<Subcommand> subcommands(const Registry& registry) {
  std::vector<Subcommand> commands;
  commands.reserve(registry.entries.size());
  for (const Registration& entry : registry.entries) {
    commands.push_back(workload_command(*entry.workload));
  }
  commands.insert(commands.end(),
                  {info_command(), list_command(), generate_command(registry), verify_command(),
                   sweep_command(), sweep_worker_command(), report_command(), exercise_command(),
                   compare_command(), nodes_command()});
  return commands;
}

}  // namespace penta::cli
