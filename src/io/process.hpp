#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace penta {

/// A program and its arguments. No shell is involved, so every argument stays text.
struct Command {
  std::vector<std::string> arguments;
  std::map<std::string, std::string> environment = {};  ///< on top of this process's own
  std::filesystem::path folder = {};                    ///< where it runs; empty for here
  std::string input = {};                               ///< its standard input
  std::optional<double> timeout_seconds = {};           ///< after which it is killed
};

struct Finished {
  int status = 0;  ///< the exit status, or 128 plus the signal that ended it
  std::string out;
  std::string err;
};

/// Runs a command to its end, on all of allowed_cpus(). Its three streams are files in memory, not
/// pipes. The child dies with this process. Throws ResourceError if it cannot be started.
Finished run_command(const Command& command);

bool is_installed(const std::string& program);

}  // namespace penta
