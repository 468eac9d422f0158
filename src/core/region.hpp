#pragma once

#include <string>

namespace penta {

/// A Kokkos Tools region while it lives, for files without Kokkos headers. Profilers nest the
/// kernels under its name. It costs nothing unless a tool is loaded.
class Region {
 public:
  explicit Region(const std::string& name);
  ~Region();
  Region(const Region&) = delete;
  Region& operator=(const Region&) = delete;
};

}  // namespace penta
