#pragma once

/// A command is data and one function, so that only command_line.cpp compiles CLI11.
/// To add one, write its file, declare it here, and list it in subcommands.cpp.

#include <functional>
#include <string>
#include <vector>

#include "harness/options.hpp"
#include "harness/registry.hpp"

namespace penta::cli {

inline constexpr int exit_success = 0;
inline constexpr int exit_resource = 1;  ///< also what a ResourceError becomes
inline constexpr int exit_usage = 2;     ///< also what an InputError becomes
inline constexpr int exit_failed_check = 3;

/// A required argument that is known by its place, such as PLAN.
struct Operand {
  std::string name;
  std::string help;
  bool repeatable = false;  ///< the last one only
};

/// What the user typed after the command's name.
struct Invocation {
  const Registry& registry;
  std::vector<std::string> operands;
  OptionTexts texts;
  Arguments arguments;  ///< `texts`, checked against the command's options
};

struct Subcommand {
  std::string name;
  std::string summary;
  std::vector<Operand> operands = {};
  std::vector<Option> options = {};
  std::function<int(const Invocation&)>
      run;                         ///< returns the exit status; starts no Runtime unasked
  std::string group = "Commands";  ///< its heading in the help; empty hides it
};

/// The words of an option that is repeated, or lists them with commas.
std::vector<std::string> listed_words(const Arguments& arguments, const std::string& name);

/// Every command, in the order of the help.
std::vector<Subcommand> subcommands(const Registry& registry);

Subcommand workload_command(const Workload& workload);
Subcommand info_command();
Subcommand list_command();
Subcommand generate_command(const Registry& registry);
Subcommand verify_command();
Subcommand sweep_command();
Subcommand sweep_worker_command();
Subcommand report_command();
Subcommand exercise_command();
Subcommand compare_command();
Subcommand nodes_command();

}  // namespace penta::cli
