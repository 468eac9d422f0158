#pragma once

/// Maximum likelihood, with the defaults that the library and the command share.

#include <vector>

#include <penta/error.hpp>

#include "gp/models/model.hpp"
#include "gp/observations.hpp"

namespace penta::gp {

/// With more coordinates than this, their length scales are fitted as one multiple of their
/// spreads.
inline constexpr Index most_fitted_scales = 64;

/// A fitted length scale is at most this many times the extent of the data.
inline constexpr double longest_scale_in_extents = 300;

struct FitRequest {
  Parameters start;
  bool choose_smoothness = false;  ///< of a single kernel, among the Matérn kernels and rbf
  FitOptions options;
  ModelChoice model;
  Precision precision = Precision::f64;
};

struct Fit {
  Parameters parameters;
  int evaluations = 0;          ///< of the likelihood of all observations
  double gradient_seconds = 0;  ///< the fastest of them that also gave the gradient
  /// Length scales so long that the data cannot tell them from any longer one.
  std::vector<Parameter> unidentified = {};
};

/// The trend of a fit whose user has chosen none.
constexpr Trend default_trend(bool center) { return center ? Trend::none : Trend::constant; }

class NothingToFit : public InputError {
 public:
  using InputError::InputError;
};

/// Throws NothingToFit for values whose likelihood has no maximum.
Fit fit(const Observations& observations, FitRequest request, const ModelMaker& make_model);

}  // namespace penta::gp
