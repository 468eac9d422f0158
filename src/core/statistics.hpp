#pragma once

#include <vector>

namespace penta::statistics {

double mean(const std::vector<double>& values);

/// These two are 0 for a single value.
double standard_deviation(const std::vector<double>& values);
double coefficient_of_variation(const std::vector<double>& values);

/// The t that Student's distribution exceeds with this probability, which is below a half.
double students_t(double tail, int degrees_of_freedom);

/// The middle value or, of an even count, the lower of the two.
double lower_median(std::vector<double> values);

/// The median absolute deviation from `centre`, scaled to estimate a normal standard deviation.
double scaled_mad(std::vector<double> values, double centre);

struct TrimmedMean {
  double mean = 0;
  double standard_error = 0;
  int degrees_of_freedom = 0;
};

/// The mean without the lowest and the highest fifth, and its error after Tukey and McLaughlin.
/// Needs two values.
TrimmedMean trimmed_mean(std::vector<double> values);

}  // namespace penta::statistics
