/// The errors here are backward errors, or are scaled by what they depend on. So a tolerance need
/// only follow the precision and the length of the sums, however ill-conditioned K' is.

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>

#include "core/random.hpp"
#include "workloads/gpr/problem.hpp"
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

/// A few evenly spaced queries, the first and the last included.
std::vector<Index> queries_to_check(const Problem& problem, Index most) {
  const Index count = std::min(most, problem.queries.count());
  std::vector<Index> queries = {0};
  for (Index i = 1; i < count; ++i)
    queries.push_back(i * (problem.queries.count() - 1) / (count - 1));
  return queries;
}

Check check_solve(const Problem& problem, const Answer& answer, const Residual& residual) {
  const long double largest_weight = norms_of(answer.weights).largest;
  const long double scale =
      residual.matrix_norm * largest_weight + norms_of(problem.sample.values).largest;
  Check check{0, sum_tolerance(problem.precision, problem.sample.size()), "residual of the solve"};
  for (Index row = 0; row < std::ssize(residual.entries); ++row) {
    const double entry = residual.entries[row];
    check.add(relative(entry, scale), "residual", row, 0, entry);
  }
  return check;
}

Check check_means(const Problem& problem, const Answer& answer) {
  // Only stretches of about √n terms are summed in the problem's precision.
  const auto n = static_cast<double>(problem.sample.size());
  Check check{0, sum_tolerance(problem.precision, std::sqrt(n)) + sum_tolerance(Precision::f64, n),
              "means against a plain sum"};
  const long double scale = problem.hyperparameters.signal_variance * norms_of(answer.weights).sum;
  for (const Index query : queries_to_check(problem, means_checked)) {
    const long double expected = long_dot(covariances_with(problem, query), answer.weights);
    const double found = answer.prediction.mean[query];
    check.add(relative(found - expected, scale), "mean", query, static_cast<double>(expected),
              found);
  }
  return check;
}

/// Through w = K'⁻¹ k. Rounding acts as a change E of K', which moves the variance by wᵀ E w.
Check check_variances(const Problem& problem, const Answer& answer, double matrix_norm) {
  const double signal = problem.hyperparameters.signal_variance;
  Check check{0, sum_tolerance(problem.precision, problem.sample.size()),
              "variances against a full solve"};
  for (const Index query : queries_to_check(problem, variances_checked)) {
    const std::vector<double> k = covariances_with(problem, query);
    const std::vector<double> w = answer.inverse_times(k);
    const Norms norms = norms_of(w);
    const long double scale =
        signal * (1 + norms.sum * norms.sum) + matrix_norm * norms.length * norms.length;
    const long double expected = std::max(0.0L, signal - long_dot(k, w));
    const double found = answer.prediction.variance[query];
    check.add(relative(found - expected, scale), "variance", query, static_cast<double>(expected),
              found);
  }
  return check;
}

/// The residual vouches for the weights and for the factors that gave them, so this sums the
/// likelihood again from those. No determinant exceeds the product of its matrix's diagonal.
Check check_likelihood(const Problem& problem, const Answer& answer) {
  const auto n = static_cast<double>(problem.sample.size());
  long double log_determinant = 0;
  long double scale = n * (1 + epsilon_of(problem.precision) / epsilon_of(Precision::f64));
  for (const double pivot : answer.pivots()) {
    log_determinant += std::log(pivot);
    scale += std::abs(std::log(pivot));
  }
  const double diagonal = problem.hyperparameters.signal_variance + problem.hyperparameters.noise;
  log_determinant = std::min<long double>(log_determinant, n * std::log(diagonal));
  scale += norms_of(problem.sample.values).length * norms_of(answer.weights).length;

  const long double misfit = long_dot(problem.sample.values, answer.weights);
  const long double expected = -(misfit + log_determinant + n * std::log(2 * std::numbers::pi)) / 2;
  const double found = answer.log_marginal_likelihood;
  // Variants take these sums in double. Only the pivots are rounded to the problem's precision.
  Check check{0, sum_tolerance(Precision::f64, n), "likelihood against the pivots"};
  check.add(relative(found - expected, scale), "log_marginal_likelihood", {},
            static_cast<double>(expected), found);
  return check;
}

