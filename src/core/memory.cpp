#include "core/memory.hpp"

#include <fmt/format.h>

#include <penta/error.hpp>

#include "core/gpu.hpp"
#include "core/host_limits.hpp"
#include "core/text.hpp"

namespace penta {
namespace {

/// Kept free for stacks, buffers and page tables. Past a cgroup's limit there is no failed
/// allocation to report: the kernel kills the process.
constexpr double reserve_bytes = 16.0 * 1024 * 1024;

}  // namespace

double available_host_bytes() { return host_headroom().bytes; }

void require_host_memory(double bytes, std::string_view what) {
  const Headroom headroom = host_headroom();
  if (bytes + reserve_bytes <= headroom.bytes) return;
  throw ResourceError(fmt::format(
      "{} needs {} of memory, but only {} is {}; use a smaller size, or more memory", what,
      format_bytes(bytes + reserve_bytes), format_bytes(headroom.bytes), headroom.limit));
}

void require_address_space(double bytes, std::string_view what) {
  const Headroom headroom = address_space_headroom();
  if (bytes + reserve_bytes <= headroom.bytes) return;
  throw ResourceError(fmt::format(
      "{} needs {} of address space, but only {} is {}; use fewer threads, or raise the limit",
      what, format_bytes(bytes + reserve_bytes), format_bytes(headroom.bytes), headroom.limit));
}

void require_memory(Backend backend, const Footprint& footprint, std::string_view what) {
  if (backend != Backend::cuda) {
    require_host_memory(footprint.host_bytes + footprint.device_bytes, what);
    return;
  }
  const double free = available_gpu_bytes();
  if (footprint.device_bytes + reserve_bytes > free) {
    throw ResourceError(
        fmt::format("{} needs {} of GPU memory, but only {} is free; use a smaller size", what,
                    format_bytes(footprint.device_bytes + reserve_bytes), format_bytes(free)));
  }
  require_host_memory(footprint.host_bytes, what);
}

Pinned::Pinned(Backend backend, const void* data, std::size_t bytes) {
  void* pages = const_cast<void*>(data);
  // Where the driver refuses, copies still work, at the pageable rate.
  if (backend == Backend::cuda && bytes > 0 && lock_pages(pages, bytes)) data_ = pages;
}

Pinned::~Pinned() {
  if (data_ != nullptr) unlock_pages(data_);
}

}  // namespace penta
