#pragma once

#include <vector>

namespace penta::statistics {

/// The standard deviation over the mean; 0 for a single value.
double coefficient_of_variation(const std::vector<double>& values);

}  // namespace penta::statistics
