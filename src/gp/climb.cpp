/// Newton's method in a trust region. Each round measures a quadratic around the best spot by
/// central differences, and goes to the top of that quadratic within a box. The differences are
/// taken along the axes of the last quadratic, wide along a ridge and narrow across it: one width
/// for both would either drown in rounding or miss the crest.

#include "gp/climb.hpp"

#include <algorithm>
#include <cmath>

namespace penta::gp {
namespace {

constexpr int most_rounds = 80;
constexpr int most_retreats = 3;
constexpr double widest_difference = 0.1;
constexpr double narrowest_difference = 1e-5;
constexpr double least_drop = 1e-5;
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

  /// The same surface, where (x, y) was measured along axes that are turned by `angle`.
  [[nodiscard]] Quadratic turned_back(double angle) const {
    const double c = std::cos(angle);
    const double s = std::sin(angle);
    return {{c * slope[0] - s * slope[1], s * slope[0] + c * slope[1]},
            {curvature_along({c, -s}), curvature_along({s, c})},
            c * s * (curvature[0] - curvature[1]) + (c * c - s * s) * twist};
  }

  [[nodiscard]] double curvature_along(const Place& direction) const {
    const auto [x, y] = direction;
    return curvature[0] * x * x + 2 * twist * x * y + curvature[1] * y * y;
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

/// Two perpendicular steps to take differences over.
struct Stencil {
  double angle = 0;
  Place widths = {widest_difference, widest_difference};

  [[nodiscard]] Place direction(int axis) const {
    return axis == 0 ? Place{std::cos(angle), std::sin(angle)}
                     : Place{-std::sin(angle), std::cos(angle)};
  }
};

/// The stencil along whose steps the curvature changes the height by `drop`.
Stencil stencil_for(const Quadratic& quadratic, double drop) {
  Stencil stencil{std::atan2(2 * quadratic.twist, quadratic.curvature[0] - quadratic.curvature[1]) /
                  2};
  for (const int axis : {0, 1}) {
    const double curvature = std::abs(quadratic.curvature_along(stencil.direction(axis)));
    stencil.widths[axis] =
        std::clamp(std::sqrt(2 * drop / curvature), narrowest_difference, widest_difference);
  }
  return stencil;
}

class Climber {
 public:
  Climber(const Landscape& landscape, const Spot& start, const Bounds& bounds, double tolerance)
      : landscape_(landscape), bounds_(bounds), tolerance_(tolerance), best_(start) {}

  Spot climb() {
    const double finest_drop = std::max(least_drop, 10 * tolerance_);
    Stencil stencil;
    bool finest = false;
    double reach = 1;
    for (int round = 0; round < most_rounds; ++round) {
      const Spot from = best_;
      const Quadratic quadratic = measure(from, stencil);
      if (!std::isfinite(quadratic.twist)) {  // it touched a spot with no value
        if (std::ranges::max(stencil.widths) < narrowest_difference) break;
        stencil.widths = along({}, stencil.widths, 1.0 / 8);
        continue;
      }
      const Place step = quadratic.best_step(steps_from(from.place, reach));
      const double promised = quadratic.gain(step);
      advance(from, step, promised);

      // After a small gain that was just as promised, next to nothing is left.
      const double gain = best_.height - from.height;
      const bool converged = gain < least_drop && std::abs(gain - promised) < promised / 100;
      if (finest && (gain <= tolerance_ || converged)) break;
      const double drop = std::max(finest_drop, std::min(gain / 1000, 0.01));
      finest = drop == finest_drop;
      stencil = stencil_for(quadratic, drop);
      const double moved = std::max(std::abs(best_.place[0] - from.place[0]),
                                    std::abs(best_.place[1] - from.place[1]));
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

  Quadratic measure(const Spot& centre, const Stencil& stencil) {
    const auto differences = [&](const Place& step) {
      const double ahead = visit(along(centre.place, step, 1)) - centre.height;
      const double behind = visit(along(centre.place, step, -1)) - centre.height;
      return std::pair{(ahead - behind) / 2, ahead + behind};
    };
    const auto [a, b] = stencil.widths;
    const Place step_a = along({}, stencil.direction(0), a);
    const auto [first_a, second_a] = differences(step_a);
    const auto [first_b, second_b] = differences(along({}, stencil.direction(1), b));
    const double second_both = differences(along(step_a, stencil.direction(1), b)).second;
    const Quadratic turned{{first_a / a, first_b / b},
                           {second_a / (a * a), second_b / (b * b)},
                           (second_both - second_a - second_b) / (2 * a * b)};
    return turned.turned_back(stencil.angle);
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
