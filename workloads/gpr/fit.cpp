#include "gp/fit/fit.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdio>
#include <string>
#include <vector>

#include "core/clock.hpp"
#include "core/text.hpp"
#include "workloads/gpr/model_options.hpp"
#include "workloads/gpr/problem.hpp"

namespace penta::gpr {

void fit_parameters(const Request& request, Problem& problem) {
  const auto start = SteadyClock::now();
  FitOptions options = fit_options_of(request.arguments);
  // A line on standard error every so often, so a quick fit prints none.
  double last_report = 0;
  options.on_progress = [&, points = problem.sample.size()](const FitStatus& status) {
    const double elapsed = seconds_since(start);
    if (elapsed < last_report + std::clamp(last_report / 4, 2.0, 30.0)) return;
    last_report = elapsed;
    const std::string state = status.points < points
                                  ? fmt::format("multi-start on a subsample of {} of the {} points",
                                                status.points, points)
                                  : fmt::format("log likelihood {:.9g} after {} evaluations",
                                                status.log_likelihood, status.evaluations);
    std::fputs(fmt::format("penta: fitting for {}: {}\n", format_seconds(elapsed), state).c_str(),
               stderr);
  };
  const Arguments& arguments = request.arguments;
  const Index scales = problem.sample.points.axes().scale_count();
  if (arguments.given("ard") && scales > gp::most_fitted_scales) {
    throw InputError(fmt::format(
        "--ard takes at most {} coordinates, and the data has {}; without it, their length scales "
        "are fitted as one multiple of each column's spread",
        gp::most_fitted_scales, scales));
  }
  const bool choose_smoothness = arguments.given("data") && !arguments.given("kernel");
  try {
    problem.fit =
        gp::fit(problem.sample,
                {problem.parameters, choose_smoothness, options, problem.model, problem.precision},
                model_maker(request, problem.precision));
  } catch (const NotPositiveDefinite& error) {
    throw explained(error, problem);
  } catch (const gp::NothingToFit& error) {
    throw InputError(fmt::format(
        "{}; {}--no-fit takes the model as it is given", error.what(),
        problem.precision == Precision::f32 ? "they may differ with --precision f64, and " : ""));
  }
  problem.fit_seconds = seconds_since(start);

  // Seven digits are short enough to type, and too close to the optimum for the likelihood to tell.
  gp::Parameters& parameters = problem.parameters = problem.fit->parameters;
  const std::vector<gp::Parameter> all = parameters.list();
  const std::vector<bool> is_free = parameters.free_of(options.fixed);
  for (std::size_t i = 0; i < all.size(); ++i) {
    if (is_free[i]) parameters[all[i]] = std::stod(fmt::format("{:.7g}", parameters[all[i]]));
  }
}

}  // namespace penta::gpr
