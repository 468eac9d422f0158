#pragma once

/// Predictions beside the values that they should have come near.

#include <optional>
#include <vector>

#include <penta/gp_options.hpp>

#include "workloads/gpr/input.hpp"

namespace penta::gpr {

/// In the user's terms.
struct Validation {
  std::vector<double> observed;
  Prediction predicted;  ///< its variances include the noise
  Scores scores = {};
};

/// The variance of a new observation about the function: the noise, and with `--sigma` the mean
/// of the data's own variances.
double typical_noise(const Problem& problem);

/// At the queries, with the variances that were asked for.
Prediction reported(const Arguments& arguments, const Problem& problem, const Answer& answer);

/// Of the queries whose true values are given, if any are.
std::optional<Validation> held_out(const Arguments& arguments, const Problem& problem,
                                   const Answer& answer);

/// Of the data, each point left out in turn, if that was asked for.
std::optional<Validation> left_out(const Problem& problem, const Answer& answer);

}  // namespace penta::gpr
