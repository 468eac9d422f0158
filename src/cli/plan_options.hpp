#pragma once

/// What the commands that run a plan share: `sweep`, and `compare --plan`.

#include <filesystem>
#include <string>
#include <vector>

#include "bench/plans/plan.hpp"
#include "harness/options.hpp"

namespace penta::cli {

inline constexpr const char* worker_name = "sweep-worker";
inline constexpr int exit_signal_base = 128;

/// The options that cut a plan down, or change how it is timed.
std::vector<Option> plan_options(const std::string& rounds_help);
Selection selection_of(const Arguments& arguments);

/// Throws InputError for a plan that could measure nothing at all, most often in the wrong binary.
void require_a_runnable_case(const Plan& plan);

/// Throws InputError if `--out` names a file.
void require_a_folder(const std::filesystem::path& out);

/// 0 if the descriptor is not a terminal.
int terminal_columns(int descriptor);

}  // namespace penta::cli
