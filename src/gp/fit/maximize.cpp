/// NLopt's SLSQP: with bounds as its only constraints it is BFGS, and it backs away from points
/// that have no value. It starts from a unit Hessian, so it is given variables scaled to make that
/// true.

#include "gp/fit/maximize.hpp"

#include <nlopt.h>

#include <algorithm>
#include <cmath>
#include <exception>
#include <memory>
#include <new>

namespace penta::gp {
namespace {

constexpr int most_evaluations = 300;
constexpr int most_idle_evaluations = 3;
constexpr double least_curvature = 0.25;
constexpr double shortest_step = 1e-7;

/// The objective in NLopt's terms, y = (x - start) · scale. It keeps the best that it has seen.
struct ScaledObjective {
  const Objective& objective;
  const Bounds& bounds;
  double tolerance;
  std::vector<double> start;
  std::vector<double> scale = {};
  Candidate best = {};
  int idle_evaluations = 0;
  nlopt_opt optimizer = nullptr;
  std::exception_ptr error = nullptr;

  double evaluate(const double* y, double* slopes) {
    std::vector<double> x = start;
    for (std::size_t i = 0; i < x.size(); ++i) x[i] += y[i] / scale[i];
    x = bounds.nearest(x);
    std::vector<double> gradient(x.size());
    const double value = objective(x, slopes != nullptr ? &gradient : nullptr);
    for (std::size_t i = 0; slopes != nullptr && i < x.size(); ++i) {
      slopes[i] = gradient[i] / scale[i];
    }
    // At the maximum, a line search would go on among rounding errors.
    if (x != best.x) {
      idle_evaluations = std::abs(value - best.value) < tolerance ? idle_evaluations + 1 : 0;
    }
    if (idle_evaluations == most_idle_evaluations) nlopt_force_stop(optimizer);
    if (value > best.value) best = {x, value};
    return value;
  }

