#pragma once

#include <cstdint>
#include <functional>

namespace penta::quadreg {

/// Calls `body` for 0 to count - 1 on the host's threads, for code that does not include Kokkos.
void on_host_threads(const char* label, std::int64_t count,
                     const std::function<void(std::int64_t)>& body);

}  // namespace penta::quadreg
