/// The checks of a model that conditions each point on a few neighbours. Some points and queries
/// are worked through again in extended precision, and the sums over all points are taken again.

#include <algorithm>
#include <cmath>
#include <numbers>

#include "gp/models/vecchia/neighbors.hpp"
#include "workloads/gpr/check.hpp"
#include "workloads/gpr/norms.hpp"
#include "workloads/gpr/plain_conditional.hpp"
#include "workloads/gpr/plain_trend.hpp"

namespace penta::gpr {
namespace {

constexpr Index points_checked = 5;
constexpr Index queries_checked = 8;

/// A target, given its neighbours. Each number has the size by which rounding may move it.
class Kriging {
 public:
  /// For a row of the data, or with the row -1 for a query.
  Kriging(const Problem& problem, const Answer& answer, std::vector<Index> rows, Index row,
          std::span<const double> target)
      : problem_(problem),
        answer_(answer),
        rows_(std::move(rows)),
        row_(row),
        plain_(factored(target)) {}

  [[nodiscard]] Rounded variance() const { return {plain_.variance(), norm() * reach() * reach()}; }

  /// Side 0 is the value less the trend, and the others are the trend's whitened basis.
  [[nodiscard]] Rounded unexplained(Index side) const {
    std::vector<long double> numbers;
    long double largest = 0;
    for (std::size_t i = 0; i < points_.size(); ++i) {
      const Index row = i < rows_.size() ? rows_[i] : row_;
      const Rounded polynomial = polynomial_at(answer_.trend, side, points_[i]);
      const double value = side == 0 && row >= 0 ? problem_.sample.values[row] : 0;
      numbers.push_back(side == 0 ? value - polynomial.value : polynomial.value);
      largest = std::max(largest, std::abs(value) + polynomial.size);
    }
    long double solved = 0;
    for (const long double entry : plain_.solve(numbers)) solved += std::abs(entry);
    return {plain_.unexplained(numbers), reach() * (largest + norm() * solved)};
  }

  /// The sum of the squares of the other sides.
  [[nodiscard]] Rounded trend_variance() const {
    Rounded sum;
    for (Index side = 1; side <= basis_size(answer_.trend); ++side) {
      const Rounded left = unexplained(side);
      sum.value += left.value * left.value;
      sum.size += left.size * (2 * std::abs(left.value) + left.size * epsilon_of(Precision::f64));
    }
    return sum;
  }

 private:
  PlainConditional<long double> factored(std::span<const double> target) {
    std::vector<double> noises;
    for (const Index row : rows_) {
      points_.push_back(problem_.sample.points[row]);
      noises.push_back(problem_.parameters.noise + problem_.sample.variance(row));
    }
    points_.push_back(target);
    noises.push_back(row_ < 0 ? 0 : problem_.parameters.noise + problem_.sample.variance(row_));
    own_noise_ = noises.back();
    return {{problem_.parameters.kernel, problem_.sample.points.axes()}, points_, noises};
  }

  [[nodiscard]] double norm() const {
    return 2 * problem_.parameters.signal_variance() + problem_.parameters.noise + own_noise_;
  }

  /// The 1-norm of the kriging weights, with the target's own.
  [[nodiscard]] long double reach() const {
    long double sum = 1;
    for (const long double weight : plain_.weights()) sum += std::abs(weight);
    return sum;
  }