/// Two steps of inverse iteration come close to the least eigenvalue.
double condition_of(const Problem& problem, const Answer& answer, double matrix_norm) {
  const CounterRandom random(0, 0);
  std::vector<double> vector(problem.sample.size());
  for (Index i = 0; i < std::ssize(vector); ++i) vector[i] = random.symmetric(i);
  for (int step = 0; step < 2; ++step) {
    const auto length = static_cast<double>(norms_of(vector).length);
    for (double& entry : vector) entry /= length;
    vector = answer.inverse_times(vector);
  }
  return static_cast<double>(matrix_norm * norms_of(vector).length);
}

/// A single team's answer is checked on the host, so that its profile shows single teams alone.
Backend backend_for_check(const Request& request) {
  if (!request.variant_info.one_team || request.backend != Backend::cuda) return request.backend;
  const std::vector<Backend> built = built_backends();
  return built[built.size() - 2];
}

}  // namespace

std::vector<Check> check(const Request& request, const Problem& problem, Answer& answer) {
  const Residual residual =
      request.variant == "kronecker"
          ? grid_residual(problem, answer.weights)
          : dense_residual(backend_for_check(request), problem, answer.weights);
  std::vector<Check> checks = {check_solve(problem, answer, residual), check_means(problem, answer),
                               check_likelihood(problem, answer)};
  if (problem.variance) checks.push_back(check_variances(problem, answer, residual.matrix_norm));

  Diagnosis& diagnosis = answer.diagnosis;
  diagnosis.solve_residual = checks.front().error;
  diagnosis.condition = condition_of(problem, answer, residual.matrix_norm);
  diagnosis.digits_left = -std::log10(diagnosis.condition * epsilon_of(problem.precision));
  if (request.arguments.given("factor-residual") && answer.factor_residual) {
    diagnosis.factor_residual = answer.factor_residual();
    checks.push_back({*diagnosis.factor_residual,
                      sum_tolerance(problem.precision, problem.sample.size()),
                      "residual of the factors"});
  }
  return checks;
}

/// Two right answers differ by their rounding errors, times the condition.
Check compare(const Problem& problem, const Answer& answer, const Answer& reference) {
  Check check{0,
              sum_tolerance(problem.precision, problem.sample.size()) +
                  16 * epsilon_of(problem.precision) * answer.diagnosis.condition,
              "every element against the reference"};
  // Errors are shares of the largest weight, the largest value and the signal variance.
  constexpr double widest_useful_tolerance = 0.5;
  check.inconclusive = !(check.tolerance < widest_useful_tolerance);
  const auto add_all = [&](const char* name, const std::vector<double>& found,
                           const std::vector<double>& expected, double scale) {
    for (Index i = 0; i < std::ssize(expected); ++i) {
      check.add(relative(found[i] - expected[i], scale), name, i, expected[i], found[i]);
    }
  };
  add_all("weight", answer.weights, reference.weights, norms_of(reference.weights).largest);
  add_all("mean", answer.prediction.mean, reference.prediction.mean,
          std::max(norms_of(problem.sample.values).largest,
                   norms_of(reference.prediction.mean).largest));
  add_all("variance", answer.prediction.variance, reference.prediction.variance,
          problem.hyperparameters.signal_variance);

  const double expected = reference.log_marginal_likelihood;
  const double found = answer.log_marginal_likelihood;
  const long double scale = std::abs(expected) + problem.sample.size() +
                            long_dot(problem.sample.values, reference.weights);
  check.add(relative(found - expected, scale), "log_marginal_likelihood", {}, expected, found);
  return check;
}

}  // namespace penta::gpr
