#pragma once

/// The bifurcation diagram:
///
///   for each a, for each start x:
///     repeat `transient` times:   x = a - x * x
///     repeat `iterations` times:  x = a - x * x; ++counts[a][bin of x]
///   density[a] = counts[a] / max(counts[a])

#include <cmath>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "core/host_device.hpp"
#include "core/precision.hpp"
#include "harness/solver.hpp"
#include "harness/workload.hpp"

namespace penta::logistic {

using Count = unsigned long long;  // the 64-bit type that a GPU adds atomically

/// Bins cover [-bound, bound]; an orbit that leaves it has escaped.
inline constexpr double bound = 2;

/// The most draws that a start gets under `--sampling retry`.
inline constexpr int max_draws = 100;

/// The values of a are the columns of the picture, and are numbered as `column` throughout.
struct Problem {
  double a_min = 0;
  double a_max = 0;
  std::int64_t a_steps = 0;
  std::int64_t starts = 0;
  std::int64_t transient = 0;
  std::int64_t iterations = 0;
  int bins = 0;
  bool second_iterate = false;
  bool spread = false;  ///< starts at the midpoints of equal cells, not at random
  std::uint64_t seed = 0;
  Precision precision = Precision::f64;

  [[nodiscard]] PENTA_HOST_DEVICE double a(std::int64_t column) const {
    if (column == 0) return a_min;
    if (column == a_steps - 1) return a_max;
    const double fraction = static_cast<double>(column) / static_cast<double>(a_steps - 1);
    return std::fma(fraction, a_max - a_min, a_min);
  }

  [[nodiscard]] std::int64_t cells() const { return a_steps * bins; }
};

/// The diagram, on the host: `bins` values for each a in turn.
struct Answer {
  std::span<Count> counts;
  std::span<double> density;
};

using Solver = SolverOf<Answer>;
using Variants = std::vector<VariantOf<Problem, Answer>>;

// workload.cpp
std::unique_ptr<Workload> workload(const Variants& more);
Estimate estimate(const Request& request);

// input.cpp
/// The options alone. Throws InputError if they make no sense together.
Problem problem_of(const Request& request);
Problem read_problem(const Request& request);

// check.cpp
std::vector<Check> check(const Request& request, const Problem& problem, Answer& answer);
Check compare(const Problem& problem, const Answer& answer, const Answer& reference);

// output.cpp
Summary describe(const Request& request, const Problem& problem, const Answer& answer);
void write_output(const Request& request, const Problem& problem, const Answer& answer);

}  // namespace penta::logistic
