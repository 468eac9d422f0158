#pragma once

/// Gaussian process regression. For n points with values f, and each query q:
///
///     K'[i][j] = s exp(-|r_i - r_j|² / l²) + (i == j ? t : 0)        assemble
///     K' = L Lᵀ, or L U                                              factor
///     K' z = f                                                       solve
///     k[i] = s exp(-|r_i - q|² / l²);  mean = kᵀ z;  variance = s - kᵀ K'⁻¹ k      predict
///
/// That is the grid's model. Other kernels change K and k; gp/models/trend.hpp says what a trend
/// adds.

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include <penta/error.hpp>
#include <penta/gp_options.hpp>

#include "gp/fit/fit.hpp"
#include "gp/frame.hpp"
#include "harness/solver.hpp"
#include "harness/workload.hpp"
#include "workloads/gpr/batch/batch.hpp"

namespace penta::gpr {

struct Input;  // in input.hpp

/// A normal distribution of a value or, with `--transform log`, of its logarithm.
struct Predictive {
  double mean;
  double variance;  ///< of the function
  double noise;
  double error = 0;  ///< the variance of the measurement, which does not move the function
};

/// What a variant solves. Its prior mean is zero or a trend, and its numbers are exact in its
/// precision.
struct Problem {
  gp::Observations sample;
  gp::Points queries;
  Index grid = 0;  ///< m, if the points are the m x m grid
  gp::Parameters parameters;
  gp::ModelChoice model = {};
  Precision precision = Precision::f64;
  bool variance = false;
  bool leave_one_out = false;
  bool is_fold = false;  ///< of a cross-validation, which wants nothing but means and variances

  /// Where it came from, which only messages and output need.
  std::shared_ptr<const Input> input = {};
  gp::Frame frame = {};
  bool log_values = false;
  std::optional<gp::Fit> fit = {};
  double fit_seconds = 0;
  std::vector<Predictive> folds = {};  ///< of each point, by the fit that left its fold out
  std::vector<Check> fold_checks = {};
};

using gp::Prediction;

/// A condition number that guarantees fewer than these calls for a closer look.
inline constexpr double few_digits = 3;

/// What the checks measured.
struct Diagnosis {
  double solve_residual = 0;  ///< |K' z - f| / (|K'| |z| + |f|), in the maximum norm
  std::optional<double> factor_residual = {};
  double matrix_norm = 0;
  double condition = 0;                 ///< an estimate, for K'
  double digits_left = 0;               ///< of the weights, at that condition
  std::vector<double> precisions = {};  ///< for leave-one-out
};

struct Answer {
  Prediction prediction;
  double log_marginal_likelihood = 0;
  std::vector<double> weights;  ///< z; of an approximate model only for leave-one-out
  gp::TrendEstimate trend = {};
  gp::Evidence evidence = {};

  /// From the factors that the run left: means and variances at other points.
  std::function<Prediction(const gp::Points&)> predict = {};
  /// Those of gp::JointPosterior, row by row. They are empty for a solver that has none.
  std::function<std::vector<double>(const gp::Points&)> joint_covariance = {};
  std::function<std::vector<double>(const gp::Points&, Index count, std::uint64_t seed)> sample =
      {};
  /// These two are those of gp::Factorization, and are empty for a model that has none.
  std::function<std::vector<double>(std::span<const double> b)> inverse_times = {};
  std::function<std::vector<double>()> pivots = {};
  gp::Conditioning* conditioning = nullptr;  ///< of the solver's model, if that is approximate
  /// As gp::Model::precisions(). After it, the calls above may have to factor K' again.
  std::function<std::vector<double>()> precisions = {};
  /// See factor_residual.hpp. Empty for a variant that has no triangular factors.
  std::function<double()> factor_residual = {};

  Diagnosis diagnosis = {};
  /// In the user's terms: see joint.hpp.
  gp::Rows samples = {};
  gp::Rows covariance = {};
};

using Solver = SolverOf<Answer>;

/// A row of the list of variants. A peer that was not built has no functions.
struct GprVariant {
  Variant info;
  std::function<Solver(const Request&, const Problem&)> set_up;
  std::function<BatchSolver(const Request&, const Batch&)> set_up_batch = nullptr;
};
using Variants = std::vector<GprVariant>;

// workload.cpp
std::unique_ptr<Workload> workload(const Variants& more);
Estimate estimate(const Request& request);
gp::ModelSize size_of(const Request& request, const Problem& problem);
Footprint footprint_of(const Request& request, const gp::ModelChoice& model,
                       const gp::ModelSize& size);
bool wants_variance(const Arguments& arguments);
/// Throws InputError if the model that the options ask for does not support the others.
gp::ModelChoice model_of(const Request& request, const gp::ModelSize& size);

// input.cpp
Problem read_problem(const Request& request);

// fit.cpp
/// The fit is no part of what is timed, so it uses the library's own linear algebra.
void fit_parameters(const Request& request, Problem& problem);

// folds.cpp
/// `--folds`. Call it before the fit, while the problem has the given parameters.
void cross_validate(const Request& request, Problem& problem);

// solver.cpp
/// The library's models, on the request's back end.
gp::ModelMaker model_maker(const Request& request, Precision precision);

// check.cpp
std::vector<Check> check(const Request& request, const Problem& problem, Answer& answer);
Check compare(const Problem& problem, const Answer& answer, const Answer& reference);

// output.cpp
Summary describe(const Request& request, const Problem& problem, const Answer& answer);
/// The same error, with a message that names the point and says what to change.
NotPositiveDefinite explained(const NotPositiveDefinite& error, const Problem& problem);

// output_files.cpp
/// Throws unless the files can be made, here. Call it before the slow work.
void require_outputs(const Arguments& arguments, const Problem& problem);
void write_output(const Request& request, const Problem& problem, const Answer& answer);

}  // namespace penta::gpr