  /// No exception may pass through the C library.
  static double call(unsigned /*count*/, const double* y, double* slopes, void* data) {
    auto& self = *static_cast<ScaledObjective*>(data);
    try {
      return self.evaluate(y, slopes);
    } catch (...) {
      self.error = std::current_exception();
      nlopt_force_stop(self.optimizer);
      return no_value;
    }
  }
};

Candidate run_slsqp(const Objective& objective, const std::vector<double>& start,
                    const Bounds& bounds, const std::vector<double>& scales, double tolerance) {
  const std::size_t count = start.size();
  ScaledObjective scaled{objective, bounds, tolerance, start, scales};
  std::vector<double> gradient(count);
  scaled.best = {scaled.start, objective(scaled.start, &gradient)};
  if (count == 0 || scaled.best.value == no_value) return scaled.best;

  Bounds box;
  double expected_gain = 0;
  for (std::size_t i = 0; i < count; ++i) {
    box.low.push_back((bounds.low[i] - scaled.start[i]) * scaled.scale[i]);
    box.high.push_back((bounds.high[i] - scaled.start[i]) * scaled.scale[i]);
    const double slope = gradient[i] / scaled.scale[i];
    expected_gain += slope * std::clamp(slope, box.low[i], box.high[i]) / 2;
  }
  if (expected_gain < tolerance / 100) return scaled.best;

  const std::unique_ptr<nlopt_opt_s, void (*)(nlopt_opt)> optimizer(
      nlopt_create(NLOPT_LD_SLSQP, count), nlopt_destroy);
  if (!optimizer) throw std::bad_alloc();
  scaled.optimizer = optimizer.get();
  nlopt_set_max_objective(optimizer.get(), ScaledObjective::call, &scaled);
  nlopt_set_lower_bounds(optimizer.get(), box.low.data());
  nlopt_set_upper_bounds(optimizer.get(), box.high.data());
  nlopt_set_ftol_abs(optimizer.get(), tolerance);
  nlopt_set_xtol_abs1(optimizer.get(), shortest_step);
  nlopt_set_maxeval(optimizer.get(), most_evaluations);

  // Whatever stops it, rounding included, the best point so far is the answer.
  std::vector<double> y(count);
  double last_value = 0;
  nlopt_optimize(optimizer.get(), y.data(), &last_value);
  if (scaled.error) std::rethrow_exception(scaled.error);
  return scaled.best;
}

}  // namespace

std::vector<double> Bounds::nearest(std::vector<double> x) const {
  for (std::size_t i = 0; i < x.size(); ++i) x[i] = std::clamp(x[i], low[i], high[i]);
  return x;
}

std::vector<std::vector<double>> hessian_at(const Objective& objective,
                                            const std::vector<double>& x,
                                            const std::vector<double>& steps) {
  std::vector hessian(x.size(), std::vector<double>(x.size()));
  std::vector<double> here(x.size());
  std::vector<double> there(x.size());
  if (objective(x, &here) == no_value) return hessian;
  for (std::size_t i = 0; i < x.size(); ++i) {
    std::vector<double> moved = x;
    moved[i] += steps[i];
    if (objective(moved, &there) == no_value) continue;
    for (std::size_t j = 0; j < x.size(); ++j) hessian[i][j] = (here[j] - there[j]) / steps[i];
  }
  return hessian;
}

std::vector<double> curvatures_at(const Objective& objective, const std::vector<double>& x,
                                  const std::vector<double>& steps) {
  std::vector<double> curvatures;
  for (const std::vector<double>& row : hessian_at(objective, x, steps)) {
    curvatures.push_back(std::abs(row[curvatures.size()]));
  }
  return curvatures;
}

Candidate maximize(const Objective& objective, const std::vector<double>& start,
                   const Bounds& bounds, const std::vector<double>& curvatures, double tolerance) {
  const std::vector<double> x = bounds.nearest(start);
  std::vector<double> scales(x.size());
  objective(x, &scales);
  for (std::size_t i = 0; i < x.size(); ++i) {
    // The slope is among these so that the first step is at most 1.
    scales[i] = std::sqrt(std::max({curvatures[i], std::abs(scales[i]), least_curvature}));
  }
  return run_slsqp(objective, x, bounds, scales, tolerance);
}

/// With the Hessian as L Lᵀ, the variables y = Lᵀ (x - start) have a unit one. They have no box, so
/// the objective is flat beyond the bounds.
Candidate maximize_from_hessian(const Objective& objective, const std::vector<double>& start,
                                const Bounds& bounds, std::vector<std::vector<double>> hessian,
                                double tolerance) {
  const std::size_t count = start.size();
  std::vector<std::vector<double>>& factor = hessian;
  for (std::size_t j = 0; j < count; ++j) {
    const double diagonal = std::abs(hessian[j][j]);
    for (std::size_t i = j; i < count; ++i) {
      double rest = (hessian[i][j] + hessian[j][i]) / 2;
      for (std::size_t k = 0; k < j; ++k) rest -= factor[i][k] * factor[j][k];
      // A modified Cholesky factorisation: an estimate need not be positive definite.
      factor[i][j] =
          i > j ? rest / factor[j][j] : std::sqrt(std::max({std::abs(rest), 1e-5 * diagonal, 1.0}));
    }
  }
  const auto x_at = [&](std::vector<double> x) {
    for (std::size_t i = count; i-- > 0;) {
      for (std::size_t k = i + 1; k < count; ++k) x[i] -= factor[k][i] * x[k];
      x[i] /= factor[i][i];
    }
    for (std::size_t i = 0; i < count; ++i) x[i] += start[i];
    return x;
  };
  const Objective whitened = [&](const std::vector<double>& y, std::vector<double>* gradient) {
    const std::vector<double> unbounded = x_at(y);
    const std::vector<double> x = bounds.nearest(unbounded);
    const double value = objective(x, gradient);
    for (std::size_t i = 0; gradient != nullptr && i < count; ++i) {
      double& slope = (*gradient)[i];
      if (x[i] != unbounded[i]) slope = 0;
      for (std::size_t k = 0; k < i; ++k) slope -= factor[i][k] * (*gradient)[k];
      slope /= factor[i][i];
    }
    return value;
  };
  const std::vector<double> zeros(count);
  const Candidate top =
      run_slsqp(whitened, zeros, {std::vector(count, -1e6), std::vector(count, 1e6)},
                std::vector(count, 1.0), tolerance);
  return {bounds.nearest(x_at(top.x)), top.value};
}

}  // namespace penta::gp
