#pragma once

/// The Euclidean distance between two points in N dimensions:
///
///   for (i = 0; i < n; ++i) sum += (p[i] - q[i]) * (p[i] - q[i]);
///   distance = sqrt(sum);

#include <cstdint>
#include <memory>
#include <optional>
#include <variant>
#include <vector>

#include "core/host_array.hpp"
#include "harness/solver.hpp"
#include "harness/workload.hpp"

namespace penta::distance {

template <class T>
struct PointsOf {
  HostArray<T> p;
  HostArray<T> q;
  std::int64_t offset = 0;  ///< taken off both, so that unsigned integers fit signed ones

  [[nodiscard]] std::int64_t size() const { return static_cast<std::int64_t>(p.size()); }
};

/// The two points, in the narrowest type that loses nothing.
using Points = std::variant<PointsOf<std::int32_t>, PointsOf<float>, PointsOf<double>>;

struct Problem {
  Points points;
  std::int64_t size = 0;
  Precision precision = Precision::f64;  ///< f64 for integers too
  Remarks remarks;                       ///< on the files that were read

  template <class T>
  [[nodiscard]] bool holds() const {
    return std::holds_alternative<PointsOf<T>>(points);
  }
};

__extension__ using Uint128 = unsigned __int128;

struct Answer {
  double distance = 0;
  std::optional<Uint128> exact_square = {};  ///< for integers
  bool plain_sum = false;  ///< of doubles, whose rounding errors grow with their number

  /// What the check's own loop gave, and took.
  double sequential_distance = 0;
  double sequential_seconds = 0;
};

using Solver = SolverOf<Answer>;
using Variants = std::vector<VariantOf<Problem, Answer>>;

// workload.cpp
std::unique_ptr<Workload> workload(const Variants& more);
Estimate estimate(const Request& request);
/// What the variant needs beside the points on the host.
Footprint working_memory(const Request& request, const Problem& problem);

// input.cpp
Problem read_problem(const Request& request);

// check.cpp
std::vector<Check> check(const Request& request, const Problem& problem, Answer& answer);
Check compare(const Problem& problem, const Answer& answer, const Answer& reference);

// output.cpp
Summary describe(const Request& request, const Problem& problem, const Answer& answer);

}  // namespace penta::distance
