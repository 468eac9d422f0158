#pragma once

/// A Gaussian process as a sequence of steps, so that each can be timed. K' = K + tI is the
/// covariance of the observed values f, and the weights are z = K'⁻¹ f.

#include <span>
#include <vector>

#include <penta/gp_options.hpp>
#include <penta/matrix_ref.hpp>

namespace penta::gp {

/// The two terms of the likelihood that depend on the data.
struct Evidence {
  Index size = 0;
  double misfit = 0;           ///< fᵀ K'⁻¹ f
  double log_determinant = 0;  ///< of K'

  [[nodiscard]] double log_marginal_likelihood() const;
};

/// Matrices given to a model lie in its back end's memory. Steps are queued unless they say that
/// they wait. They throw NotPositiveDefinite if K' cannot be solved with.
template <class T>
class Model {
 public:
  virtual ~Model() = default;

  /// In this order. From assemble() on, they may be repeated with other hyperparameters.
  virtual void upload() = 0;
  virtual void assemble(const Hyperparameters& hyperparameters) = 0;
  virtual void factor() = 0;
  virtual void solve() = 0;
  /// Waits, and brings the weights to the host.
  virtual Evidence evidence() = 0;

  Evidence train(const Hyperparameters& hyperparameters) {
    assemble(hyperparameters);
    factor();
    solve();
    return evidence();
  }

  /// Allocates what predictions at this many points need, up to a bound. Call it before them.
  virtual void reserve(Index queries, bool variance) = 0;
  virtual void predict_mean(MatrixRef<const T> queries, double prior_mean, MatrixRef<T> mean) = 0;
  virtual void predict_variance(MatrixRef<const T> queries, MatrixRef<T> variance) = 0;

  /// For checks: z as evidence() left it, and K'⁻¹ b, which waits.
  virtual std::vector<double> weights() = 0;
  virtual std::vector<double> inverse_times(std::span<const double> b) = 0;
  /// Also for checks, after evidence(): the n numbers whose product is the determinant of K'.
  virtual std::vector<double> pivots() = 0;
};

/// Throws InputError for hyperparameters that are out of range, or beyond that of T.
template <class T>
void validate(const Hyperparameters& hyperparameters);

/// A pivot of K' must lie above this: n ε times its diagonal entries.
template <class T>
double pivot_limit(Index size, const Hyperparameters& hyperparameters);

/// Throws NotPositiveDefinite.
[[noreturn]] void refuse_pivot(Index row, double pivot);

/// How many queries go through the workspace for variances at a time.
Index panel_queries(Index size, GpMethod method, bool host);

/// The bytes that a dense model takes in its back end's memory.
double dense_model_bytes(Index size, Index dimensions, int element_bytes, bool variance, bool host);

}  // namespace penta::gp
