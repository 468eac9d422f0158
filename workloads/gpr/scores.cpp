#include "workloads/gpr/scores.hpp"

#include <cmath>

#include "gp/fit/data_scales.hpp"
#include "gp/models/model.hpp"

namespace penta::gpr {
namespace {

void append(Forecast& forecast, const Problem& problem, const Predictive& at, bool with_noise) {
  const double variance = at.variance + (with_noise ? at.noise + at.error : 0);
  const double half_width = gp::half_interval * std::sqrt(variance);
  if (!problem.log_values) {
    forecast.mean.push_back(at.mean);
    forecast.variance.push_back(variance);
    forecast.lower.push_back(at.mean - half_width);
    forecast.upper.push_back(at.mean + half_width);
    return;
  }
  // The function is the expected value, which the log-normal noise raises above the median.
  const double mean = std::exp(at.mean + (at.variance + at.noise) / 2);
  const double middle = at.mean + (with_noise ? 0 : at.noise / 2);
  forecast.mean.push_back(mean);
  forecast.variance.push_back(mean * mean * std::expm1(variance));
  forecast.lower.push_back(std::exp(middle - half_width));
  forecast.upper.push_back(std::exp(middle + half_width));
}

/// `own` has the squared standard errors of the last points. The others, and those with NaN, are
/// taken to be measured as well as the data typically is.
std::vector<Predictive> predictives_of(const Problem& problem, const Prediction& prediction,
                                       const std::vector<double>& own = {}) {
  const double typical = typical_error(problem);
  const Index first_own = std::ssize(prediction.variance) - std::ssize(own);
  std::vector<Predictive> all;
  for (Index i = 0; i < std::ssize(prediction.variance); ++i) {
    const double mean = prediction.mean[i] + problem.frame.prior_mean();
    double error = typical;
    if (i >= first_own && !std::isnan(own[i - first_own])) {
      error = own[i - first_own];
      if (problem.log_values) error = std::log1p(error * std::exp(-2 * mean));
    }
    all.push_back({mean, prediction.variance[i], problem.parameters.noise, error});
  }
  return all;
}

/// Scores the last predictions, except where the value is NaN.
Validation validation_of(const Problem& problem, const std::vector<double>& values,
                         const std::vector<Predictive>& predictives) {
  Validation result;
  std::vector<double> errors;
  std::vector<double> variances;
  double squares = 0;
  double log_jacobian = 0;
  auto next = predictives.end() - std::ssize(values);
  for (const double value : values) {
    const Predictive& at = *next++;
    if (std::isnan(value)) continue;
    result.observed.push_back(value);
    append(result.predicted, problem, at, true);
    squares += std::pow(value - result.predicted.mean.back(), 2);
    errors.push_back((problem.log_values ? std::log(value) : value) - at.mean);
    variances.push_back(at.variance + at.noise + at.error);
    if (problem.log_values) log_jacobian -= std::log(value);
  }
  const auto count = static_cast<double>(errors.size());
  result.scores = gp::score(errors, variances);
  result.scores.rmse = std::sqrt(squares / count);
  result.scores.log_density += log_jacobian / count;
  return result;
}

}  // namespace

/// The mean of relative errors would be that of the few smallest values.
double typical_error(const Problem& problem) {
  const std::vector<double>& own = problem.sample.variances;
  if (own.empty()) return 0;
  return problem.log_values ? gp::quantile(own, 0.5) : gp::mean_of(own);
}

bool with_noise(const Arguments& arguments) {
  return arguments.given("with-noise") || !(arguments.given("variance") || arguments.given("map"));
}

Forecast forecast_of(const Problem& problem, const Prediction& prediction, bool with_noise,
                     const std::vector<double>& own) {
  Forecast forecast;
  for (const Predictive& at : predictives_of(problem, prediction, own)) {
    append(forecast, problem, at, with_noise);
  }
  if (!prediction.variance.empty()) return forecast;
  for (const double mean : prediction.mean) {
    forecast.mean.push_back(mean + problem.frame.prior_mean());
  }
  return forecast;
}

Forecast reported(const Arguments& arguments, const Problem& problem, const Answer& answer) {
  return forecast_of(problem, answer.prediction, with_noise(arguments),
                     problem.input->query_variances);
}

std::optional<Validation> held_out(const Problem& problem, const Answer& answer) {
  const Input& input = *problem.input;
  if (input.true_values.empty()) return {};
  return validation_of(problem, input.true_values,
                       predictives_of(problem, answer.prediction, input.query_variances));
}

std::optional<Validation> across_folds(const Problem& problem) {
  if (problem.folds.empty()) return {};
  return validation_of(problem, problem.input->sample.values, problem.folds);
}

std::optional<Validation> left_out(const Problem& problem, const Answer& answer) {
  if (!problem.leave_one_out) return {};
  const LeaveOneOut loo =
      gp::leave_one_out(problem.sample.values, answer.weights, answer.diagnosis.precisions);
  std::vector<Predictive> predictives;
  predictives.reserve(loo.mean.size());
  for (std::size_t i = 0; i < loo.mean.size(); ++i) {
    predictives.push_back({loo.mean[i] + problem.frame.prior_mean(),
                           loo.variance[i] - problem.sample.variance(static_cast<Index>(i)), 0,
                           problem.sample.variance(static_cast<Index>(i))});
  }
  return validation_of(problem, problem.input->sample.values, predictives);
}

}  // namespace penta::gpr
