#pragma once

#include <functional>
#include <memory>

#include "gp/model.hpp"
#include "gp/observations.hpp"

namespace penta::gp {

/// Makes a model of the observations that are being fitted, or of a smaller part of them.
using ModelMaker = std::function<std::unique_ptr<Trainable>(const Observations&)>;

struct Fit {
  Parameters parameters;
  int evaluations = 0;          ///< of the likelihood of all observations
  double gradient_seconds = 0;  ///< the fastest of them that also gave the gradient
};

/// Maximises the marginal likelihood, with `given` among the starting points. `epsilon` is that of
/// the models' precision. Throws InputError for values that have no such maximum.
Fit fit(const Observations& observations, Parameters given, const FitOptions& options,
        const ModelMaker& make_model, double epsilon);

}  // namespace penta::gp
