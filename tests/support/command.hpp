#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "io/process.hpp"

namespace penta::test {

/// The `penta` of this build, or the one that the environment names in PENTA_BINARY.
std::filesystem::path penta_binary();

/// Runs it with these arguments. `settings` gives environment, folder, input and time limit.
Finished run_penta(const std::vector<std::string>& arguments, Command settings = {});

}  // namespace penta::test
