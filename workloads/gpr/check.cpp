/// The errors here are backward errors, or are scaled by what they depend on. So a tolerance need
/// only follow the precision and the length of the sums, however ill-conditioned K' is.

#include "workloads/gpr/check.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "core/random.hpp"
#include "gp/model.hpp"
#include "workloads/gpr/residual.hpp"

namespace penta::gpr {
namespace {

constexpr Index means_checked = 8;
constexpr Index variances_checked = 2;

double epsilon_of(Precision precision) {
  return with_real(precision,
                   []<class T>(T) -> double { return std::numeric_limits<T>::epsilon(); });
}

/// Rounding errors in a sum of n terms grow like √n.
double sum_tolerance(Precision precision, double terms) {
  return (16 + 2 * std::sqrt(terms)) * epsilon_of(precision);
}

/// Unlike std::max, it keeps a NaN.
double worse(double a, double b) { return std::isnan(b) || b > a ? b : a; }

double relative(long double error, long double scale) {
  return error == 0 ? 0 : static_cast<double>(std::abs(error) / scale);
}

struct Norms {
  long double sum = 0;
  long double length = 0;
  double largest = 0;
};

Norms norms_of(const std::vector<double>& vector) {
  Norms norms;
  for (const double entry : vector) {
    norms.sum += std::abs(entry);
    norms.length += static_cast<long double>(entry) * entry;
    norms.largest = worse(norms.largest, std::abs(entry));
  }
  norms.length = std::sqrt(norms.length);
  return norms;
}

long double long_dot(const std::vector<double>& a, const std::vector<double>& b) {
  long double sum = 0;
  for (std::size_t i = 0; i < a.size(); ++i) sum += static_cast<long double>(a[i]) * b[i];
  return sum;
}

/// k, for one query.
std::vector<double> covariances_with(const Problem& problem, Index query) {
  const std::span<const double> at = problem.queries[query];
  std::vector<double> k(problem.sample.size());
  for (Index i = 0; i < std::ssize(k); ++i) {
    double squared = 0;
    for (std::size_t axis = 0; axis < at.size(); ++axis) {
      const double apart =
          (problem.sample.points[i][axis] - at[axis]) / problem.hyperparameters.length_scale;
      squared += apart * apart;
    }
    k[i] = problem.hyperparameters.signal_variance * std::exp(-squared);
  }
  return k;
}

/// The worst error among a few evenly spaced queries, the first and the last included.
double worst_of_queries(const Problem& problem, Index most,
                        const std::function<double(Index)>& error_at) {
  const Index count = std::min(most, problem.queries.count());
  double worst = error_at(0);
  for (Index i = 1; i < count; ++i) {
    worst = worse(worst, error_at(i * (problem.queries.count() - 1) / (count - 1)));
  }
  return worst;
}

Check check_means(const Problem& problem, const Answer& answer) {
  const long double scale = problem.hyperparameters.signal_variance * norms_of(answer.weights).sum;
  const double error = worst_of_queries(problem, means_checked, [&](Index query) {
    return relative(
        answer.prediction.mean[query] - long_dot(covariances_with(problem, query), answer.weights),
        scale);
  });
  // Only stretches of about √n terms are summed in the problem's precision.
  const auto n = static_cast<double>(problem.sample.size());
  return {error, sum_tolerance(problem.precision, std::sqrt(n)) + sum_tolerance(Precision::f64, n),
          "means against a plain sum"};
}

/// Through w = K'⁻¹ k. Rounding acts as a change E of K', which moves the variance by wᵀ E w.
Check check_variances(const Problem& problem, Solution& solution, const Answer& answer,
                      double matrix_norm) {
  const double signal = problem.hyperparameters.signal_variance;
  const double error = worst_of_queries(problem, variances_checked, [&](Index query) {
    const std::vector<double> k = covariances_with(problem, query);
    const std::vector<double> w = solution.inverse_times(k);
    const Norms norms = norms_of(w);
    const long double expected = std::max(0.0L, signal - long_dot(k, w));
    return relative(
        answer.prediction.variance[query] - expected,
        signal * (1 + norms.sum * norms.sum) + matrix_norm * norms.length * norms.length);
  });
  return {error, sum_tolerance(problem.precision, problem.sample.size()),
          "variances against a full solve"};
}

/// Only `--verify full` can afford a second determinant. But every pivot lies between the least
/// that is accepted and the diagonal, which bounds the likelihood.
Check check_likelihood(const Problem& problem, const Answer& answer) {
  const Index n = problem.sample.size();
  const auto misfit = static_cast<double>(long_dot(problem.sample.values, answer.weights));
  const auto with_pivots = [&](double pivot) {
    return gp::Evidence{n, misfit, n * std::log(pivot)}.log_marginal_likelihood();
  };
  const double diagonal = problem.hyperparameters.signal_variance + problem.hyperparameters.noise;
  const double likelihood = answer.log_marginal_likelihood;
  const double nearest =
      std::clamp(likelihood, with_pivots(diagonal),
                 with_pivots(std::min(1.0, n * epsilon_of(problem.precision)) * diagonal));
  const long double scale =
      n * (1 + std::abs(std::log(diagonal))) +
      norms_of(problem.sample.values).length * norms_of(answer.weights).length;
  return {relative(likelihood - nearest, scale), sum_tolerance(problem.precision, n),
          "bounds on the likelihood"};
}

/// Two steps of inverse iteration come close to the least eigenvalue.
double condition_of(const Problem& problem, Solution& solution, double matrix_norm) {
  const CounterRandom random(0, 0);
  std::vector<double> vector(problem.sample.size());
  for (Index i = 0; i < std::ssize(vector); ++i) vector[i] = random.symmetric(i);
  for (int step = 0; step < 2; ++step) {
    const auto length = static_cast<double>(norms_of(vector).length);
    for (double& entry : vector) entry /= length;
    vector = solution.inverse_times(vector);
  }
  return static_cast<double>(matrix_norm * norms_of(vector).length);
}

/// Two right answers differ by their rounding errors, times the condition.
Check compare_with_reference(const Problem& problem, const Request& request, const Answer& answer,
                             double condition) {
  Problem exact = problem;
  exact.precision = Precision::f64;
  const std::unique_ptr<Solution> reference = variants().factory("reference")(exact, request);
  Stopwatch unused;
  reference->run(unused);
  const Answer expected = reference->answer();

  const double likelihood = expected.log_marginal_likelihood;
  const long double likelihood_scale = std::abs(likelihood) + problem.sample.size() +
                                       long_dot(problem.sample.values, expected.weights);
  double error = relative(answer.log_marginal_likelihood - likelihood, likelihood_scale);
  const auto compare = [&](const std::vector<double>& got, const std::vector<double>& wanted,
                           double scale) {
    for (std::size_t i = 0; i < wanted.size(); ++i)
      error = worse(error, relative(got[i] - wanted[i], scale));
  };
  compare(answer.weights, expected.weights, norms_of(expected.weights).largest);
  compare(answer.prediction.mean, expected.prediction.mean,
          std::max(norms_of(problem.sample.values).largest,
                   norms_of(expected.prediction.mean).largest));
  compare(answer.prediction.variance, expected.prediction.variance,
          problem.hyperparameters.signal_variance);
  return {error,
          sum_tolerance(problem.precision, problem.sample.size()) +
              16 * epsilon_of(problem.precision) * condition,
          "every element against the reference"};
}

/// A single team's answer is checked on the host, so that its profile shows single teams alone.
Backend backend_for_check(const Request& request) {
  const auto variant = std::ranges::find(variants().variants(), request.variant, &Variant::name);
  if (!variant->one_team || request.backend != Backend::cuda) return request.backend;
  const std::vector<Backend> built = built_backends();
  return built[built.size() - 2];
}

}  // namespace

Diagnosis diagnose(const Problem& problem, const Request& request, Solution& solution,
                   const Answer& answer) {
  const Residual residual =
      request.variant == "kronecker"
          ? grid_residual(problem, answer.weights)
          : dense_residual(backend_for_check(request), problem, answer.weights);
  const long double largest_weight = norms_of(answer.weights).largest;
  Diagnosis diagnosis{.solve_residual = relative(norms_of(residual.entries).largest,
                                                 residual.matrix_norm * largest_weight +
                                                     norms_of(problem.sample.values).largest),
                      .condition = condition_of(problem, solution, residual.matrix_norm)};
  diagnosis.digits_left = -std::log10(diagnosis.condition * epsilon_of(problem.precision));

  const double tolerance = sum_tolerance(problem.precision, problem.sample.size());
  std::vector<Check>& checks = diagnosis.checks;
  checks.push_back({diagnosis.solve_residual, tolerance, "residual of the solve"});
  checks.push_back(check_means(problem, answer));
  checks.push_back(check_likelihood(problem, answer));
  if (problem.variance)
    checks.push_back(check_variances(problem, solution, answer, residual.matrix_norm));
  if (request.arguments.given("factor-residual"))
    diagnosis.factor_residual = solution.factor_residual();
  if (diagnosis.factor_residual)
    checks.push_back({*diagnosis.factor_residual, tolerance, "residual of the factors"});
  if (request.verify_full)
    checks.push_back(compare_with_reference(problem, request, answer, diagnosis.condition));
  return diagnosis;
}

}  // namespace penta::gpr
