#include "core/statistics.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>
#include <utility>

namespace penta::statistics {
namespace {

/// The probability that |t| is below sqrt(freedom) tan(angle), which is a finite sum.
double central_probability(double angle, int freedom) {
  const bool is_odd = freedom % 2 == 1;
  const double cosine = std::cos(angle);
  double term = is_odd ? cosine : 1;
  double sum = 0;
  for (int power = freedom % 2; power <= freedom - 2; power += 2) {
    sum += term;
    term *= cosine * cosine * (power + 1) / (power + 2);
  }
  sum *= std::sin(angle);
  return is_odd ? (angle + sum) * 2 / std::numbers::pi : sum;
}

}  // namespace

double mean(const std::vector<double>& values) {
  return std::reduce(values.begin(), values.end()) / static_cast<double>(values.size());
}

double standard_deviation(const std::vector<double>& values) {
  if (values.size() < 2) return 0;
  const double centre = mean(values);
  double squares = 0;
  for (const double value : values) squares += (value - centre) * (value - centre);
  return std::sqrt(squares / static_cast<double>(values.size() - 1));
}

double coefficient_of_variation(const std::vector<double>& values) {
  return mean(values) > 0 ? standard_deviation(values) / mean(values) : 0;
}

double students_t(double tail, int degrees_of_freedom) {
  constexpr int halvings = 60;
  double low = 0;
  double high = std::numbers::pi / 2;
  for (int step = 0; step < halvings; ++step) {
    const double middle = (low + high) / 2;
    (central_probability(middle, degrees_of_freedom) < 1 - 2 * tail ? low : high) = middle;
  }
  return std::sqrt(degrees_of_freedom) * std::tan(low);
}

double lower_median(std::vector<double> values) {
  const auto middle = values.begin() + (std::ssize(values) - 1) / 2;
  std::ranges::nth_element(values, middle);
  return *middle;
}

double scaled_mad(std::vector<double> values, double centre) {
  constexpr double normal_consistency = 1.4826;
  for (double& value : values) value = std::abs(value - centre);
  return normal_consistency * lower_median(std::move(values));
}

TrimmedMean trimmed_mean(std::vector<double> values) {
  std::ranges::sort(values);
  const std::ptrdiff_t cut = std::ssize(values) / 5;
  const std::vector<double> middle(values.begin() + cut, values.end() - cut);
  for (double& value : values) value = std::clamp(value, middle.front(), middle.back());
  const auto all = static_cast<double>(values.size());
  const auto kept = static_cast<double>(middle.size());
  return {mean(middle), standard_deviation(values) * std::sqrt((all - 1) / (kept * (kept - 1))),
          static_cast<int>(middle.size()) - 1};
}

}  // namespace penta::statistics
