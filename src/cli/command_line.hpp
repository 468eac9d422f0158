#pragma once

#include "harness/registry.hpp"

namespace penta::cli {

/// Runs the command that the arguments name, and returns the exit status. Errors are thrown.
int run_command_line(const Registry& registry, int argc, const char* const* argv);

}  // namespace penta::cli
