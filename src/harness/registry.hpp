#pragma once

#include <map>
#include <string>
#include <vector>

#include <penta/error.hpp>

#include "harness/workload.hpp"

namespace penta {

class Section;

/// What a workload's folder brings.
struct Registration {
  const Workload* workload = nullptr;
  void (*write_section)(Section& section) = nullptr;  ///< its own part of a report, if it has one
  std::map<std::string, std::string> plans;  ///< its entries in each built-in plan, as TOML
};

struct Registry {
  std::vector<Registration> entries;

  /// Throws InputError, listing the workloads, for an unknown name.
  [[nodiscard]] const Registration& find(const std::string& name) const;
};

/// Every workload, with its baselines. CMake generates it from workloads/CMakeLists.txt; only the
/// command and the tests call it, and pass it down.
const Registry& catalogue();

}  // namespace penta
