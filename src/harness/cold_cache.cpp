#include "harness/cold_cache.hpp"

#include <cstddef>
#include <cstdint>
#include <memory>

#include "core/host_array.hpp"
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
  const auto count = static_cast<std::size_t>(bytes / sizeof(double));
  // A View has small pages, and on a host with a large cache it takes most of a second to fill.
  const auto pages = std::make_shared<HostArray<double>>(is_host<Exec> ? count : 0);
  const auto buffer = is_host<Exec> ? Array<double*, Exec>(pages->data(), count)
                                    : allocate<double*, Exec>("penta::timing::filler", count);
  Kokkos::deep_copy(exec, buffer, 1.0);  // pages that were never written all share one of zeros
  return [exec, pages, buffer] { read_every_line(exec, buffer); };
}

std::function<void()> make_cache_evictor(Backend backend, double bytes) {
  return with_backend(backend, [&](auto exec) { return make_evictor_on(exec, bytes); });
}

}  // namespace penta
