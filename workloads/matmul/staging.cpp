#include "workloads/matmul/staging.hpp"

#include <limits>
#include <memory>

#include "core/kokkos.hpp"
#include "core/memory.hpp"

namespace penta::matmul_workload {
namespace {

template <class Exec, class T>
Staged<T> stage_on(const Exec& exec, Backend backend, const Product<T>& host) {
  const HostSpan<const T*> host_a(host.a, host.rows * host.depth);
  const HostSpan<const T*> host_b(host.b, host.depth * host.cols);
  const HostSpan<T*> host_c(host.c, host.rows * host.cols);
  constexpr T unwritten = std::numeric_limits<T>::quiet_NaN();
  Kokkos::deep_copy(host_c, unwritten);
  if constexpr (is_host<Exec>) {
    return {host};
  } else {
    const auto a = allocate<T*, Exec>("penta::matmul::a", host_a.size());
    const auto b = allocate<T*, Exec>("penta::matmul::b", host_b.size());
    const auto c = allocate<T*, Exec>("penta::matmul::c", host_c.size());
    Kokkos::deep_copy(c, unwritten);
    const auto pin = [backend](const auto& span) {
      return std::make_shared<Pinned>(backend, span.data(), span.size() * sizeof(T));
    };
    return {.product = {host, a.data(), b.data(), c.data()},
            .upload =
                [=, pinned_a = pin(host_a), pinned_b = pin(host_b)] {
                  Kokkos::deep_copy(exec, a, host_a);
                  Kokkos::deep_copy(exec, b, host_b);
                },
            .download = [=, pinned_c = pin(host_c)] { Kokkos::deep_copy(exec, host_c, c); }};
  }
}

}  // namespace

template <class T>
Staged<T> stage(Backend backend, const Product<T>& host) {
  return with_backend(backend, [&](auto exec) { return stage_on(exec, backend, host); });
}

template Staged<float> stage(Backend, const Product<float>&);
template Staged<double> stage(Backend, const Product<double>&);

}  // namespace penta::matmul_workload
