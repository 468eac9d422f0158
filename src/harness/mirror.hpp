#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <type_traits>

#include "core/backend.hpp"
#include "core/host_array.hpp"
#include "core/stopwatch.hpp"

namespace penta {

/// GPU memory for a copy of some host memory, which stays page-locked as long as the copy lives.
std::shared_ptr<void> allocate_gpu_copy(const std::string& label, std::span<const std::byte> host);

/// Each adds its time to the phase of its own name.
void upload_bytes(void* gpu, std::span<const std::byte> host, Stopwatch& stopwatch);
void download_bytes(const void* gpu, std::span<std::byte> host, Stopwatch& stopwatch);

/// An array on the host, and its copy in a back end's memory. A host back end works in the array
/// itself, and has nothing to transfer. Like a View it is a handle: lambdas capture it by value.
template <class T>
class Mirror {
 public:
  /// For input: the array must outlive the Mirror.
  Mirror(Backend backend, const std::string& label, std::span<T> host) : host_(host) {
    allocate(backend, label);
  }

  /// For output: both sides are new, and their numbers unset.
  Mirror(Backend backend, const std::string& label, std::int64_t count)
      : owned_(std::make_shared<Storage>(count)), host_(*owned_) {
    allocate(backend, label);
  }

  [[nodiscard]] std::span<T> host() const { return host_; }

  /// What kernels read and write.
  [[nodiscard]] T* data() const { return gpu_ ? static_cast<T*>(gpu_.get()) : host_.data(); }

  void upload(Stopwatch& stopwatch) const {
    if (gpu_) upload_bytes(gpu_.get(), std::as_bytes(host_), stopwatch);
  }

  void download(Stopwatch& stopwatch) const {
    if (gpu_) download_bytes(gpu_.get(), std::as_writable_bytes(host_), stopwatch);
  }

 private:
  using Storage = HostArray<std::remove_const_t<T>>;

  void allocate(Backend backend, const std::string& label) {
    if (backend == Backend::cuda) gpu_ = allocate_gpu_copy(label, std::as_bytes(host_));
  }

  std::shared_ptr<Storage> owned_;
  std::span<T> host_;
  std::shared_ptr<void> gpu_;
};

}  // namespace penta
