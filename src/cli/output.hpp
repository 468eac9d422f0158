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

using TextRow = std::vector<std::string>;

/// Prints indented rows in columns. The first `left` columns align left, the others right.
void print_columns(const std::vector<TextRow>& rows, std::size_t left);

/// Three or more digits, and no exponent in the usual range: "0.0123", "45.6", "60612".
std::string format_rate(double rate);

}  // namespace penta::cli
