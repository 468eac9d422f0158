#include "bench/results/statistics.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace penta::statistics {
namespace {

double mean(const std::vector<double>& values) {
  return std::reduce(values.begin(), values.end()) / static_cast<double>(values.size());
}

double squared_deviations(const std::vector<double>& values) {
  const double centre = mean(values);
  double sum = 0;
  for (const double value : values) sum += (value - centre) * (value - centre);
  return sum;
}

}  // namespace

double coefficient_of_variation(const std::vector<double>& values) {
  if (values.size() < 2 || mean(values) <= 0) return 0;
  return std::sqrt(squared_deviations(values) / static_cast<double>(values.size() - 1)) /
         mean(values);
}

}  // namespace penta::statistics
