#include "workloads/quadreg/host_threads.hpp"

#include "core/kokkos.hpp"

namespace penta::quadreg {

void on_host_threads(const char* label, std::int64_t count,
                     const std::function<void(std::int64_t)>& body) {
  const Kokkos::DefaultHostExecutionSpace host;
  Kokkos::parallel_for(label, Range<Kokkos::DefaultHostExecutionSpace>(host, 0, count),
                       [&](std::int64_t index) { body(index); });
  host.fence();
}

}  // namespace penta::quadreg
