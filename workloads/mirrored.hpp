#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <type_traits>

#include "core/kokkos.hpp"
#include "core/memory.hpp"
#include "core/stopwatch.hpp"

namespace penta {

/// A host array, page-locked, and its twin in the memory of `Exec`. A host back end works in the
/// array itself, and has nothing to copy.
template <class Exec, class T>
class Mirrored {
 public:
  Mirrored(const std::string& label, std::span<T> host)
      : host_(host.data(), host.size()),
        pinned_(is_host<Exec> ? Backend::serial : Backend::cuda, host.data(), host.size_bytes()) {
    if constexpr (!is_host<Exec>) device_ = allocate<Value*, Exec>(label, host.size());
  }

  [[nodiscard]] T* data() const { return is_host<Exec> ? host_.data() : device_.data(); }

  /// Each adds its time to the phase of its own name.
  void upload([[maybe_unused]] Stopwatch& stopwatch) const {
    if constexpr (!is_host<Exec>)
      stopwatch.time("upload", [&] { Kokkos::deep_copy(device_, host_); });
  }

  void download([[maybe_unused]] Stopwatch& stopwatch) const {
    if constexpr (!is_host<Exec>)
      stopwatch.time("download", [&] { Kokkos::deep_copy(host_, device_); });
  }

 private:
  using Value = std::remove_const_t<T>;

  HostSpan<T*> host_;
  Pinned pinned_;
  Array<Value*, Exec> device_;
};

}  // namespace penta
