#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "core/text.hpp"
#include "gp/model.hpp"
#include "harness/outcome.hpp"
#include "io/csv.hpp"
#include "io/dates.hpp"
#include "io/wording.hpp"
#include "workloads/gpr/input.hpp"
#include "workloads/gpr/picture.hpp"

namespace penta::gpr {
namespace {

constexpr Index most_queries_shown = 10;
constexpr double few_digits = 3;

Index queries_shown(const Input& input) {
  return std::min(input.queries.count(), most_queries_shown);
}

std::string flags_of(const Hyperparameters& hyperparameters, bool center) {
  return fmt::format("--length-scale {} --noise {} --signal-variance {}{}",
                     hyperparameters.length_scale, hyperparameters.noise,
                     hyperparameters.signal_variance, center ? " --center" : "");
}

std::string explain(const NotPositiveDefinite& error, const Problem& problem) {
  const Input& input = *problem.input;
  const double limit = with_real(problem.precision, [&]<class T>(T) {
    return gp::pivot_limit<T>(problem.sample.size(), problem.hyperparameters);
  });
  const std::string cause =
      fmt::format("with --noise {} the covariance matrix is not positive definite in {}",
                  problem.hyperparameters.noise, name_of(problem.precision));
  // No pivot is less than the noise, but for rounding.
  const std::string advice = fmt::format(
      "is {:.2g}, and must exceed {:.2g}; raise --noise well above that{}", error.pivot(), limit,
      problem.precision == Precision::f32 ? ", or use --precision f64" : "");
  const Index row = error.row();
  if (row < 0) return fmt::format("{}: an eigenvalue {}", cause, advice);

  const gp::Points& points = input.sample.points;
  std::string fault = "this point is too close to earlier ones for the length scale";
  for (Index earlier = row - 1; earlier >= 0; --earlier) {
    if (!std::ranges::equal(points[earlier], points[row])) continue;
    fault = fmt::format("this point repeats that of row {}", earlier + 1);
  }
  return fmt::format("{}: {}, so {}: the pivot of row {} {}", input.place_of(row), fault, cause,
                     row + 1, advice);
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
  params["dimensions"] = problem.sample.points.dimensions;
  params["method"] = arguments.text("method");
  params["length_scale"] = problem.hyperparameters.length_scale;
  params["noise"] = problem.hyperparameters.noise;
  params["signal_variance"] = problem.hyperparameters.signal_variance;
  params["center"] = arguments.given("center");
  params["queries"] = input.queries.count();
  for (Index query = 0; query < queries_shown(input); ++query) {
    params["at"].push_back(std::vector(input.queries[query].begin(), input.queries[query].end()));
  }
  return params;
}

Json result_of(const Problem& problem, const Answer& answer, const Prediction& prediction,
               const double* prior_mean) {
  const Diagnosis& diagnosis = answer.diagnosis;
  Json result = {{"mean", prediction.mean}};
  if (problem.variance) result["variance"] = prediction.variance;
  result["log_marginal_likelihood"] = answer.log_marginal_likelihood;
  if (prior_mean) result["prior_mean"] = *prior_mean;
  if (problem.fit) {
    result["fit"] = {{"length_scale", problem.hyperparameters.length_scale},
                     {"noise", problem.hyperparameters.noise},
                     {"signal_variance", problem.hyperparameters.signal_variance},
                     {"flags", flags_of(problem.hyperparameters, prior_mean != nullptr)},
                     {"evaluations", problem.fit->evaluations},
                     {"seconds", problem.fit_seconds}};
  }
  result["condition_estimate"] = diagnosis.condition;
  result["solve_residual"] = diagnosis.solve_residual;
  if (diagnosis.factor_residual) result["factor_residual"] = *diagnosis.factor_residual;
  return result;
}

Remarks remarks_of(const Problem& problem, const Answer& answer, const Prediction& prediction,
                   const double* prior_mean) {
  const Diagnosis& diagnosis = answer.diagnosis;
  const Input& input = *problem.input;
  Remarks remarks = input.remarks;
  auto& lines = remarks.lines;
  lines.emplace_back(problem.fit ? "fitted" : "model",
                     flags_of(problem.hyperparameters, prior_mean != nullptr));
  if (problem.fit) {
    lines.emplace_back("search", fmt::format("{} likelihoods in {}", problem.fit->evaluations,
                                             format_seconds(problem.fit_seconds)));
  }
  const int digits = problem.precision == Precision::f32 ? 7 : 13;
  const auto values = std::ranges::minmax(input.sample.values);
  const auto digits_of = [&](double mean) {
    return io::digits_to_resolve(mean, values.max - values.min, digits);
  };
  if (prior_mean) {
    lines.emplace_back("prior mean", fmt::format("{:.{}g}", *prior_mean, digits_of(*prior_mean)));
  }
  for (Index query = 0; query < queries_shown(input); ++query) {
    const std::string variance =
        problem.variance ? fmt::format(", variance {:.7g}", prediction.variance[query]) : "";
    lines.emplace_back(
        "mean", fmt::format("{:.{}g} at {}{}", prediction.mean[query],
                            digits_of(prediction.mean[query]), input.query_name(query), variance));
  }
  if (const Index hidden = input.queries.count() - queries_shown(input); hidden > 0) {
    lines.emplace_back("", fmt::format("and {} more: --out FILE.csv and --json give all", hidden));
  }
  lines.emplace_back("log likelihood",
                     fmt::format("{:.{}g}", answer.log_marginal_likelihood, digits));
  lines.emplace_back("residual", fmt::format("solve {:.2g}", diagnosis.solve_residual));
  if (diagnosis.factor_residual)
    lines.back().second += fmt::format(", factors {:.2g}", *diagnosis.factor_residual);
  lines.back().second +=
      fmt::format(", at a condition number of about {:.2g}", diagnosis.condition);
  if (diagnosis.digits_left < few_digits) {
    remarks.warnings.push_back(
        fmt::format("few digits remain: a condition number of about {:.2g} leaves {} with "
                    "only {:.0f} certain; {}raise --noise",
                    diagnosis.condition, name_of(problem.precision),
                    std::max(0.0, std::floor(diagnosis.digits_left)),
                    problem.precision == Precision::f32 ? "use --precision f64, or " : ""));
  }
  return remarks;
}

/// A row for each query: its labels, its coordinates, its mean, and its variance if there is one.
void write_predictions(const std::filesystem::path& path, const Input& input,
                       const Prediction& prediction) {
  const gp::Points& queries = input.queries;
  std::vector<std::vector<double>> axes(queries.dimensions);
  std::vector<std::vector<std::string>> dates(queries.dimensions);
  std::vector<io::CsvColumn> columns;
  for (const io::TextColumn& label : input.labels) columns.push_back({label.name, {}, label.cells});
  for (Index axis = 0; axis < queries.dimensions; ++axis) {
    for (Index query = 0; query < queries.count(); ++query) {
      if (input.is_date(axis)) {
        dates[axis].push_back(io::format_date(queries[query][axis]));
      } else {
        axes[axis].push_back(queries[query][axis]);
      }
    }
    columns.push_back({input.names[axis], axes[axis], dates[axis]});
  }
  columns.push_back({"mean", prediction.mean});
  if (!prediction.variance.empty()) columns.push_back({"variance", prediction.variance});
  io::write_csv(path, columns);
}

}  // namespace

NotPositiveDefinite explained(const NotPositiveDefinite& error, const Problem& problem) {
  return {explain(error, problem), error.row(), error.pivot()};
}

Summary describe(const Request& request, const Problem& problem, const Answer& answer) {
  const bool center = request.arguments.given("center");
  const Frame frame(*problem.input, center);
  const Prediction prediction = frame.restore(answer.prediction);
  const double mean = frame.prior_mean();
  const double* prior_mean = center ? &mean : nullptr;
  return {params_of(request.arguments, problem), result_of(problem, answer, prediction, prior_mean),
          remarks_of(problem, answer, prediction, prior_mean)};
}

void write_output(const Request& request, const Problem& problem, const Answer& answer) {
  const Input& input = *problem.input;
  const Frame frame(input, request.arguments.given("center"));
  const std::string& path = request.arguments.text("out");
  if (!wants_picture(request.arguments)) {
    write_predictions(path, input, frame.restore(answer.prediction));
    return;
  }
  draw_picture(path, input, problem.hyperparameters, [&](const gp::Points& points) {
    return frame.restore(answer.predict(frame.points(points)));
  });
}

}  // namespace penta::gpr
