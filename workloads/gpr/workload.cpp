/// gpr's options, its ladder, and its work and memory.

#include <fmt/format.h>

#include <penta/error.hpp>

#include "gp/models/polynomials.hpp"
#include "harness/definition.hpp"
#include "harness/table_options.hpp"
#include "harness/tuning_options.hpp"
#include "workloads/gpr/batch/solver.hpp"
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
       .help = "Amplitude of the uniform noise on the grid's values",
       .default_value = "0.05",
       .min = 0,
       .excludes = {"data"}},
      {.name = "data",
       .kind = OptionKind::input_file,
       .help = "A table of observations: one or more coordinates, then the value"},
      {.name = "at",
       .help = "A point to predict at, as X,Y; by default the middle of the data. Can be repeated",
       .repeatable = true},
      {.name = "query",
       .kind = OptionKind::input_file,
       .help = "A table of points to predict at; any true values in it are scored"},
  };
  const std::vector<Option> of_model = model_options();
  const std::vector<Option> of_answer = {
      flag_option("variance", "Also give the variance of each prediction, without the noise"),
      flag_option("with-noise", "Give variances and bands for a new observation, with the noise"),
      flag_option("covariance",
                  "Also give the joint covariance of the queries, and the error of their average"),
      {.name = "samples",
       .kind = OptionKind::integer,
       .help = "Draw this many functions from the posterior at the queries, by --seed",
       .max = 1 << 30,
       .positive = true},
      flag_option("loo", "Score how well each value is predicted from all the others"),
      {.name = "folds",
       .kind = OptionKind::integer,
       .help = "Cross-validate in this many random folds, with a new fit for each",
       .min = 2,
       .max = 1 << 30,
       .needs = {"data"}},
      {.name = "residuals",
       .kind = OptionKind::flag,
       .help = "Write each point's residual by --loo or --folds to a .csv, as is the default "
               "without queries",
       .excludes = {"map"},
       .needs = {"out"}},
      {.name = "neighbors",
       .kind = OptionKind::integer,
       .help = "Condition each point on this many others (Vecchia's approximation). It is 30 for a "
               "fit of more than 10,000 points, and where the matrix does not fit",
       .max = gp::most_neighbors,
       .positive = true,
       .excludes = {"exact"}},
      flag_option("exact", "Use the exact model, however large the data"),
      {.name = "method",
       .kind = OptionKind::choice,
       .help = "How the covariance matrix is factored",
       .default_value = "cholesky",
       .choices = {"cholesky", "lu"}},
      flag_option("factor-residual",
                  "Also measure how far the product of the factors is from the matrix"),
      rounding_option("data"),
      {.name = "out",
       .kind = OptionKind::output_file,
       .help = "The predictions as a table, a picture of the mean and its uncertainty, or a map of "
               "the mean as an ESRI ASCII grid or a NumPy array. Can be repeated",
       .choices = {".csv", ".png", ".asc", ".npy"},
       .repeatable = true},
      {.name = "out-sd",
       .kind = OptionKind::output_file,
       .help = "A map of the standard deviation, beside that of the mean",
       .choices = {".asc", ".npy"},
       .needs = {"out"}},
      {.name = "cell",
       .kind = OptionKind::real,
       .help = "The width of a map's square cells, in the unit of the coordinates",
       .positive = true,
       .needs = {"out"}},
      {.name = "extent",
       .help = "The edges of a map, as XMIN,XMAX,YMIN,YMAX; by default those of the data",
       .needs = {"out"}},
      {.name = "map",
       .kind = OptionKind::flag,
       .help = "Write the points of the picture to a .csv, in place of the queries",
       .needs = {"out"}},
  };
  options.insert(options.end(), of_model.begin(), of_model.end());
  options.insert(options.end(), of_answer.begin(), of_answer.end());
  return options;
}

void require_support(const Request& request, const gp::ModelType& model) {
  const Arguments& arguments = request.arguments;
  const auto refuse = [&](const char* reason) {
    throw InputError(fmt::format("the {} model {}; use {}", model.name, reason,
                                 model.exact ? "--variant tuned" : "--exact"));
  };
  if (!model.any_points && arguments.given("data")) refuse("works on --grid only");
  if (!model.any_kernel && (!parameters_of(arguments).rbf_length_scale() ||
                            arguments.given("ard") || trend_of(arguments) != Trend::none)) {
    refuse("takes one rbf, one length scale and no trend");
  }
  if (!model.exact && request.precision == Precision::f32) refuse("computes in f64 only");
  const bool joint = arguments.given("samples") || arguments.given("covariance");
  if (joint && !model.joint_posterior) refuse("has no --samples or --covariance");
  if (joint && request.variant_info.role == Role::reference) {
    throw InputError("the reference has no --samples or --covariance; use --variant tuned");
  }
  if (!model.triangular_factors && arguments.given("factor-residual")) {
    refuse("has no triangular factors for --factor-residual");
  }
}

