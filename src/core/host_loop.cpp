#include "core/host_loop.hpp"

#include "core/kokkos.hpp"

namespace penta {

void for_each_on_host(const std::string& label, std::int64_t count,
                      const std::function<void(std::int64_t)>& body) {
  const Kokkos::DefaultHostExecutionSpace host;
  Kokkos::parallel_for(label, Range<Kokkos::DefaultHostExecutionSpace>(host, 0, count),
                       [&body](std::int64_t i) { body(i); });
  host.fence();
}

}  // namespace penta
