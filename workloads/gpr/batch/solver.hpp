#pragma once

#include <functional>

#include <penta/matrix_ref.hpp>

#include "workloads/gpr/problem.hpp"

namespace penta::gpr {

/// In the back end's memory. Each matrix and each vector is contiguous.
template <class T>
struct BatchSystems {
  BatchRef<T> matrices;  ///< their lower triangles
  BatchRef<T> vectors;
  MatrixRef<int> status;  ///< `factor` sets each to 0, unless that matrix is refused
};

/// Cholesky, and its solve, in place.
struct BatchCalls {
  std::function<void()> factor;
  std::function<void()> solve;
};

/// `prepare` is called once, and is not timed.
template <class T>
Solver make_batch_solver(const Request& request, const Problem& problem, bool column_major,
                         const std::function<BatchCalls(const BatchSystems<T>&)>& prepare);

/// With the library's batched calls.
Solver tuned_batch(const Request& request, const Problem& problem);

using SetUp = std::function<Solver(const Request&, const Problem&)>;

/// A variant that solves both kinds of problem. A peer that was not built stays null.
inline SetUp single_or_batch(const SetUp& single, const SetUp& batched) {
  if (!single) return nullptr;
  return [=](const Request& request, const Problem& problem) {
    return (problem.batch ? batched : single)(request, problem);
  };
}

}  // namespace penta::gpr
