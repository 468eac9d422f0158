#include "workloads/gpr/case.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "core/text.hpp"
#include "workloads/gpr/check.hpp"
#include "workloads/gpr/fit.hpp"
#include "workloads/gpr/outputs.hpp"

namespace penta::gpr {
namespace {

constexpr Index most_queries_shown = 10;
constexpr double few_digits = 3;

/// Short enough to type, and too close to the optimum for the likelihood to tell.
double to_seven_digits(double number) { return std::stod(fmt::format("{:.7g}", number)); }

std::string flags_of(const Hyperparameters& hyperparameters, bool center) {
  return fmt::format("--length-scale {} --noise {} --signal-variance {}{}",
                     hyperparameters.length_scale, hyperparameters.noise,
                     hyperparameters.signal_variance, center ? " --center" : "");
}

class GprCase final : public Case {
 public:
  GprCase(const Request& request, Input input, PhaseWork work)
      : request_(request),
        input_(std::move(input)),
        frame_(input_, given("center")),
        problem_{
            .sample = {frame_.points(input_.sample.points), frame_.values(input_.sample.values)},
            .queries = frame_.points(input_.queries),
            .grid = input_.grid,
            .hyperparameters = hyperparameters_of(request.arguments),
            .method = method_of(request.arguments),
            .precision = input_.precision,
            .variance = given("variance")},
        work_(std::move(work)) {
    if (wants_picture()) require_picture(input_);
    if (given("fit")) fit_hyperparameters();
    with_real(problem_.precision, [&]<class T>(T) { gp::validate<T>(problem_.hyperparameters); });
    solution_ = variants().factory(request.variant)(problem_, request);
  }

  void run(Stopwatch& stopwatch) override {
    try {
      solution_->run(stopwatch);
    } catch (const NotPositiveDefinite& refusal) {
      throw NotPositiveDefinite(explain(refusal), refusal.row(), refusal.pivot());
    }
  }

  std::vector<Check> check() override {
    const Answer answer = solution_->answer();
    diagnosis_ = diagnose(problem_, request_, *solution_, answer);
    prediction_ = frame_.restore(answer.prediction);
    likelihood_ = answer.log_marginal_likelihood;
    return diagnosis_.checks;
  }

  void describe(Json& params, Json& result, Remarks& remarks) override {
    params = describe_params();
    result = describe_result();
    remarks = describe_for_people();
  }

  void write_outputs() override {
    if (!given("out")) return;
    const std::string& path = request_.arguments.text("out");
    if (!wants_picture()) return write_predictions(path, input_, prediction_);
    draw_picture(path, input_, problem_.hyperparameters, [&](const gp::Points& points) {
      return frame_.restore(solution_->predict(frame_.points(points)));
    });
  }

  [[nodiscard]] Precision precision() const override { return problem_.precision; }
  [[nodiscard]] PhaseWork work() const override { return work_; }
  [[nodiscard]] std::optional<Launch> launch() const override { return solution_->launch(); }

 private:
  [[nodiscard]] bool given(const std::string& option) const {
    return request_.arguments.given(option);
  }

  [[nodiscard]] bool wants_picture() const {
    return given("out") && lower_case(request_.arguments.text("out")).ends_with(".png");
  }

  [[nodiscard]] Index queries_shown() const {
    return std::min(input_.queries.count(), most_queries_shown);
  }

  void fit_hyperparameters() {
    Stopwatch stopwatch;
    stopwatch.time("fit", [&] { fit_ = fit(problem_, request_); });
    fit_seconds_ = stopwatch.seconds().at("fit");
    const auto [length_scale, noise, signal] = fit_->hyperparameters;
    problem_.hyperparameters = {to_seven_digits(length_scale), to_seven_digits(noise),
                                to_seven_digits(signal)};
  }

  [[nodiscard]] std::string explain(const NotPositiveDefinite& refusal) const {
    const double limit = with_real(problem_.precision, [&]<class T>(T) {
      return gp::pivot_limit<T>(problem_.sample.size(), problem_.hyperparameters);
    });
    const std::string cause =
        fmt::format("with --noise {} the covariance matrix is not positive definite in {}",
                    problem_.hyperparameters.noise, name_of(problem_.precision));
    // No pivot is less than the noise, but for rounding.
    const std::string verdict = fmt::format(
        "is {:.2g}, and must exceed {:.2g}; raise --noise well above that{}", refusal.pivot(),
        limit, problem_.precision == Precision::f32 ? ", or use --precision f64" : "");
    const Index row = refusal.row();
    if (row < 0) return fmt::format("{}: an eigenvalue {}", cause, verdict);

    const gp::Points& points = input_.sample.points;
    std::string culprit = "this point is too close to earlier ones for the length scale";
    for (Index earlier = row - 1; earlier >= 0; --earlier) {
      if (!std::ranges::equal(points[earlier], points[row])) continue;
      culprit = fmt::format("this point repeats that of row {}", earlier + 1);
    }
    return fmt::format("{}: {}, so {}: the pivot of row {} {}", input_.place_of(row), culprit,
                       cause, row + 1, verdict);
  }

