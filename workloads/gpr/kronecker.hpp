#pragma once

#include <memory>

#include <penta/tuning.hpp>

#include "gp/model.hpp"
#include "workloads/gpr/problem.hpp"

namespace penta::gpr {

/// The model of a problem on the grid. A matrix that it refuses has no one row to blame, so its
/// NotPositiveDefinite holds the row -1 and the least eigenvalue.
template <class T>
std::unique_ptr<gp::Model<T>> kronecker_model(Backend backend, const Problem& problem,
                                              const Tuning& tuning);

}  // namespace penta::gpr
