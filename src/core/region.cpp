#include "core/region.hpp"

#include "core/kokkos.hpp"

namespace penta {

Region::Region(const std::string& name) { Kokkos::Profiling::pushRegion(name); }

Region::~Region() { Kokkos::Profiling::popRegion(); }

}  // namespace penta
