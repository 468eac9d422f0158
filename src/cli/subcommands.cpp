#include "cli/subcommand.hpp"

namespace penta::cli {

std::vector<Subcommand> subcommands(const Registry& registry) {
  std::vector<Subcommand> commands;
  commands.reserve(registry.entries.size());
  for (const Registration& entry : registry.entries) {
    commands.push_back(workload_command(*entry.workload));
  }
  commands.push_back(info_command());
  commands.push_back(list_command());
  commands.push_back(generate_command(registry));
  commands.push_back(sweep_command());
  commands.push_back(sweep_worker_command());
  commands.push_back(report_command());
  commands.push_back(compare_command());
  return commands;
}

}  // namespace penta::cli
