#pragma once

#include <span>
#include <vector>

#include <penta/matrix_ref.hpp>

namespace penta::gp {

struct Interval {
  double low = 0;
  double high = 0;

  [[nodiscard]] double middle() const { return low / 2 + high / 2; }
  [[nodiscard]] double width() const { return high - low; }
};

/// Points on the host, one after another.
struct Points {
  Index dimensions = 1;
  std::vector<double> coordinates = {};

  [[nodiscard]] Index count() const { return std::ssize(coordinates) / dimensions; }
  [[nodiscard]] std::span<const double> operator[](Index point) const {
    return std::span(coordinates).subspan(point * dimensions, dimensions);
  }
  void add(std::span<const double> point) {
    coordinates.insert(coordinates.end(), point.begin(), point.end());
  }

  /// From the least coordinate along an axis to the greatest.
  [[nodiscard]] Interval extent(Index axis) const;
};

/// Observations, on the host.
struct Sample {
  Points points;
  std::vector<double> values;

  [[nodiscard]] Index size() const { return std::ssize(values); }
};

double distance(std::span<const double> a, std::span<const double> b);

double mean_of(const std::vector<double>& values);

/// Subtracts the mean of the values from each, and returns it.
double center(std::vector<double>& values);

}  // namespace penta::gp
