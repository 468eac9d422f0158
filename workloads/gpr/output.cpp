/// The JSON of a run, and the message for a matrix that is refused.

#include <fmt/format.h>

#include <algorithm>
#include <string>
#include <vector>

#include "gp/models/model.hpp"
#include "harness/outcome.hpp"
#include "workloads/gpr/findings.hpp"
#include "workloads/gpr/model_options.hpp"

namespace penta::gpr {
namespace {

std::string explain(const NotPositiveDefinite& error, const Problem& problem) {
  const Input& input = *problem.input;
  const double limit =
      gp::pivot_limit(problem.sample.size(), problem.parameters, epsilon_of(problem.precision));
  const std::string cause =
      fmt::format("with --noise {} the covariance matrix is not positive definite in {}",
                  problem.parameters.noise, name_of(problem.precision));
  // No pivot is less than the noise, but for rounding.
  const std::string advice = fmt::format(
      "is {:.2g}, and must exceed {:.2g}; raise --noise well above that{}", error.pivot(), limit,
      problem.precision == Precision::f32 ? ", or use --precision f64" : "");
  const Index row = error.row();
  if (!gp::type_of(problem.model.kind).exact)
    return cause + " for some point and its neighbours; raise --noise";
  if (row < 0) return fmt::format("{}: an eigenvalue {}", cause, advice);

  const gp::Points& points = problem.sample.points;
  std::string fault = "this point is too close to earlier ones for the length scale";
  for (Index earlier = row - 1; earlier >= 0; --earlier) {
    if (!std::ranges::equal(points[earlier], points[row])) continue;
    fault = fmt::format("this point repeats that of row {}", earlier + 1);
  }
  return fmt::format("{}: {}, so {}: the pivot of row {} {}", input.place_of(row), fault, cause,
                     row + 1, advice);
}

/// Among several kernels, only the expression has the length scales.
void add_parameters(const gp::Parameters& parameters, Json& object) {
  if (!parameters.rbf_length_scale()) object["kernel"] = to_string(parameters.kernel);
  if (gp::factor_count(parameters.kernel) == 1) {
    const std::vector<double>& lengths = parameters.kernel.terms[0].factors[0].length_scale;
    object["length_scale"] = lengths.size() == 1 ? Json(lengths[0]) : Json(lengths);
  }
  object["noise"] = parameters.noise;
  object["signal_variance"] = parameters.signal_variance();
}

Json params_of(const Arguments& arguments, const Problem& problem) {
  const Input& input = *problem.input;
  Json params = Json::object();
  if (input.grid > 0) {
    params["grid"] = input.grid;
    params["jitter"] = arguments.real("jitter");
  } else {
    params["data"] = arguments.text("data");
  }
  params["n"] = problem.sample.size();
  params["dimensions"] = input.queries.dimensions;
  if (problem.model.neighbors > 0) params["neighbors"] = problem.model.neighbors;
  params["method"] = arguments.text("method");
  add_parameters(problem.parameters, params);
  params["center"] = arguments.given("center");
  if (problem.sample.trend != Trend::none) params["trend"] = trend_name(problem.sample.trend);
  if (problem.log_values) params["transform"] = "log";
  if (problem.frame.sphere()) params["geographic"] = true;
  if (arguments.given("sigma")) params["sigma"] = arguments.text("sigma");
  if (arguments.given("with-noise")) params["with_noise"] = true;
  params["queries"] = input.queries.count();
  for (Index query = 0; query < queries_shown(input); ++query) {
    params["at"].push_back(std::vector(input.queries[query].begin(), input.queries[query].end()));
  }
  return params;
}

Json json_of(const Validation& validation) {
  return {{"points", validation.observed.size()},
          {"rmse", validation.scores.rmse},
          {"log_density", validation.scores.log_density},
          {"coverage", validation.scores.coverage}};
}

Json result_of(const Arguments& arguments, const Problem& problem, const Answer& answer,
               const Findings& findings) {
  const Diagnosis& diagnosis = answer.diagnosis;
  const Forecast& forecast = findings.forecast;
  Json result = {{"mean", forecast.mean}};
  result["model"] = gp::type_of(problem.model.kind).name;
  if (wants_variance(arguments)) result["variance"] = forecast.variance;
  if (problem.grid == 0 && !forecast.lower.empty()) {
    result["lower"] = forecast.lower;
    result["upper"] = forecast.upper;
  }
  if (!answer.covariance.empty()) result["covariance"] = answer.covariance;
  if (!answer.samples.empty()) result["samples"] = answer.samples;
  result["log_marginal_likelihood"] = answer.log_marginal_likelihood;
  if (arguments.given("center")) result["prior_mean"] = problem.frame.prior_mean();
  for (const TrendTerm& term : findings.trend) {
    result["trend"].push_back({{"term", term.monomial.empty() ? "1" : term.monomial},
                               {"coefficient", term.coefficient},
                               {"standard_error", term.standard_error}});
  }
  if (problem.fit) {
    Json& fit = result["fit"];
    add_parameters(problem.parameters, fit);
    fit["flags"] = flags_of(problem, arguments);
    fit["unidentified"] = unidentified_names(problem);
    fit["evaluations"] = problem.fit->evaluations;
    fit["seconds"] = problem.fit_seconds;
    fit["gradient_seconds"] = problem.fit->gradient_seconds;
  }
  if (findings.left_out) result["loo"] = json_of(*findings.left_out);
  if (findings.folds) result["folds"] = json_of(*findings.folds);
  if (findings.held_out) result["held_out"] = json_of(*findings.held_out);
  if (answer.conditioning != nullptr) return result;
  result["condition_estimate"] = diagnosis.condition;
  result["solve_residual"] = diagnosis.solve_residual;
  if (diagnosis.factor_residual) result["factor_residual"] = *diagnosis.factor_residual;
  return result;
}

}  // namespace

NotPositiveDefinite explained(const NotPositiveDefinite& error, const Problem& problem) {
  return {explain(error, problem), error.row(), error.pivot()};
}

Summary describe(const Request& request, const Problem& problem, const Answer& answer) {
  const Arguments& arguments = request.arguments;
  const Findings findings{.trend = trend_terms(problem, answer.trend),
                          .forecast = reported(arguments, problem, answer),
                          .left_out = left_out(problem, answer),
                          .folds = across_folds(problem),
                          .held_out = held_out(problem, answer)};
  return {params_of(arguments, problem), result_of(arguments, problem, answer, findings),
          remarks_of(arguments, problem, answer, findings)};
}

}  // namespace penta::gpr
