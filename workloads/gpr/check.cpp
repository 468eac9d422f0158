/// The errors here are backward errors, or are scaled by what they depend on. So a tolerance need
/// only follow the precision and the length of the sums, however ill-conditioned K' is.

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <numbers>

#include "core/random.hpp"
#include "workloads/gpr/check.hpp"
#include "workloads/gpr/joint.hpp"
#include "workloads/gpr/norms.hpp"
#include "workloads/gpr/plain_kernel.hpp"
#include "workloads/gpr/plain_trend.hpp"
#include "workloads/gpr/residual.hpp"

namespace penta::gpr {
namespace {

constexpr Index means_checked = 8;
constexpr Index variances_checked = 2;
constexpr Index precisions_checked = 3;
constexpr double widest_useful_tolerance = 0.5;

/// What all the checks of one answer need.
struct Context {
  const Problem& problem;
  const Answer& answer;
  PlainKernel kernel;
  PlainTrend trend;
  double matrix_norm;
  double tolerance;  ///< for sums over all points
};

/// k, for one query.
std::vector<double> covariances_with(const Context& context, Index query) {
  const Problem& problem = context.problem;
  std::vector<double> k(problem.sample.size());
  for (Index i = 0; i < std::ssize(k); ++i) {
    k[i] = context.kernel(problem.sample.points[i], problem.queries[query]);
  }
  return k;
}

/// It also completes the residual, with the trend and the points' own variances.
Check check_solve(const Context& context, Residual& residual) {
  const gp::Observations& sample = context.problem.sample;
  const std::vector<double>& z = context.answer.weights;
  const long double scale =
      context.matrix_norm * (norms_of(z).largest + context.trend.removed_weights().largest) +
      norms_of(sample.values).largest;
  Check check{0, context.tolerance, "residual of the solve"};
  for (Index row = 0; row < std::ssize(residual.entries); ++row) {
    const Rounded trend = context.trend.mean_at(sample.points[row]);
    const double entry = residual.entries[row] =
        static_cast<double>(residual.entries[row] + sample.variance(row) * z[row] + trend.value);
    check.add(relative(entry, scale + trend.size), "residual", row, 0, entry);
  }
  return check;
}

Check check_means(const Context& context) {
  const Problem& problem = context.problem;
  const Answer& answer = context.answer;
  // Only stretches of about √n terms are summed in the problem's precision.
  const auto n = static_cast<double>(problem.sample.size());
  Check check{0,
              sum_tolerance(problem.precision, std::sqrt(n)) + sum_tolerance(Precision::f64, n) +
                  phase_tolerance(problem),
              "means against a plain sum"};
  const long double scale = problem.parameters.signal_variance() * norms_of(answer.weights).sum;
  for (const Index query : some_of(problem.queries.count(), means_checked)) {
    const Rounded trend = context.trend.mean_at(problem.queries[query]);
    const long double expected =
        long_dot(covariances_with(context, query), answer.weights) + trend.value;
    add(check, "mean", query, {expected, scale + trend.size}, answer.prediction.mean[query]);
  }
  return check;
}

/// Through w = K'⁻¹ k. Rounding acts as a change E of K', which moves the variance by wᵀ E w.
Check check_variances(const Context& context) {
  const Problem& problem = context.problem;
  const double signal = problem.parameters.signal_variance();
  Check check{0, context.tolerance, "variances against a full solve"};
  for (const Index query : some_of(problem.queries.count(), variances_checked)) {
    const std::vector<double> k = covariances_with(context, query);
    const std::vector<double> w = context.answer.inverse_times(k);
    const Norms norms = norms_of(w);
    const Rounded trend = context.trend.variance_at(problem.queries[query], w);
    const long double scale = signal * (1 + norms.sum * norms.sum) +
                              context.matrix_norm * norms.length * norms.length + trend.size;
    const long double expected = std::max(0.0L, signal - long_dot(k, w)) + trend.value;
    add(check, "variance", query, {expected, scale}, context.answer.prediction.variance[query]);
  }
  return check;
}

/// Leave-one-out rests on the diagonal of the inverse. `columns` are some of the inverse's, as
/// solves give them.
Check check_precisions(const Context& context,
                       const std::map<Index, std::vector<double>>& columns) {
  Check check{0, context.tolerance, "leave-one-out against a full solve"};
  for (const auto& [row, w] : columns) {
    const long double length = norms_of(w).length;
    const Rounded trend = context.trend.variance_at({}, w);
    const long double scale = w[row] + context.matrix_norm * length * length + trend.size;
    add(check, "precision", row, {w[row] - trend.value, scale},
        context.answer.diagnosis.precisions[row]);
  }
  return check;
}

/// The residual vouches for the weights and for the factors that gave them, so this sums the
/// likelihood again from those. No determinant exceeds the product of its matrix's diagonal.
Check check_likelihood(const Context& context) {
  const Problem& problem = context.problem;
  const Answer& answer = context.answer;
  const auto n = static_cast<double>(problem.sample.size());
  long double log_determinant = 0;
  long double scale = n * (1 + epsilon_of(problem.precision) / epsilon_of(Precision::f64));
  for (const double pivot : answer.pivots()) {
    log_determinant += std::log(pivot);
    scale += std::abs(std::log(pivot));
  }
  const double diagonal = problem.parameters.signal_variance() + problem.parameters.noise;
  long double most = 0;
  for (Index i = 0; i < problem.sample.size(); ++i)
    most += std::log(diagonal + problem.sample.variance(i));
  log_determinant = std::min(log_determinant, most);
  scale += norms_of(problem.sample.values).length * norms_of(answer.weights).length;

  const Rounded trend = context.trend.likelihood_terms();
  scale += trend.size;

  const long double quadratic_form = long_dot(problem.sample.values, answer.weights);
  const long double expected =
      -(quadratic_form + log_determinant + n * std::log(2 * std::numbers::pi) + trend.value) / 2;
  // Variants take these sums in double. Only the pivots are rounded to the problem's precision.
  Check check{0, sum_tolerance(Precision::f64, n), "likelihood against the pivots"};
  add(check, "log_marginal_likelihood", {}, {expected, scale}, answer.log_marginal_likelihood);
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

/// The condition number only bounds the error. One step of iterative refinement measures it: the
/// residual r moves a mean by kᵀ K'⁻¹ r.
void require_accurate_means(const Context& context, const Residual& residual) {
  const Problem& problem = context.problem;
  const Answer& answer = context.answer;
  const std::vector<double> correction = answer.inverse_times(residual.entries);
  const auto [low, high] = std::ranges::minmax(problem.sample.values);
  for (const Index query : some_of(problem.queries.count(), means_checked)) {
    const auto error =
        static_cast<double>(std::abs(long_dot(covariances_with(context, query), correction)));
    const double deviation =
        problem.variance ? std::sqrt(answer.prediction.variance[query] + problem.parameters.noise)
                         : 0;
    if (!(error > std::max({1e-3 * (high - low), 1e-6 * std::max(-low, high), 0.1 * deviation})))
      continue;
    throw InputError(
        fmt::format("rounding in {} moves the mean of query {} by about {:.2g}, as the condition "
                    "number is about {:.2g}; {}raise --noise",
                    name_of(problem.precision), query + 1, error, answer.diagnosis.condition,
                    problem.precision == Precision::f32 ? "use --precision f64, or " : ""));
  }
}

/// A single team's answer is checked on the host, so that its profile shows single teams alone.
Backend backend_for_check(const Request& request) {
  if (!request.variant_info.one_team || request.backend != Backend::cuda) return request.backend;
  const std::vector<Backend> built = built_backends();
  return built[built.size() - 2];
}

std::vector<Check> check_exact(const Request& request, const Problem& problem, Answer& answer) {
  Residual residual = gp::type_of(problem.model.kind).any_points
                          ? dense_residual(backend_for_check(request), problem, answer.weights)
                          : grid_residual(problem, answer.weights);
  // A point's own variance is left out of the norm: a large one makes nothing less accurate.
  const std::vector<double>& own = problem.sample.variances;
  const double matrix_norm = residual.matrix_norm + (own.empty() ? 0 : std::ranges::min(own));
  const Index n = problem.sample.size();
  const Context context{problem,
                        answer,
                        {problem.parameters.kernel, problem.sample.points.axes()},
                        {problem, answer, matrix_norm},
                        matrix_norm,
                        sum_tolerance(problem.precision, n) + phase_tolerance(problem)};
  std::vector<Check> checks = {check_solve(context, residual), check_means(context),
                               check_likelihood(context)};
  if (problem.variance) checks.push_back(check_variances(context));
  if (problem.sample.trend != Trend::none) checks.push_back(context.trend.check(context.tolerance));

  Diagnosis& diagnosis = answer.diagnosis;
  diagnosis.matrix_norm = matrix_norm;
  diagnosis.solve_residual = checks.front().error;
  diagnosis.condition = condition_of(problem, answer, matrix_norm);
  diagnosis.digits_left = -std::log10(diagnosis.condition * epsilon_of(problem.precision));
  if (problem.grid == 0 && diagnosis.digits_left < few_digits && checks.front().passed() &&
      !request.arguments.given("accept-rounding")) {
    require_accurate_means(context, residual);
  }
  if (request.arguments.given("factor-residual") && answer.factor_residual) {
    diagnosis.factor_residual = answer.factor_residual();
    checks.push_back({*diagnosis.factor_residual,
                      sum_tolerance(problem.precision, problem.sample.size()),
                      "residual of the factors"});
  }
  if (problem.leave_one_out) {  // last, since the inverse replaces the factors
    std::map<Index, std::vector<double>> columns;
    for (const Index row : some_of(n, precisions_checked)) {
      std::vector<double> unit(n);
      unit[row] = 1;
      columns[row] = answer.inverse_times(unit);
    }
    diagnosis.precisions = answer.precisions();
    checks.push_back(check_precisions(context, columns));
  }
  return checks;
}

}  // namespace

double phase_tolerance(const Problem& problem) {
  const gp::Points& points = problem.sample.points;
  double span = 0;
  for (Index axis = 0; axis < points.dimensions; ++axis) {
    const gp::Interval data = points.extent(axis);
    const gp::Interval queries = problem.queries.extent(axis);
    span = std::hypot(span, std::max(data.high, queries.high) - std::min(data.low, queries.low));
  }
  double roundings = 0;
  for (const KernelTerm& term : problem.parameters.kernel.terms) {
    for (const KernelFactor& factor : term.factors) {
      if (factor.kind != KernelKind::periodic) continue;
      roundings +=
          8 * span / std::ranges::min(factor.period) / std::ranges::min(factor.length_scale);
    }
  }
  return roundings * epsilon_of(problem.precision);
}

std::vector<Index> some_of(Index count, Index most) {
  most = std::min(most, count);
  std::vector<Index> chosen = {0};
  for (Index i = 1; i < most; ++i) chosen.push_back(i * (count - 1) / (most - 1));
  return chosen;
}

std::vector<Check> check(const Request& request, const Problem& problem, Answer& answer) {
  std::vector<Check> checks = answer.conditioning != nullptr
                                  ? check_conditionals(problem, answer)
                                  : check_exact(request, problem, answer);
  for (Check& one : checks) one.inconclusive = !(one.tolerance < widest_useful_tolerance);
  for (const Check& one : add_joint_posterior(request, problem, answer)) checks.push_back(one);
  checks.insert(checks.end(), problem.fold_checks.begin(), problem.fold_checks.end());
  return checks;
}

/// Two right answers differ by their rounding errors, times the condition.
Check compare(const Problem& problem, const Answer& answer, const Answer& reference) {
  Check check{0,
              sum_tolerance(problem.precision, problem.sample.size()) +
                  (16 * epsilon_of(problem.precision) + phase_tolerance(problem)) *
                      answer.diagnosis.condition,
              "every element against the reference"};
  // Errors are shares of the largest weight, the largest value and the signal variance.
  check.inconclusive = !(check.tolerance < widest_useful_tolerance);
  const auto add_all = [&](const char* name, const std::vector<double>& found,
                           const std::vector<double>& expected, double scale) {
    for (Index i = 0; i < std::ssize(expected); ++i) {
      check.add(relative(found[i] - expected[i], scale), name, i, expected[i], found[i]);
    }
  };
  // A trend may leave nothing but rounding errors for the weights to explain.
  const double least_weight =
      problem.sample.trend == Trend::none
          ? 0
          : norms_of(problem.sample.values).largest / answer.diagnosis.matrix_norm;
  add_all("weight", answer.weights, reference.weights,
          std::max(norms_of(reference.weights).largest, least_weight));
  add_all("mean", answer.prediction.mean, reference.prediction.mean,
          std::max(norms_of(problem.sample.values).largest,
                   norms_of(reference.prediction.mean).largest));
  add_all("variance", answer.prediction.variance, reference.prediction.variance,
          std::max(problem.parameters.signal_variance(),
                   norms_of(reference.prediction.variance).largest));

  const double expected = reference.log_marginal_likelihood;
  const double found = answer.log_marginal_likelihood;
  const long double scale =
      std::abs(expected) + problem.sample.size() + reference.evidence.quadratic_form;
  check.add(relative(found - expected, scale), "log_marginal_likelihood", {}, expected, found);
  return check;
}

}  // namespace penta::gpr
