#pragma once

#include <filesystem>

#include "bench/plans/plan_file.hpp"
#include "harness/registry.hpp"

namespace penta {

/// Runs a check, and puts its complaint on a line of the plan.
template <class Function>
void at_line(int line, const Function& check) {
  try {
    check();
  } catch (const InputError& error) {
    throw PlanError(line, error.what());
  }
}

/// Checks each value of an entry against its workload, and returns the entry with its defaults
/// filled in and its input files found from `folder`. Throws PlanError.
PlanEntry check_entry(const Registry& registry, PlanEntry entry,
                      const std::filesystem::path& folder);

struct ThreadCount {
  int count = 0;          ///< 0 for all
  bool optional = false;  ///< see Task::optional
};

/// Reads a count, "all", or "doubling" (1, 2, 4, ..., all). Throws InputError for anything else.
std::vector<ThreadCount> thread_counts(const std::string& word);

/// Throws InputError for an unknown name. The back end need not be built.
Backend backend_named(const std::string& name);

bool runs_on(const Variant& variant, Backend backend);

}  // namespace penta
