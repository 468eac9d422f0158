#pragma once

#include <functional>
#include <memory>

#include "gp/model.hpp"
#include "gp/sample.hpp"

namespace penta::gp {

/// Makes a model of the sample that is being fitted, or of a smaller part of it.
template <class T>
using ModelMaker = std::function<std::unique_ptr<Model<T>>(const Sample&)>;

struct Fit {
  Hyperparameters hyperparameters;
  int evaluations = 0;  ///< of the likelihood of the whole sample
};

/// Maximises the marginal likelihood, with `guess` among the starting points. Throws InputError
/// for values that have no such maximum.
template <class T>
Fit fit(const Sample& sample, const Hyperparameters& guess, const ModelMaker<T>& make_model);

}  // namespace penta::gp
