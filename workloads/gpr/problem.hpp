#pragma once

/// Gaussian process regression. For n points with values f, and each query q:
///
///     K'[i][j] = s exp(-|r_i - r_j|² / l²) + (i == j ? t : 0)        assemble
///     K' = L Lᵀ, or L U                                              factor
///     K' z = f                                                       solve
///     k[i] = s exp(-|r_i - q|² / l²);  mean = kᵀ z;  variance = s - kᵀ K'⁻¹ k      predict

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include <penta/gp_options.hpp>

#include "core/stopwatch.hpp"
#include "gp/sample.hpp"
#include "gp/solver.hpp"
#include "harness/request.hpp"
#include "harness/variants.hpp"

namespace penta::gpr {

/// What a variant solves. Its prior mean is zero, and its numbers are exact in its precision.
struct Problem {
  gp::Sample sample;
  gp::Points queries;
  Index grid = 0;  ///< m, if the points are the m x m grid
  Hyperparameters hyperparameters;
  GpMethod method = GpMethod::cholesky;
  Precision precision = Precision::f64;
  bool variance = false;
};

struct Prediction {
  std::vector<double> mean;
  std::vector<double> variance;  ///< empty unless it was asked for
};

struct Answer {
  Prediction prediction;
  double log_marginal_likelihood = 0;
  std::vector<double> weights;  ///< z
};

/// A variant with its memory allocated. The problem must outlive it.
class Solution {
 public:
  virtual ~Solution() = default;

  /// Throws NotPositiveDefinite for a refused pivot. The calls below need a run before them.
  virtual void run(Stopwatch& stopwatch) = 0;
  virtual Answer answer() = 0;

  /// Means and variances at other points, from the same factors.
  virtual Prediction predict(const gp::Points& queries) = 0;
  /// K'⁻¹ b, likewise.
  virtual std::vector<double> inverse_times(std::span<const double> b) = 0;
  /// See factor_residual.hpp. Nothing for a variant that has no triangular factors.
  virtual std::optional<double> factor_residual() { return {}; }

  [[nodiscard]] virtual std::optional<Launch> launch() const { return {}; }

  std::string library;  ///< a peer's name and version
  std::vector<std::string> warnings;
};

using Factory = std::function<std::unique_ptr<Solution>(const Problem&, const Request&)>;

VariantTable<Factory>& variants();

/// The rungs.
std::unique_ptr<Solution> one_team_basic(const Problem& problem, const Request& request);
std::unique_ptr<Solution> one_team(const Problem& problem, const Request& request);
std::unique_ptr<Solution> tuned(const Problem& problem, const Request& request);
std::unique_ptr<Solution> kronecker(const Problem& problem, const Request& request);

/// For peers: the assembly and prediction of `tuned`, around another's linear algebra.
template <class T>
std::unique_ptr<Solution> with_solver(const Problem& problem, Backend backend,
                                      std::unique_ptr<gp::Solver<T>> solver,
                                      const std::string& library);

}  // namespace penta::gpr
