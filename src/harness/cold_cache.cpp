#include "harness/cold_cache.hpp"

#include <cstdint>

#include "core/kokkos.hpp"

namespace penta {

template <class Exec>
void read_every_line(const Exec& exec, const Array<double*, Exec>& buffer) {
  constexpr std::int64_t stride = is_host<Exec> ? 8 : 4;  // a CPU's cache line, a GPU's sector
  double sum = 0;
  Kokkos::parallel_reduce(
      "penta::timing::evict", Range<Exec>(exec, 0, buffer.size() / stride),
      KOKKOS_LAMBDA(std::int64_t line, double& part) { part += buffer(line * stride); }, sum);
  [[maybe_unused]] const volatile double kept = sum;
}

template <class Exec>
std::function<void()> make_evictor_on(const Exec& exec, double bytes) {
  const auto buffer = allocate<double*, Exec>("penta::timing::filler", bytes / sizeof(double));
  Kokkos::deep_copy(exec, buffer, 1.0);  // pages that were never written all share one of zeros
  return [exec, buffer] { read_every_line(exec, buffer); };
}

std::function<void()> make_cache_evictor(Backend backend, double bytes) {
  return with_backend(backend, [&](auto exec) { return make_evictor_on(exec, bytes); });
}

}  // namespace penta
