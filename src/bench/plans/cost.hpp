#pragma once

/// Estimates of how long cases take. They balance shards, drive the progress line and tell a slow
/// case from a hung one. They use no fact of the machine, and are never stored as results.

#include <cstdint>

#include "bench/plans/plan_file.hpp"
#include "bench/plans/planned_case.hpp"

namespace penta {

struct CostEstimate {
  double work = 0;        ///< the seconds of a plain loop on one core; 0 where a file sets the size
  double run = 0;         ///< the seconds of one run
  double setup = 0;       ///< the seconds to make the input and check the answer
  double round_cost = 0;  ///< the milliseconds of one round
  /// The whole case in milliseconds: a whole number, so that every node adds costs up alike.
  std::int64_t cost = 0;
};

CostEstimate estimate_cost(const PlannedCase& planned, const Variant& variant,
                           const Estimate& estimate, const TimingPolicy& policy);

}  // namespace penta
