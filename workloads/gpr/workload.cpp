/// gpr's options, its ladder, and its work and memory.

#include <fmt/format.h>

#include <cmath>

#include <penta/error.hpp>

#include "gp/model.hpp"
#include "gp/polynomials.hpp"
#include "harness/definition.hpp"
#include "harness/table_options.hpp"
#include "harness/tuning_options.hpp"
#include "workloads/gpr/batch/solver.hpp"
#include "workloads/gpr/batch/workload.hpp"
#include "workloads/gpr/model_options.hpp"
#include "workloads/gpr/solver.hpp"

namespace penta::gpr {
namespace {

std::vector<Option> own_options() {
  std::vector<Option> options = {
      {.name = "grid",
       .kind = OptionKind::integer,
       .help = "M, for n = M x M points in the unit square",
       .default_value = "32",
       .max = 1 << 30,
       .positive = true,
       .excludes = {"data"}},
      {.name = "jitter",
       .kind = OptionKind::real,
       .help = "The most that the grid's values are disturbed by",
       .default_value = "0.05",
       .min = 0,
       .excludes = {"data"}},
      {.name = "data",
       .kind = OptionKind::input_file,
       .help = "A table of observations: one or more coordinates, then the value"},
      {.name = "at",
       .help = "A point to predict at, as X,Y; by default 0.5,0.5. Can be repeated",
       .repeatable = true},
      {.name = "query",
       .kind = OptionKind::input_file,
       .help = "A table of points to predict at; any true values in it are scored"},
  };
  const std::vector<Option> of_model = model_options();
  const std::vector<Option> of_answer = {
      {.name = "variance",
       .kind = OptionKind::flag,
       .help = "Also give the variance of each prediction, without the noise"},
      {.name = "with-noise",
       .kind = OptionKind::flag,
       .help = "Give variances and bands for a new observation, with the noise"},
      {.name = "loo",
       .kind = OptionKind::flag,
       .help = "Score how well each value is predicted from all the others"},
      {.name = "method",
       .kind = OptionKind::choice,
       .help = "How the covariance matrix is factored",
       .default_value = "cholesky",
       .choices = {"cholesky", "lu"}},
      {.name = "factor-residual",
       .kind = OptionKind::flag,
       .help = "Also measure how far the product of the factors is from the matrix"},
      {.name = "out",
       .kind = OptionKind::output_file,
       .help = "The predictions as a table, or a picture of the mean and its uncertainty. Can be "
               "repeated",
       .choices = {".csv", ".png"},
       .repeatable = true},
      {.name = "map",
       .kind = OptionKind::flag,
       .help = "Write the points of the picture to a .csv, in place of the queries",
       .needs = {"out"}},
  };
  options.insert(options.end(), of_model.begin(), of_model.end());
  options.insert(options.end(), of_answer.begin(), of_answer.end());
  return options;
}

PhaseWork work_of(const Request& request, const Size& size) {
  const auto n = static_cast<double>(size.points);
  const auto queries = static_cast<double>(size.queries);
  const double element = size.element_bytes();
  const bool lu = method_of(request.arguments) == GpMethod::lu;
  const double triangles = lu ? 2 : 1;
  const double matrix_bytes = triangles * n * n / 2 * element;
  const double input_bytes = (n * (size.dimensions + 1) + queries * size.dimensions) * element;
  PhaseWork work = {{"upload", {.bytes = input_bytes}},
                    {"assemble", {.bytes = matrix_bytes}},
                    {"factor", {.flops = triangles * n * n * n / 3, .bytes = 2 * matrix_bytes}},
                    {"solve", {.flops = 2 * n * n, .bytes = n * n * element}},
                    {"predict", {.flops = 2 * n * queries, .bytes = input_bytes}}};
  if (size.variance) {
    work["predict"].flops += triangles * n * n * queries;
    work["predict"].bytes += matrix_bytes;
  }
  Work total;
  for (auto& [phase, part] : work) {
    if (request.variant == "kronecker") part = {};  // it does none of this work
    total.flops += part.flops;
    total.bytes += part.bytes;
  }
  work["total"] = total;
  return work;
}

void validate_options(const Request& request) {
  const Arguments& arguments = request.arguments;
  if (request.variant == "kronecker" && arguments.given("data")) {
    throw InputError("the variant kronecker works on --grid only; use tuned for --data");
  }
  const gp::Parameters parameters = parameters_of(arguments);
  if (!arguments.given("data")) gp::validate<double>(parameters, 2);
  if (request.variant == "kronecker" &&
      (!parameters.basic() || arguments.given("ard") || trend_of(arguments) != Trend::none)) {
    throw InputError(
        "the variant kronecker takes one rbf, one length scale and no trend; use tuned");
  }
  if (request.variant == "kronecker" && arguments.given("factor-residual")) {
    throw InputError("the variant kronecker has no triangular factors for --factor-residual");
  }
  if (arguments.given("data") && arguments.given("query") && arguments.text("data") == "-" &&
      arguments.text("query") == "-") {
    throw InputError("--data and --query cannot both come from standard input");
  }
  if (!arguments.given("at")) return;
  for (const std::string& text : arguments.texts("at")) {
    if (parse_coordinates(text, "at").size() == 2 || arguments.given("data")) continue;
    throw InputError(fmt::format("--at {} must have 2 coordinates, as the grid has", text));
  }
}

/// A short length scale keeps K' well conditioned, so that a comparison in f32 means something.
std::vector<std::string> inputs_to_verify() {
  return {"--grid 1 --method cholesky --length-scale 0.1 --variance",
          "--grid 2 --method lu --length-scale 0.1 --variance",
          "--grid 4 --method cholesky --length-scale 0.1 --variance",
          "--grid 5 --method lu --length-scale 0.1 --variance",
          "--grid 7 --method cholesky --length-scale 0.1 --variance",
          "--grid 8 --method lu --length-scale 0.1 --variance",
          "--grid 9 --method cholesky --length-scale 0.1 --variance",
          "--grid 12 --method lu --length-scale 0.1 --variance",
          "--grid 13 --method cholesky --length-scale 0.1 --variance"};
}

Variants ladder() {
  return {
      {{.name = "one-team-basic",
        .description = "The textbook factorisation and substitution in a single team. Its threads "
                       "share the rows of each column, and meet at a barrier before the next.",
        .one_team = true},
       one_team_basic},
      {{.name = "one-team-blocked",
        .description = "A single team eliminates a panel of columns at a time, and subtracts it "
                       "from the rest of the matrix as a product whose factors lie in scratch.",
        .one_team = true},
       one_team_blocked},
      {{.name = "one-team",
        .description = "Still a single team: tiles of the factor are updated in registers, by "
                       "tensor cores or SIMD, from operands staged in scratch.",
        .one_team = true},
       one_team},
      {{.name = "tuned",
        .description = "The same tiles spread over every multiprocessor or core, for assembly, "
                       "factorisation, solves and prediction alike."},
       single_or_batch(tuned, tuned_batch)},
      {{.name = "kronecker",
        .description =
            "For grids: K is the Kronecker product of two m x m matrices, so their eigenvectors, "
            "found on the host, and four matrix products give the exact answer in O(m³)."},
       kronecker},
  };
}

PhaseWork work(const Request& request, const Problem& problem, const Answer& /*answer*/) {
  return work_of(request, {problem.sample.size(), problem.sample.points.dimensions,
                           problem.queries.count(), problem.precision, problem.variance});
}

/// `--verify full` compares every precision with a reference in f64.
Problem in_double(const Problem& problem) {
  Problem exact = problem;
  exact.precision = Precision::f64;
  return exact;
}

}  // namespace

bool wants_variance(const Arguments& arguments) {
  return arguments.given("variance") || arguments.given("with-noise");
}

GpMethod method_of(const Arguments& arguments) {
  return arguments.text("method") == "lu" ? GpMethod::lu : GpMethod::cholesky;
}

Footprint footprint_of(const Request& request, const Size& size) {
  const Arguments& arguments = request.arguments;
  const bool host = request.backend != Backend::cuda;
  const auto n = static_cast<double>(size.points);
  const double coordinates = (n + size.queries) * (size.dimensions + 1);
  // The input, the problem and its staging; then the vectors of the checks, and the answers as
  // JSON.
  Footprint footprint{.host_bytes = 24 * coordinates + 64 * n + 200.0 * size.queries,
                      .device_bytes = coordinates * size.element_bytes()};
  if (request.variant == "kronecker") {
    const auto m = static_cast<Index>(std::sqrt(n));
    const double panels = 3.0 * m * gp::panel_queries(m, GpMethod::cholesky, host);
    footprint.host_bytes += n * (32 + 5 * size.element_bytes());
    footprint.device_bytes += (6 * n + panels) * size.element_bytes();
  } else {
    const bool variance = size.variance || arguments.given("out");
    const double check_panel = 8 * n * (host ? 64 : 256);
    footprint.device_bytes +=
        check_panel +
        gp::dense_model_bytes(size.points, size.dimensions, size.element_bytes(), variance, host);
  }
  // A trend's basis and its solves, as the model and the check keep them; and the inverse's
  // workspace.
  const double trend_bytes = 8 * n * gp::monomial_count(trend_of(arguments), size.dimensions);
  footprint.host_bytes += 9 * trend_bytes;
  footprint.device_bytes += 3 * trend_bytes;
  if (request.variant != "kronecker" && (arguments.given("fit") || arguments.given("loo"))) {
    footprint.device_bytes += n * (host ? 192 : 768) * size.element_bytes();
  }
  if (request.verify_full) footprint.host_bytes += 8 * n * n;
  if (arguments.given("factor-residual") && !host)
    footprint.host_bytes += n * n * size.element_bytes();
  return footprint;
}

Estimate estimate(const Request& request) {
  validate_options(request);
  const Arguments& arguments = request.arguments;
  const Index m = arguments.given("data") ? 0 : arguments.integer("grid");
  const Size size{.points = m * m,
                  .queries = arguments.given("at") ? std::ssize(arguments.texts("at")) : 1,
                  .precision = request.precision.value_or(Precision::f64),
                  .variance = wants_variance(arguments)};
  return {work_of(request, size), footprint_of(request, size)};
}

std::unique_ptr<Workload> workload(const Variants& more) {
  const Description description{.name = "gpr",
                                .title = "Gaussian process regression",
                                .options = with_tuning_options(with_table_options(
                                    with_table_options(own_options(), "data"), "query", "query-")),
                                .size_option = "grid",
                                .phases = {"upload", "assemble", "factor", "solve", "predict"},
                                .main_phase = "factor",
                                .awkward_inputs = inputs_to_verify()};
  return with_batches({.description = description,
                       .variants = ladder(),
                       .estimate = estimate,
                       .read_problem = read_problem,
                       .check = check,
                       .compare = compare,
                       .describe = describe,
                       .write_output = write_output,
                       .work = work,
                       .reference_problem = in_double},
                      more);
}

}  // namespace penta::gpr
