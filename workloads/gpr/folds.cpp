/// K-fold cross-validation. Leave-one-out keeps parameters that were fitted to every value, the
/// left-out one included, and so promises too much where there are few points for each parameter.
/// Here each fold is predicted by a fit that has never seen it.

#include <fmt/format.h>

#include <memory>
#include <numeric>

#include <penta/error.hpp>

#include "core/random.hpp"
#include "harness/tuning_options.hpp"
#include "workloads/gpr/input.hpp"
#include "workloads/gpr/model_options.hpp"
#include "workloads/gpr/solver.hpp"

namespace penta::gpr {
namespace {

/// The problem of predicting some rows from all the others.
Problem fold_of(const Problem& whole, const std::vector<Index>& kept,
                const std::vector<Index>& held) {
  const auto input = std::make_shared<Input>(*whole.input);
  input->rows.clear();
  for (const Index row : kept)
    input->rows.push_back(whole.input->rows.empty() ? row : whole.input->rows[row]);
  input->sample = input->sample.subset(kept);
  gp::ModelChoice model = whole.model;
  model.cache = std::make_shared<gp::NeighborCache>();
  return {.sample = whole.sample.subset(kept),
          .queries = whole.sample.subset(held).points,
          .parameters = whole.parameters,
          .model = model,
          .precision = whole.precision,
          .variance = true,
          .is_fold = true,
          .input = input,
          .frame = whole.frame};
}

}  // namespace

void cross_validate(const Request& request, Problem& problem) {
  const Arguments& arguments = request.arguments;
  const Index n = problem.sample.size();
  const Index count = arguments.integer("folds");
  if (count > n)
    throw InputError(fmt::format("--folds {} needs as many points, but there are {}", count, n));
  std::vector<Index> shuffled(n);
  std::iota(shuffled.begin(), shuffled.end(), 0);
  const CounterRandom random(request.seed, 5);
  for (Index i = n - 1; i > 0; --i) std::swap(shuffled[i], shuffled[random.bits(i) % (i + 1)]);

  problem.folds.resize(n);
  for (Index k = 0; k < count; ++k) {
    std::vector<Index> kept;
    std::vector<Index> held;
    for (Index row = 0; row < n; ++row) (shuffled[row] % count == k ? held : kept).push_back(row);
    Problem fold = fold_of(problem, kept, held);
    gp::validate(fold.sample);
    const double own_mean = arguments.given("center") ? gp::center(fold.sample.values) : 0;
    if (fits_model(arguments)) fit_parameters(request, fold);

    Request plain = request;
    plain.block = {};
    const Solver solver = make_solver(plain, fold, tuning_of(request));
    Stopwatch untimed;
    Answer answer = solver.run(untimed);
    for (Check& one : check(plain, fold, answer)) {
      one.method = fmt::format("fold {}: {}", k + 1, one.method);
      problem.fold_checks.push_back(one);
    }
    for (Index i = 0; i < std::ssize(held); ++i) {
      problem.folds[held[i]] = {answer.prediction.mean[i] + own_mean + problem.frame.prior_mean(),
                                answer.prediction.variance[i], fold.parameters.noise,
                                problem.sample.variance(held[i])};
    }
  }
}

}  // namespace penta::gpr
