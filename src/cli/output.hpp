#pragma once

/// How the commands print.

#include <string>
#include <vector>

#include "harness/options.hpp"
#include "harness/workload.hpp"

namespace penta::cli {

/// The flag `--json`.
Option json_option();

void print_json(const Json& json);

/// On standard error, after all that has been printed so far.
void print_warnings(const std::vector<std::string>& warnings);

}  // namespace penta::cli
