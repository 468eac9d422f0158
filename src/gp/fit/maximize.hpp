#pragma once

/// Maximises a smooth function within a box, with NLopt.

#include <functional>
#include <limits>
#include <vector>

namespace penta::gp {

inline constexpr double no_value = -std::numeric_limits<double>::infinity();

/// Gives the value at x, or no_value. With a value, it also fills `gradient` if that is not null.
using Objective =
    std::function<double(const std::vector<double>& x, std::vector<double>* gradient)>;

struct Candidate {
  std::vector<double> x;
  double value = no_value;
};

struct Bounds {
  std::vector<double> low;
  std::vector<double> high;

  [[nodiscard]] std::vector<double> nearest(std::vector<double> x) const;
};

/// Minus the second derivatives, from differences of the gradient.
std::vector<std::vector<double>> hessian_at(const Objective& objective,
                                            const std::vector<double>& x,
                                            const std::vector<double>& steps);

/// The size of the second derivative along each variable.
std::vector<double> curvatures_at(const Objective& objective, const std::vector<double>& x,
                                  const std::vector<double>& steps);

/// A local maximum, and never lower than `start`. A step of 1 should be a long one for every
/// variable; `curvatures` says roughly which need shorter ones. It stops at gains below
/// `tolerance`.
Candidate maximize(const Objective& objective, const std::vector<double>& start,
                   const Bounds& bounds, const std::vector<double>& curvatures, double tolerance);

/// The same for an objective that is expensive to evaluate, from a start near the maximum and an
/// estimate of the Hessian there.
Candidate maximize_from_hessian(const Objective& objective, const std::vector<double>& start,
                                const Bounds& bounds, std::vector<std::vector<double>> hessian,
                                double tolerance);

}  // namespace penta::gp
