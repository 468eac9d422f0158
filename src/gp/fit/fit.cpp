#include "gp/fit/fit.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include <penta/error.hpp>

#include "gp/fit/data_scales.hpp"
#include "gp/fit/outputs.hpp"
#include "gp/fit/periodogram.hpp"
#include "gp/fit/search.hpp"

namespace penta::gp {
namespace {

/// Matérn kernels of rising smoothness. The search starts with the second.
constexpr std::array smoothnesses{KernelKind::matern12, KernelKind::matern32, KernelKind::matern52,
                                  KernelKind::rbf};

/// The likelihood is nearly always unimodal in the smoothness, so the search ends where it has
/// fallen by this much.
constexpr double clear_fall = 2;

/// The variance of the values about their least-squares trend. Only a bound keeps a fit of values
/// that have none from going to zero.
double require_variation(const Observations& observations, bool needs_scale) {
  const auto largest = [](const std::vector<double>& values) {
    return std::abs(std::ranges::max(values, {}, [](double value) { return std::abs(value); }));
  };
  const std::vector<double> left = TrendBasis(observations).right_hand_sides()[0];
  const bool varies = largest(left) > 1e-15 * largest(observations.values);
  if (varies || !observations.more_values.empty() || !needs_scale) return mean_square_of(left);
  throw NothingToFit(
      observations.trend == Trend::none
          ? "every value equals the prior mean, so there is no variance to fit"
          : "every value is the same or lies on the trend, so there is no variance to fit");
}

/// Leaves `variables` with the best smoothness, and returns its maximum.
Candidate choose_smoothness(Search& search, Variables& variables, const Candidate& first,
                            double tolerance) {
  std::array<Candidate, smoothnesses.size()> tops{Candidate{}, first};
  const auto best = [&] { return std::ranges::max_element(tops, {}, &Candidate::value); };
  for (const auto& [next, from] : {std::pair{2, 1}, {3, 2}, {0, 1}}) {
    if (tops[from].value < best()->value - clear_fall) continue;
    variables.set_kind(smoothnesses[next]);
    tops[next] = search.best_near(tops[from], tolerance);
  }
  variables.set_kind(smoothnesses[best() - tops.begin()]);
  return *best();
}

std::vector<Parameter> unidentified_in(const Variables& variables, const std::vector<double>& x,
                                       const Points& points) {
  std::vector<Parameter> found;
  for (std::size_t i = 0; i < x.size(); ++i) {
    const Parameter& parameter = variables.list()[i];
    if (parameter.role == Role::length_scale &&
        variables.given().factor_of(parameter).kind != KernelKind::periodic &&
        std::exp(x[i]) > longest_scale_in_extents / 10 * extent_of(points, parameter.axis)) {
      found.push_back(parameter);
    }
  }
  return found;
}

Fit fit_within_box(const Observations& observations, const FitRequest& request,
                   const ModelMaker& make_model) {
  const Parameters& start = request.start;
  const double variance = require_variation(observations, request.options.bounds.empty());
  Variables variables(start, start.free_of(request.options.fixed),
                      !observations.variances.empty() || variance == 0);
  if (request.choose_smoothness) variables.set_kind(smoothnesses[1]);

  // The least noise keeps every pivot clear of its limit.
  const double epsilon = epsilon_of(request.precision);
  const double rounding = observations.size() * epsilon;
  SearchSettings settings{variables, make_model, request.options, 4 * rounding,
                          std::max(1e-3, 30 * std::sqrt(epsilon))};
  if (std::ranges::count(variables.list(), Role::period, &Parameter::role) > 0) {
    settings.periods.resize(observations.points.axes().scale_count());
    for (Index axis = 0; axis < observations.points.dimensions; ++axis) {
      settings.periods[observations.points.axes().scale_of(axis)] =
          likely_periods(observations, axis);
    }
  }
  Search search(settings, observations, request.model);
  search.add_subsamples(observations, request.model.tuning);

  // An approximate likelihood is not worth maximising to the last digit.
  Likelihood& likelihood = search.likelihood();
  const bool exact = type_of(request.model.kind).exact;
  const auto n = static_cast<double>(observations.size());
  const double tolerance = std::max((exact ? 1e-10 : 1e-7) * n, 10 * rounding);
  const double rough =
      std::max({tolerance, 10 * rough_tolerance, likelihood.thin(true) ? 3e-6 * n : 0});
  const bool in_stages = request.choose_smoothness || !exact;
  Candidate top = search.best(in_stages ? rough : tolerance);
  if (request.choose_smoothness) top = choose_smoothness(search, variables, top, rough);
  if (in_stages && top.value != no_value) top = search.settle(top, rough, tolerance);
  if (top.value == no_value) likelihood.refuse();

  Fit found{likelihood.parameters_at(top.x), likelihood.evaluations(),
            likelihood.gradient_seconds(), unidentified_in(variables, top.x, observations.points)};
  const double least_noise = settings.least_noise * found.parameters.signal_variance();
  if (request.precision == Precision::f32 && variables.noise_is_free() &&
      found.parameters.noise < 2 * least_noise && least_noise > 1e-3 * variance) {
    throw InputError(fmt::format(
        "the noise of these values is below {:.2g}, the least that f32 can represent beside their "
        "signal; use the precision f64",
        least_noise));
  }
  // On data without noise, the least noise falls with the signal variance. With many points that
  // alone can drive the variance far below that of the values, and so the noise is held instead.
  const bool at_least_noise = variables.scale_is_free() && variables.noise_is_free() &&
                              found.parameters.noise < 2 * least_noise;
  if (!at_least_noise || found.parameters.signal_variance() > variance / 4) return found;
  FitRequest held = request;
  held.start = found.parameters;
  for (KernelTerm& term : held.start.kernel.terms)
    term.signal_variance *= variance / found.parameters.signal_variance();
  held.start.noise = 100 * settings.least_noise * variance;
  held.options.fixed.emplace_back("noise");
  return fit_within_box(observations, held, make_model);
}

/// An active-set method for the bounds on variances: one that ends outside its bounds is held at
/// the nearer one, and the others are fitted again.
Fit fit_parameters(const Observations& observations, FitRequest request,
                   const ModelMaker& make_model) {
  const std::vector<Parameter> all = request.start.list();
  const std::vector<Interval> limits = request.start.limits(request.options.bounds);
  for (;;) {
    Fit found = fit_within_box(observations, request, for_all_outputs(make_model));
    const std::vector<bool> is_free = request.start.free_of(request.options.fixed);
    std::size_t i = 0;
    const auto nearest = [&] {
      return std::clamp(found.parameters[all[i]], limits[i].low, limits[i].high);
    };
    while (i < all.size() &&
           (!is_free[i] || std::abs(nearest() - found.parameters[all[i]]) <= 1e-12 * nearest()))
      ++i;
    if (i == all.size()) return found;
    request.start = found.parameters;
    request.start[all[i]] = nearest();
    request.options.fixed.push_back(request.start.name_of(all[i]));
  }
}

/// One length scale for the standardised coordinates, given back in each coordinate's own unit.
Fit fit_standardised(Observations observations, FitRequest request, const ModelMaker& make_model) {
  Points& points = observations.points;
  const Axes axes = points.axes();
  const std::vector<double> spreads = spreads_of(points);
  for (std::size_t i = 0; i < points.coordinates.size(); ++i) {
    points.coordinates[i] /= spreads[i % spreads.size()];
  }
  request.model.cache = nullptr;  // it is for the points as they were
  Fit found = fit_parameters(observations, request, make_model);
  found.unidentified.clear();
  for (KernelTerm& term : found.parameters.kernel.terms) {
    for (KernelFactor& factor : term.factors) {
      std::vector<double>& own =
          factor.kind == KernelKind::periodic ? factor.period : factor.length_scale;
      std::vector<double> scaled(axes.scale_count());
      for (Index axis = 0; axis < axes.dimensions; ++axis) {
        scaled[axes.scale_of(axis)] = axes.along(own, axis) * spreads[axis];
      }
      own = scaled;
    }
  }
  return found;
}

}  // namespace

Fit fit(const Observations& observations, FitRequest request, const ModelMaker& make_model) {
  request.model.method = GpMethod::cholesky;  // the gradient needs that factor
  if (!type_of(request.model.kind).exact) request.precision = Precision::f64;
  const Axes axes = observations.points.axes();
  FitRequest split = request;
  if (request.options.ard) split.start.split_by_coordinate(axes, request.options.fixed);
  const std::vector<Parameter> all = split.start.list();
  const std::vector<bool> is_free = split.start.free_of(request.options.fixed);
  bool fits_each = false;
  bool holds_a_distance = false;
  for (std::size_t i = 0; i < all.size(); ++i) {
    if (all[i].role != Role::length_scale && all[i].role != Role::period) continue;
    fits_each = fits_each || (is_free[i] && all[i].axis >= 0);
    holds_a_distance = holds_a_distance || !is_free[i];
  }
  if (!fits_each || axes.scale_count() <= most_fitted_scales) {
    return fit_parameters(observations, split, make_model);
  }
  if (holds_a_distance || !request.options.bounds.empty() ||
      request.start.list().size() == all.size()) {
    throw InputError(
        fmt::format("a fit gives at most {} coordinates length scales of their own, "
                    "and these points have {}; make it isotropic",
                    most_fitted_scales, axes.scale_count()));
  }
  return fit_standardised(observations, request, make_model);
}

}  // namespace penta::gp
