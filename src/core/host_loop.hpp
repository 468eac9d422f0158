#pragma once

#include <cstdint>
#include <functional>
#include <string>

namespace penta {

/// Calls `body` for 0 to count - 1 on the Runtime's host threads, and waits. It lets a file without
/// Kokkos headers work in parallel. Give each call a row or a chunk to do; `body` must not throw.
void for_each_on_host(const std::string& label, std::int64_t count,
                      const std::function<void(std::int64_t)>& body);

}  // namespace penta
