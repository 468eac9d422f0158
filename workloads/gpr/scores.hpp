#pragma once

/// Predictions in the user's terms, and beside the values that they should have come near.

#include <optional>
#include <vector>

#include <penta/gp_options.hpp>

#include "workloads/gpr/input.hpp"

namespace penta::gpr {

/// All but the means are empty if the model gave no variances.
struct Forecast {
  std::vector<double> mean = {};
  std::vector<double> variance = {};
  std::vector<double> lower = {};  ///< of the central 95% interval
  std::vector<double> upper = {};
};

struct Validation {
  std::vector<double> observed;
  Forecast predicted;  ///< with the noise
  Scores scores = {};
};

/// Whether variances and intervals are those of a new observation. They are, unless the user has
/// asked for the variance of the function.
bool with_noise(const Arguments& arguments);

/// The measurement variance of a point that has no standard error of its own, in the model's terms.
double typical_error(const Problem& problem);

/// From the model's prediction at any points. `own` has the squared standard errors of the last.
Forecast forecast_of(const Problem& problem, const Prediction& prediction, bool with_noise,
                     const std::vector<double>& own = {});

/// At the queries.
Forecast reported(const Arguments& arguments, const Problem& problem, const Answer& answer);

/// Of the queries whose true values are given, if any are.
std::optional<Validation> held_out(const Problem& problem, const Answer& answer);

/// Of the data, by `--folds`.
std::optional<Validation> across_folds(const Problem& problem);

/// Of the data, each point left out in turn, if that was asked for.
std::optional<Validation> left_out(const Problem& problem, const Answer& answer);

}  // namespace penta::gpr