  const Problem& problem_;
  const Answer& answer_;
  std::vector<Index> rows_;
  Index row_;
  std::vector<std::span<const double>> points_;
  double own_noise_ = 0;
  PlainConditional<long double> plain_;
};

/// By brute force: how many of the nearest earlier points are missing, and how many are no such.
Index misplaced_neighbors(const Problem& problem, Index row, std::vector<Index> neighbors) {
  const gp::Points& points = problem.sample.points;
  const std::vector<double> metric = gp::search_metric(problem.parameters, points.axes());
  const auto apart = [&](Index other) {
    double squared = 0;
    for (Index axis = 0; axis < points.dimensions; ++axis) {
      squared += std::pow(points[other][axis] * metric[axis] - points[row][axis] * metric[axis], 2);
    }
    return squared;
  };
  std::ranges::sort(neighbors);
  double farthest = 0;
  for (const Index neighbor : neighbors) farthest = std::max(farthest, apart(neighbor));
  const bool complete = std::ssize(neighbors) == problem.model.neighbors;
  const std::uint64_t key = gp::order_key(row);
  Index misplaced =
      std::ranges::count_if(neighbors, [&](Index other) { return gp::order_key(other) >= key; }) +
      (std::ranges::adjacent_find(neighbors) != neighbors.end() ? 1 : 0);
  for (Index other = 0; other < points.count(); ++other) {
    if (complete && apart(other) >= farthest * (1 - 1e-9)) continue;
    if (gp::order_key(other) < key && !std::ranges::binary_search(neighbors, other)) ++misplaced;
  }
  return misplaced;
}

/// The innovations give the likelihood. Those of the whitened basis must be orthonormal, and
/// orthogonal to those of the values.
Check check_sums(const Problem& problem, const Answer& answer, const gp::Rows& innovations) {
  const Index n = problem.sample.size();
  Check check{0, sum_tolerance(Precision::f64, static_cast<double>(n)),
              "likelihood against the conditionals"};
  const long double quadratic_form = long_dot(innovations[1], innovations[1]);
  long double sum = quadratic_form + answer.trend.log_determinant +
                    (n - basis_size(answer.trend)) * std::log(2 * std::numbers::pi);
  // The Gram matrix is summed before the trend is taken out, and cancels by as much as that gains.
  const double least = std::ranges::min(innovations[0]);
  const long double cancellation = 1 + problem.parameters.signal_variance() / least /
                                           std::max<Index>(problem.model.neighbors, 1);
  long double size = n + std::abs(answer.trend.log_determinant) +
                     quadratic_form * (basis_size(answer.trend) > 0 ? cancellation : 1);
  for (const double variance : innovations[0]) {
    const double logarithm = std::log(variance);
    sum += logarithm;
    size += std::abs(logarithm);
  }
  add(check, "log_marginal_likelihood", {}, {-sum / 2, size}, answer.log_marginal_likelihood);
  for (std::size_t j = 2; j < innovations.size(); ++j) {
    for (std::size_t k = 1; k <= j; ++k) {
      add(check, "trend equation", static_cast<Index>(j) - 2,
          {j == k ? 1.0L : 0.0L, cancellation * (k == 1 ? 1 + std::sqrt(quadratic_form) : 1)},
          static_cast<double>(long_dot(innovations[j], innovations[k])));
    }
  }
  return check;
}

}  // namespace

std::vector<Check> check_conditionals(const Problem& problem, Answer& answer) {
  gp::Conditioning& model = *answer.conditioning;
  const gp::Observations& sample = problem.sample;
  const double tolerance =
      sum_tolerance(Precision::f64, 2.0 * problem.model.neighbors) + phase_tolerance(problem);
  const gp::Rows innovations = model.innovations();

  Check points{0, tolerance, "conditionals against plain kriging"};
  for (const Index row : some_of(sample.size(), points_checked)) {
    const std::vector<Index> neighbors = model.earlier_neighbors(row);
    const auto misplaced = static_cast<double>(misplaced_neighbors(problem, row, neighbors));
    points.add(misplaced, "misplaced neighbours", row, 0, misplaced);
    const Kriging kriging(problem, answer, neighbors, row, sample.points[row]);
    add(points, "conditional variance", row, kriging.variance(), innovations[0][row]);
    for (Index side = 0; side <= basis_size(answer.trend); ++side) {
      add(points, "innovation", row, kriging.unexplained(side),
          innovations[1 + side][row] * std::sqrt(innovations[0][row]));
    }
  }

  Check queries{0, tolerance, "predictions against plain kriging"};
  for (const Index query : some_of(problem.queries.count(), queries_checked)) {
    const std::span<const double> at = problem.queries[query];
    const Kriging kriging(problem, answer, model.neighbors_around(at, -1), -1, at);
    const Rounded left = kriging.unexplained(0);
    add(queries, "mean", query, {-left.value, left.size}, answer.prediction.mean[query]);
    if (!problem.variance) continue;
    const Rounded own = kriging.variance();
    const Rounded trend = kriging.trend_variance();
    add(queries, "variance", query,
        {std::max(own.value, 0.0L) + trend.value, own.size + trend.size},
        answer.prediction.variance[query]);
  }
  std::vector<Check> checks = {points, check_sums(problem, answer, innovations), queries};

  const double diagonal = problem.parameters.signal_variance() + problem.parameters.noise;
  answer.diagnosis.matrix_norm = 2.0 * problem.model.neighbors * diagonal;
  answer.diagnosis.condition = answer.diagnosis.matrix_norm / std::ranges::min(innovations[0]);
  answer.diagnosis.digits_left =
      -std::log10(answer.diagnosis.condition * epsilon_of(Precision::f64));
  if (!problem.leave_one_out) return checks;

  answer.diagnosis.precisions = answer.precisions();
  Check& left_out = checks.emplace_back(Check{0, tolerance, "leave-one-out against plain kriging"});
  for (const Index row : some_of(sample.size(), points_checked)) {
    const Kriging kriging(problem, answer, model.neighbors_around(sample.points[row], row), row,
                          sample.points[row]);
    const auto [variance, variance_size] = kriging.variance();
    const Rounded trend = kriging.trend_variance();
    const Rounded left = kriging.unexplained(0);
    add(left_out, "precision", row,
        {(variance - trend.value) / variance / variance,
         (3 * variance_size + trend.size) / variance / variance},
        answer.diagnosis.precisions[row]);
    add(left_out, "weight", row,
        {left.value / variance,
         (left.size + std::abs(left.value) * variance_size / variance) / variance},
        answer.weights[row]);
  }
  return checks;
}

}  // namespace penta::gpr
