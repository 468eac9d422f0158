#pragma once

/// Maximises a smooth and costly function of two variables, without derivatives.

#include <array>
#include <functional>

namespace penta::gp {

using Place = std::array<double, 2>;

/// Its value is minus infinity where it has none.
using Landscape = std::function<double(const Place&)>;

struct Spot {
  Place place;
  double height;
};

struct Bounds {
  Place low;
  Place high;

  [[nodiscard]] Place nearest(const Place& place) const;
};

/// The top of the hill that `start` is on, and never lower than `start`. The variables should be
/// of a scale at which a step of 1 is long. Gains below `tolerance` are not pursued. It may look
/// a little past the bounds.
Spot climb(const Landscape& landscape, const Spot& start, const Bounds& bounds, double tolerance);

}  // namespace penta::gp
