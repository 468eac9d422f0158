#pragma once

/// A variant's answer, and its check by a sequential loop that shares none of its arithmetic.

#include <optional>
#include <string>

#include "workloads/distance/solver.hpp"

namespace penta::distance {

__extension__ using Uint128 = unsigned __int128;

struct Answer {
  double distance = 0;
  std::optional<Uint128> exact_square = {};  ///< for integers
};

/// Runs the solver, and once more with scaled differences if their squares left a double's range.
/// Throws InputError if the distance itself does.
Answer solve(Solver& solver, Stopwatch& stopwatch, bool may_need_scale);

/// In 128-bit integers, or in long double.
Answer sequential_answer(const Points& points);

/// Two exact answers must be equal. `plain_terms` is how many doubles went into a plain sum.
Check compare(const Answer& answer, const Answer& expected, double plain_terms, std::string method);

}  // namespace penta::distance
