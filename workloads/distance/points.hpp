#pragma once

/// The two points, generated or read, in the narrowest type that loses nothing.

#include <cstdint>
#include <variant>

#include "core/host_array.hpp"
#include "harness/workload.hpp"

namespace penta::distance {

template <class T>
struct PointsOf {
  HostArray<T> p;
  HostArray<T> q;
  std::int64_t offset = 0;  ///< taken off both, so that unsigned integers fit signed ones

  [[nodiscard]] std::int64_t size() const { return static_cast<std::int64_t>(p.size()); }
};

using Points = std::variant<PointsOf<std::int32_t>, PointsOf<float>, PointsOf<double>>;

/// Random integers from 0 to 99.
PointsOf<std::int32_t> generate_points(std::int64_t size, std::uint64_t seed);

/// Reads --p and --q, and says in `remarks` what it read. Throws InputError if they differ in
/// length.
Points read_points(const Request& request, Remarks& remarks);

}  // namespace penta::distance