void validate_options(const Request& request) {
  const Arguments& arguments = request.arguments;
  const gp::Parameters parameters = parameters_of(arguments);
  if (!arguments.given("data")) gp::validate(parameters, {2}, Precision::f64);
  for (const std::string& text : arguments.texts("at")) {
    if (arguments.given("data") || parse_coordinates(text, "at").size() == 2) continue;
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
                       "factorisation, solves and prediction alike.",
        .models = {"dense", "vecchia"}},
       tuned,
       tuned_batch},
      {{.name = "kronecker",
        .description =
            "For grids: K is the Kronecker product of two m x m matrices, so their eigenvectors, "
            "found on the host, and four matrix products give the exact answer in O(m³).",
        .models = {"kronecker"}},
       kronecker},
  };
}

PhaseWork work(const Request& request, const Problem& problem, const Answer& /*answer*/) {
  return gp::type_of(problem.model.kind).work(problem.model, size_of(request, problem));
}

}  // namespace

bool wants_variance(const Arguments& arguments) {
  return arguments.given("variance") || arguments.given("with-noise");
}

gp::ModelChoice model_of(const Request& request, const gp::ModelSize& size) {
  const Arguments& arguments = request.arguments;
  std::optional<Index> neighbors;
  if (arguments.given("neighbors")) {
    neighbors = arguments.integer("neighbors");
  } else if (arguments.given("exact") || arguments.given("factor-residual") ||
             !arguments.given("data") || size.points == 0) {
    neighbors = 0;
  }
  const gp::ModelChoice choice = gp::choose_model(
      {.method = arguments.text("method") == "lu" ? GpMethod::lu : GpMethod::cholesky,
       .tuning = tuning_of(request)},
      request.variant_info.models, neighbors, size, fits_model(arguments));
  require_support(request, gp::type_of(choice.kind));
  return choice;
}

gp::ModelSize size_of(const Request& request, const Problem& problem) {
  return {problem.sample.size(),   problem.sample.points.dimensions,
          problem.queries.count(), problem.precision,
          request.backend,         problem.sample.trend,
          problem.variance};
}

Footprint footprint_of(const Request& request, const gp::ModelChoice& model,
                       const gp::ModelSize& size) {
  const Arguments& arguments = request.arguments;
  gp::ModelSize most = size;
  most.variance = size.variance || arguments.given("out");
  most.inverse = fits_model(arguments) || arguments.given("loo");
  const gp::ModelType& type = gp::type_of(model.kind);
  Footprint footprint = type.footprint(model, most);

  // The input, the problem and its staging; then the vectors of the checks, and the answers as
  // JSON.
  const auto n = static_cast<double>(size.points);
  const double coordinates = (n + size.queries) * (size.dimensions + 1);
  footprint.host_bytes += 24 * coordinates + 200.0 * size.queries +
                          n * (64 + 24 * gp::monomial_count(size.trend, size.dimensions));
  footprint.device_bytes += coordinates * size.element_bytes();
  if (type.triangular_factors) {
    footprint.device_bytes += 8 * n * (size.host() ? 64 : 256);
    // A trailing update packs one panel, of at most a third of the columns.
    footprint.optional_device_bytes =
        emulation_bytes(request, size.precision, n * n / 3 * size.element_bytes());
  }
  if (request.verify_full) footprint.host_bytes += type.exact ? 8 * n * n : footprint.host_bytes;
  if (arguments.given("folds")) footprint.host_bytes += 24 * coordinates + 64 * n;
  if (arguments.given("factor-residual") && !size.host()) {
    footprint.host_bytes += n * n * size.element_bytes();
  }
  return footprint;
}

Estimate estimate(const Request& request) {
  const Arguments& arguments = request.arguments;
  const Index m = arguments.given("data") ? 0 : arguments.integer("grid");
  const gp::ModelSize size{.points = m * m,
                           .queries = arguments.given("at") ? std::ssize(arguments.texts("at")) : 1,
                           .precision = request.precision.value_or(Precision::f64),
                           .backend = request.backend,
                           .trend = trend_of(arguments),
                           .variance = wants_variance(arguments)};
  const gp::ModelChoice model = model_of(request, size);
  validate_options(request);
  return {gp::type_of(model.kind).work(model, size), footprint_of(request, model, size)};
}

std::unique_ptr<Workload> workload(const Variants& more) {
  const Description description{.name = "gpr",
                                .title = "Gaussian process regression",
                                .options = with_batch_option(with_tuning_options(with_table_options(
                                    with_table_options(own_options(), "data"), "query", "query-"))),
                                .size_option = "grid",
                                .phases = {"upload", "assemble", "factor", "solve", "predict"},
                                .main_phase = "factor",
                                .awkward_inputs = inputs_to_verify()};
  Variants variants = ladder();
  variants.insert(variants.end(), more.begin(), more.end());
  std::vector<VariantOf<Problem, Answer>> singles;
  std::vector<VariantOf<Batch, BatchAnswer>> batches;
  for (const GprVariant& variant : variants) {
    singles.push_back({variant.info, variant.set_up});
    if (variant.set_up_batch) batches.push_back({variant.info, variant.set_up_batch});
  }
  const Definition<Problem, Answer> single{.description = description,
                                           .variants = singles,
                                           .estimate = estimate,
                                           .read_problem = read_problem,
                                           .check = check,
                                           .compare = compare,
                                           .describe = describe,
                                           .write_output = write_output,
                                           .work = work,
                                           .reference_problem = in_double};
  return selected_by("batch", make_workload(single, {}), batch_workload(description, batches));
}

}  // namespace penta::gpr
