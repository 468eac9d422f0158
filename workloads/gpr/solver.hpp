#pragma once

/// The phases that every variant of gpr shares. Most variants bring only their linear algebra.

#include <memory>
#include <optional>

#include <penta/tuning.hpp>

#include "gp/kernels.hpp"
#include "gp/linear_solver.hpp"
#include "gp/model.hpp"
#include "workloads/gpr/problem.hpp"

namespace penta::gpr {

Solver one_team_basic(const Request& request, const Problem& problem);
Solver one_team_blocked(const Request& request, const Problem& problem);
Solver one_team(const Request& request, const Problem& problem);
Solver tuned(const Request& request, const Problem& problem);
Solver kronecker(const Request& request, const Problem& problem);

/// Builds K' in full, has `linear_algebra` factor it and solve with it, and predicts. `spread` is
/// for the kernels that build and predict.
template <class T>
Solver make_solver(const Request& request, const Problem& problem,
                   std::unique_ptr<gp::LinearSolver<T>> linear_algebra, gp::Spread spread = {},
                   const std::optional<Launch>& launch = {});

/// The same, with the tile engine's linear algebra.
Solver make_solver(const Request& request, const Problem& problem, const Tuning& tuning);

/// Times the steps of any model, and moves the queries and their answers.
template <class T>
Solver make_solver(const Request& request, const Problem& problem,
                   const std::shared_ptr<gp::Model<T>>& model, const Launch& launch);

/// The model of a problem on the grid. A matrix that it refuses has no one row to blame, so its
/// NotPositiveDefinite holds the row -1 and the least eigenvalue.
template <class T>
std::unique_ptr<gp::Model<T>> kronecker_model(Backend backend, const Problem& problem,
                                              const Tuning& tuning);

}  // namespace penta::gpr
