#include "gp/sample.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace penta::gp {

Interval Points::extent(Index axis) const {
  Interval interval{coordinates[axis], coordinates[axis]};
  for (Index point = 1; point < count(); ++point) {
    interval.low = std::min(interval.low, (*this)[point][axis]);
    interval.high = std::max(interval.high, (*this)[point][axis]);
  }
  return interval;
}

double distance(std::span<const double> a, std::span<const double> b) {
  double length = 0;
  for (std::size_t axis = 0; axis < a.size(); ++axis)
    length = std::hypot(length, a[axis] - b[axis]);
  return length;
}

double mean_of(const std::vector<double>& values) {
  // Summed about the first value, so that the mean of equal values is exact.
  const long double first = values.front();
  const long double excess =
      std::accumulate(values.begin(), values.end(), 0.0L,
                      [first](long double sum, double value) { return sum + (value - first); });
  return static_cast<double>(first + excess / values.size());
}

double center(std::vector<double>& values) {
  const double mean = mean_of(values);
  for (double& value : values) value -= mean;
  return mean;
}

}  // namespace penta::gp
