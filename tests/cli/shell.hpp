#pragma once

#include <string>
#include <utility>

#include "tests/support/command.hpp"

namespace penta::test {

/// Runs a line of shell in which `$PENTA` is the program under test.
inline Finished shell(const std::string& line, std::filesystem::path folder = {}) {
  return run_command({.arguments = {"sh", "-c", line},
                      .environment = {{"PENTA", penta_binary()}},
                      .folder = std::move(folder),
                      .timeout_seconds = 300});
}

inline Finished shell_penta(const std::string& arguments, std::filesystem::path folder = {}) {
  return shell("\"$PENTA\" " + arguments, std::move(folder));
}

}  // namespace penta::test
