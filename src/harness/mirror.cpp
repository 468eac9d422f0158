#include "harness/mirror.hpp"

#include "core/kokkos.hpp"
#include "core/memory.hpp"

namespace penta {
namespace {

using GpuSpace = Kokkos::DefaultExecutionSpace;  // CUDA, wherever that is built

struct GpuCopy {
  GpuCopy(const std::string& label, std::span<const std::byte> host)
      : pinned(Backend::cuda, host.data(), host.size()),
        bytes(allocate<char*, GpuSpace>(label, host.size())) {}

  Pinned pinned;
  Array<char*, GpuSpace> bytes;
};

}  // namespace

std::shared_ptr<void> allocate_gpu_copy(const std::string& label, std::span<const std::byte> host) {
  const auto copy = std::make_shared<GpuCopy>(label, host);
  return {copy, copy->bytes.data()};
}

void upload_bytes(void* gpu, std::span<const std::byte> host, Stopwatch& stopwatch) {
  const HostSpan<const char*> from(reinterpret_cast<const char*>(host.data()), host.size());
  const Array<char*, GpuSpace> to(static_cast<char*>(gpu), host.size());
  stopwatch.time("upload", [&] { Kokkos::deep_copy(GpuSpace(), to, from); });
}

void download_bytes(const void* gpu, std::span<std::byte> host, Stopwatch& stopwatch) {
  const Array<const char*, GpuSpace> from(static_cast<const char*>(gpu), host.size());
  const HostSpan<char*> to(reinterpret_cast<char*>(host.data()), host.size());
  stopwatch.time("download", [&] { Kokkos::deep_copy(GpuSpace(), to, from); });
}

}  // namespace penta
