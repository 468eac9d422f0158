#pragma once

#include <functional>

#include "core/backend.hpp"
#include "workloads/matmul/product.hpp"

namespace penta::matmul_workload {

/// A host product, brought within reach of a back end. A host back end works on it in place, and
/// has no transfers. The transfers own the device's memory, and keep the host's pinned.
template <class T>
struct Staged {
  Product<T> product;
  std::function<void()> upload = {};
  std::function<void()> download = {};
};

/// Fills C with NaN, so that an element that no thread writes cannot pass the check.
template <class T>
Staged<T> stage(Backend backend, const Product<T>& host);

}  // namespace penta::matmul_workload
