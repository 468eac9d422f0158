/// Newton's method in a trust region. Each round measures a quadratic around the best spot by
/// central differences, and goes to the top of that quadratic within a box.

#include "gp/climb.hpp"

#include <algorithm>
#include <cmath>

namespace penta::gp {
namespace {

constexpr int most_rounds = 80;
constexpr int most_retreats = 3;
constexpr double widest_difference = 0.1;
constexpr double narrowest_difference = 2e-4;
constexpr double shortest_reach = 0.05;
constexpr double longest_reach = 4;

Place along(const Place& from, const Place& step, double share) {
  return {from[0] + share * step[0], from[1] + share * step[1]};
}

struct Quadratic {
  Place slope;
  Place curvature;
  double twist;

  [[nodiscard]] double gain(const Place& step) const {
    const auto [x, y] = step;
    return x * (slope[0] + curvature[0] * x / 2) + y * (slope[1] + curvature[1] * y / 2) +
           twist * x * y;
  }

  /// The top is a corner of the box, the top of an edge, or the stationary point.
  [[nodiscard]] Place best_step(const Bounds& box) const {
    Place best = {0, 0};
    const auto consider = [&](const Place& step) {
      const Place inside = box.nearest(step);
      if (gain(inside) > gain(best)) best = inside;
    };
    for (const int fixed : {0, 1}) {
      const int free = 1 - fixed;
      for (const double edge : {box.low[fixed], 0.0, box.high[fixed]}) {
        const double top = -(slope[free] + twist * edge) / curvature[free];
        for (const double position : {box.low[free], top, box.high[free]}) {
          consider(fixed == 0 ? Place{edge, position} : Place{position, edge});
        }
      }
    }
    const double determinant = curvature[0] * curvature[1] - twist * twist;
    consider({(twist * slope[1] - curvature[1] * slope[0]) / determinant,
              (twist * slope[0] - curvature[0] * slope[1]) / determinant});
    return best;
  }
};

class Climber {
 public:
  Climber(const Landscape& landscape, const Spot& start, const Bounds& bounds, double tolerance)
      : landscape_(landscape), bounds_(bounds), tolerance_(tolerance), best_(start) {}

  Spot climb() {
    double width = widest_difference;
    double reach = 1;
    for (int round = 0; round < most_rounds; ++round) {
      const Spot from = best_;
      const Quadratic quadratic = measure(from, width);
      const Place step = quadratic.best_step(steps_from(from.place, reach));
      advance(from, step, quadratic.gain(step));

      const double moved = std::max(std::abs(best_.place[0] - from.place[0]),
                                    std::abs(best_.place[1] - from.place[1]));
      const bool stalled = best_.height - from.height <= tolerance_;
      if (stalled && width == narrowest_difference) break;
      width = std::clamp((stalled ? width : moved) / 16, narrowest_difference, widest_difference);
      reach = std::clamp(2 * moved, shortest_reach, longest_reach);
    }
    return best_;
  }

 private:
  double visit(const Place& place) {
    const double height = landscape_(place);
    if (height > best_.height && bounds_.nearest(place) == place) best_ = {place, height};
    return height;
  }

  /// Next to a spot with no value it is NaN, and then no step gains.
  Quadratic measure(const Spot& centre, double width) {
    const auto differences = [&](const Place& direction) {
      const double ahead = visit(along(centre.place, direction, width)) - centre.height;
      const double behind = visit(along(centre.place, direction, -width)) - centre.height;
      return std::pair{(ahead - behind) / (2 * width), (ahead + behind) / (width * width)};
    };
    const auto [slope_x, curvature_x] = differences({1, 0});
    const auto [slope_y, curvature_y] = differences({0, 1});
    const double diagonal = differences({1, 1}).second;
    return {
        {slope_x, slope_y}, {curvature_x, curvature_y}, (diagonal - curvature_x - curvature_y) / 2};
  }

  [[nodiscard]] Bounds steps_from(const Place& place, double reach) const {
    const auto farthest = [&](double sign) {
      return along(bounds_.nearest(along(place, {1, 1}, sign * reach)), place, -1);
    };
    return {farthest(-1), farthest(1)};
  }

  /// Takes the step: less of it if it overshoots, and more while the ground keeps rising, as it
  /// does towards a limit such as no noise.
  void advance(const Spot& from, const Place& step, double promised) {
    if (!(promised > 0)) return;
    const auto gain_at = [&](double share) {
      return visit(bounds_.nearest(along(from.place, step, share))) - from.height;
    };
    double share = 1;
    double gain = gain_at(share);
    if (promised <= tolerance_) return;
    if (gain > 1.1 * promised) {
      for (double before = 0; gain > before + tolerance_; gain = gain_at(share *= 2)) before = gain;
      return;
    }
    for (int retreat = 0; retreat < most_retreats && gain <= 0; ++retreat)
      gain = gain_at(share /= 4);
  }

  const Landscape& landscape_;
  Bounds bounds_;
  double tolerance_;
  Spot best_;
};

}  // namespace

Place Bounds::nearest(const Place& place) const {
  return {std::clamp(place[0], low[0], high[0]), std::clamp(place[1], low[1], high[1])};
}

Spot climb(const Landscape& landscape, const Spot& start, const Bounds& bounds, double tolerance) {
  return Climber(landscape, start, bounds, tolerance).climb();
}

}  // namespace penta::gp