  [[nodiscard]] Json describe_params() const {
    const Arguments& arguments = request_.arguments;
    Json params = Json::object();
    if (input_.grid > 0) {
      params["grid"] = input_.grid;
      params["jitter"] = arguments.real("jitter");
    } else {
      params["data"] = arguments.text("data");
    }
    params["n"] = problem_.sample.size();
    params["dimensions"] = problem_.sample.points.dimensions;
    params["method"] = arguments.text("method");
    params["length_scale"] = problem_.hyperparameters.length_scale;
    params["noise"] = problem_.hyperparameters.noise;
    params["signal_variance"] = problem_.hyperparameters.signal_variance;
    params["center"] = given("center");
    if (!solution_->library.empty()) params["library"] = solution_->library;
    params["queries"] = input_.queries.count();
    for (Index query = 0; query < queries_shown(); ++query) {
      params["at"].push_back(
          std::vector(input_.queries[query].begin(), input_.queries[query].end()));
    }
    return params;
  }

  [[nodiscard]] Json describe_result() const {
    Json result = {{"mean", prediction_.mean}};
    if (problem_.variance) result["variance"] = prediction_.variance;
    result["log_marginal_likelihood"] = likelihood_;
    if (given("center")) result["prior_mean"] = frame_.prior_mean();
    if (fit_) {
      result["fit"] = {{"length_scale", problem_.hyperparameters.length_scale},
                       {"noise", problem_.hyperparameters.noise},
                       {"signal_variance", problem_.hyperparameters.signal_variance},
                       {"flags", flags_of(problem_.hyperparameters, given("center"))},
                       {"evaluations", fit_->evaluations},
                       {"seconds", fit_seconds_}};
    }
    result["condition_estimate"] = diagnosis_.condition;
    result["solve_residual"] = diagnosis_.solve_residual;
    if (diagnosis_.factor_residual) result["factor_residual"] = *diagnosis_.factor_residual;
    return result;
  }

  [[nodiscard]] Remarks describe_for_people() const {
    Remarks remarks = input_.remarks;
    auto& lines = remarks.lines;
    if (!solution_->library.empty()) lines.emplace_back("library", solution_->library);
    for (const std::string& warning : solution_->warnings) remarks.warnings.push_back(warning);
    lines.emplace_back(fit_ ? "fitted" : "model",
                       flags_of(problem_.hyperparameters, given("center")));
    if (fit_) {
      lines.emplace_back("search", fmt::format("{} likelihoods in {}", fit_->evaluations,
                                               format_seconds(fit_seconds_)));
    }
    const int digits = problem_.precision == Precision::f32 ? 7 : 13;
    if (given("center"))
      lines.emplace_back("prior mean", fmt::format("{:.{}g}", frame_.prior_mean(), digits));
    for (Index query = 0; query < queries_shown(); ++query) {
      const std::string variance =
          problem_.variance ? fmt::format(", variance {:.7g}", prediction_.variance[query]) : "";
      lines.emplace_back("mean", fmt::format("{:.{}g} at ({}){}", prediction_.mean[query], digits,
                                             fmt::join(input_.queries[query], ", "), variance));
    }
    if (const Index hidden = input_.queries.count() - queries_shown(); hidden > 0) {
      lines.emplace_back("",
                         fmt::format("and {} more: --out FILE.csv and --json give all", hidden));
    }
    lines.emplace_back("log likelihood", fmt::format("{:.{}g}", likelihood_, digits));
    lines.emplace_back("residual", fmt::format("solve {:.2g}", diagnosis_.solve_residual));
    if (diagnosis_.factor_residual)
      lines.back().second += fmt::format(", factors {:.2g}", *diagnosis_.factor_residual);
    lines.back().second +=
        fmt::format(", at a condition number of about {:.2g}", diagnosis_.condition);
    if (diagnosis_.digits_left < few_digits) {
      remarks.warnings.push_back(
          fmt::format("few digits remain: a condition number of about {:.2g} leaves {} sure of "
                      "only {:.0f}; {}raise --noise",
                      diagnosis_.condition, name_of(problem_.precision),
                      std::max(0.0, std::floor(diagnosis_.digits_left)),
                      problem_.precision == Precision::f32 ? "use --precision f64, or " : ""));
    }
    return remarks;
  }

  Request request_;
  Input input_;
  Frame frame_;
  Problem problem_;
  PhaseWork work_;
  std::optional<gp::Fit> fit_;
  double fit_seconds_ = 0;
  std::unique_ptr<Solution> solution_;
  Diagnosis diagnosis_;
  Prediction prediction_;
  double likelihood_ = 0;
};

}  // namespace

std::unique_ptr<Case> make_case(const Request& request, Input input, PhaseWork work) {
  return std::make_unique<GprCase>(request, std::move(input), std::move(work));
}

}  // namespace penta::gpr
