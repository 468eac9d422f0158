#pragma once

#include <cstdint>

#include "workloads/logistic/problem.hpp"

namespace penta::logistic {

/// The tuned kernel for one core: adds the orbits of the starts [first, last) of one a to `bins`,
/// which other threads may be adding to as well.
void count_in_lanes(const Problem& problem, std::int64_t column, std::int64_t first,
                    std::int64_t last, Count* bins);

}  // namespace penta::logistic
