#include "workloads/gpr/input.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>

#include <penta/error.hpp>

#include "core/random.hpp"
#include "gp/fit/copies.hpp"
#include "workloads/gpr/geography.hpp"
#include "workloads/gpr/map.hpp"
#include "workloads/gpr/model_options.hpp"

namespace penta::gpr {
namespace {

double grid_coordinate(Index m, Index i) { return static_cast<double>(i + 1) / (m + 1); }

void generate_grid(const Request& request, Input& input) {
  const Index m = request.arguments.integer("grid");
  const double jitter = request.arguments.real("jitter");
  const CounterRandom random(request.seed, 0);
  input.grid = m;
  input.names = {"x", "y", "f"};
  input.sample.points.dimensions = 2;
  input.sample.points.coordinates.reserve(2 * m * m);
  input.sample.values.reserve(m * m);
  for (Index point = 0; point < m * m; ++point) {
    input.sample.points.add(
        std::array{grid_coordinate(m, point / m), grid_coordinate(m, point % m)});
    input.sample.values.push_back(grid_function(m, point) + jitter * random.symmetric(point));
  }
  input.remarks.lines.emplace_back(
      "data", fmt::format("{0} x {0} grid, n = {1}, jitter {2}", m, m * m, jitter));
}

void drop_copies(const Arguments& arguments, Input& input) {
  const std::string& wanted = arguments.text("copies");
  if (input.grid > 0 || wanted == "keep" || (wanted.empty() && !fits_model(arguments))) return;
  const gp::Copies copies = gp::copies_in(input.sample);
  if (copies.rows.empty()) return;
  const bool drop = wanted == "drop" || !copies.by_chance;
  input.remarks.lines.emplace_back(
      "copies", fmt::format("{} of the rows repeat an earlier one exactly, first {}; {}",
                            copies.rows.size(), input.place_of(copies.rows.front()),
                            drop ? "they are left out (--copies keep)"
                                 : "they count as replicates (--copies drop)"));
  if (!drop) return;
  input.rows = gp::distinct_rows(input.sample.size(), copies);
  input.sample = input.sample.subset(input.rows);
}

/// A standard error becomes that of a log-normal distribution with the same relative error.
gp::Observations logarithms_of(const Input& input) {
  const auto require_positive = [](double value, const auto& place) {
    if (!(value <= 0)) return;
    throw InputError(
        fmt::format("--transform log needs values above zero, but {} has {}", place(), value));
  };
  gp::Observations sample = input.sample;
  for (Index row = 0; row < sample.size(); ++row) {
    double& value = sample.values[row];
    require_positive(value, [&] { return input.place_of(row); });
    if (!sample.variances.empty())
      sample.variances[row] = std::log1p(sample.variances[row] / value / value);
    value = std::log(value);
  }
  for (const double value : input.true_values) require_positive(value, [] { return "a query"; });
  return sample;
}

/// Each costs n² flops, so those of many queries are left out unless something shows them.
bool needs_variances(const Arguments& arguments, const Problem& problem) {
  const Input& input = *problem.input;
  return wants_variance(arguments) || !input.true_values.empty() || problem.log_values ||
         arguments.given("samples") || arguments.given("covariance") ||
         (input.grid == 0 && (arguments.given("out") || input.queries.count() <= 1000));
}

Input read_input(const Request& request) {
  Input input;
  if (request.arguments.given("data")) {
    read_data(request.arguments, input);
  } else {
    generate_grid(request, input);
  }
  read_queries(request.arguments, input);
  return input;
}

}  // namespace

double grid_function(Index m, Index point) {
  const double x = grid_coordinate(m, point / m);
  const double y = grid_coordinate(m, point % m);
  return 1 - ((x - 0.5) * (x - 0.5) + (y - 0.5) * (y - 0.5));
}

Problem read_problem(const Request& request) {
  const Arguments& arguments = request.arguments;
  const Footprint generated = estimate(request).footprint;
  if (!arguments.given("data")) {
    require_memory(request.backend, generated, fmt::format("--grid {}", arguments.integer("grid")));
  }
  const auto input = std::make_shared<Input>(read_input(request));
  input->sample.trend = trend_of(arguments);
  Problem problem;
  problem.input = input;
  problem.grid = input->grid;
  problem.precision = request.precision.value_or(Precision::f64);
  drop_copies(arguments, *input);
  problem.log_values = arguments.text("transform") == "log";
  gp::Observations given = problem.log_values ? logarithms_of(*input) : input->sample;
  problem.frame = {given, arguments.given("center"), problem.precision,
                   geography_of(arguments, *input)};
  input->default_query = input->queries.count() == 0;
  if (input->default_query) {
    input->queries.coordinates = input->grid > 0 ? std::vector{0.5, 0.5} : problem.frame.middle();
  }
  problem.sample = problem.frame.observations(std::move(given));
  problem.queries = problem.frame.points(input->queries);
  problem.parameters = parameters_of(arguments);
  problem.variance = needs_variances(arguments, problem);
  gp::ModelSize size = size_of(request, problem);
  problem.model = model_of(request, size);
  // Conditioning on neighbours gives the variance with the mean.
  if (problem.grid == 0 && !gp::type_of(problem.model.kind).exact)
    size.variance = problem.variance = true;
  require_memory(request.backend, footprint_of(request, problem.model, size),
                 fmt::format("a Gaussian process of {} points", size.points));
  // Above two dimensions, the picture is of predicted against observed values.
  problem.leave_one_out =
      arguments.given("loo") || (names_file(arguments, ".png") && input->queries.dimensions > 2 &&
                                 input->true_values.empty() && !arguments.given("folds"));
  require_outputs(arguments, problem);
  if (fits_model(arguments) && size.points == 1 && size.trend != Trend::none) {
    throw InputError("one point is too few for a fit; --no-fit takes the model as it is given");
  }
  gp::validate(problem.sample);
  gp::validate(problem.parameters, problem.sample.points.axes(), Precision::f64);
  if (arguments.given("folds")) cross_validate(request, problem);
  if (fits_model(arguments)) fit_parameters(request, problem);
  gp::validate(problem.parameters, problem.sample.points.axes(), problem.precision);
  require_digits(arguments, problem);
  if (!problem.fit && problem.grid == 0) warn_of_default_scales(arguments, input->remarks);
  if (!problem.fit && gp::type_of(problem.model.kind).exact)
    warn_of_queries_out_of_reach(problem, *input);
  return problem;
}

std::string Input::place_of(Index row) const {
  if (grid == 0) return table.place_of(rows.empty() ? row : rows[row]);
  return fmt::format("grid point ({:.4g})", fmt::join(sample.points[row], ", "));
}

}  // namespace penta::gpr
