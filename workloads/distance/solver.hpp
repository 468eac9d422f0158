#pragma once

/// What a variant of distance implements.

#include <memory>
#include <optional>
#include <variant>

#include "harness/workload.hpp"
#include "workloads/distance/points.hpp"
#include "workloads/distance/sums.hpp"

namespace penta::distance {

using Sum = std::variant<ExactSum, RealSum>;

class Solver {
 public:
  virtual ~Solver() = default;

  /// The sum of the squared differences, in timed phases. `scale` goes to squared_difference().
  virtual Sum sum_squares(Stopwatch& stopwatch, double scale) = 0;

  [[nodiscard]] virtual std::optional<Launch> launch() const { return {}; }

  /// Whether it adds plain doubles, whose rounding errors grow with their number.
  [[nodiscard]] virtual bool sums_plainly() const { return false; }
};

struct Factory {
  /// The points outlive the solver.
  std::unique_ptr<Solver> (*make)(const Request& request, const Points& points) = nullptr;
  bool stores_terms = false;  ///< it keeps eight bytes for each pair
};

VariantTable<Factory>& variant_table();

std::unique_ptr<Solver> make_host_sum(const Request& request, const Points& points);
std::unique_ptr<Solver> make_reduce(const Request& request, const Points& points);
std::unique_ptr<Solver> make_tuned(const Request& request, const Points& points);

}  // namespace penta::distance
