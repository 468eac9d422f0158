#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "core/host_array.hpp"
#include "harness/request.hpp"
#include "io/npy.hpp"
#include "workloads/matmul/product.hpp"

namespace penta::matmul_workload {

/// Where A and B come from. It knows their shape before it takes any memory for them.
class Source {
 public:
  /// Reads the headers of `--a` and `--b`, if given. Throws InputError unless the shapes match.
  explicit Source(const Request& request);

  [[nodiscard]] const Shape& shape() const { return shape_; }
  [[nodiscard]] Precision precision() const { return precision_; }

  /// C's shape as NumPy has it, where a vector for A or B takes a dimension away.
  [[nodiscard]] const std::vector<std::int64_t>& output_shape() const { return output_shape_; }

  /// A and B. Call it once.
  template <class T>
  std::pair<HostArray<T>, HostArray<T>> load();

 private:
  Request request_;
  std::optional<io::NpyReader> a_;
  std::optional<io::NpyReader> b_;
  Shape shape_;
  Precision precision_ = Precision::f64;
  std::vector<std::int64_t> output_shape_;
};

}  // namespace penta::matmul_workload
