#pragma once

#include <string>

namespace penta {

/// What this binary was made from. CMake generates the definition.
struct BuildFacts {
  std::string version;
  std::string commit;  ///< ends in "-dirty" with uncommitted changes; "unknown" outside git
  std::string compiler;
  std::string kokkos_version;
  std::string cuda_architecture;  ///< such as "90"; empty without CUDA
  std::string flags;              ///< the host compiler's, but for warnings
};

BuildFacts build_facts();

}  // namespace penta
