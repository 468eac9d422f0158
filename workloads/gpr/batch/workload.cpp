/// The option `--batch`, and the input, work and summary of a batch.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <limits>
#include <memory>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include <penta/error.hpp>

#include "core/random.hpp"
#include "harness/definition.hpp"
#include "workloads/gpr/batch/batch.hpp"
#include "workloads/gpr/input.hpp"
#include "workloads/gpr/model_options.hpp"

namespace penta::gpr {
namespace {

constexpr std::array<std::string_view, 9> batch_options{
    "grid",  "jitter",       "at",   "length-scale",  "signal-variance",
    "noise", "inner-kernel", "tile", "exact-products"};

Estimate estimate_batch(const Request& request) {
  const Arguments& arguments = request.arguments;
  if (request.block) throw InputError("--batch chooses its own teams, and takes no --block");
  if (!parameters_of(arguments).rbf_length_scale())
    throw InputError("--batch takes one --length-scale, for both axes");
  Footprint footprint = estimate(request).footprint;  // of the first problem, whose input is shared

  const auto count = static_cast<double>(arguments.integer("batch"));
  const auto m = static_cast<double>(arguments.integer("grid"));
  const double n = m * m;
  const double queries =
      arguments.given("at") ? static_cast<double>(arguments.texts("at").size()) : 1;
  const double element = request.precision == Precision::f32 ? 4 : 8;
  const double triangle = n * (n + 1) / 2 * element;
  const PhaseWork work = {
      {"upload", {.bytes = count * (n * element + 8)}},
      {"assemble", {.bytes = count * triangle}},
      {"factor", {.flops = count * n * n * n / 3, .bytes = 2 * count * triangle}},
      {"solve", {.flops = 2 * count * n * n, .bytes = 2 * count * triangle}},
      {"predict", {.flops = 2 * count * n * queries, .bytes = 3 * count * n * element}}};

  // Beside the matrices: values, weights, correlations and the check's copies; the answers as JSON.
  const double solver = count * (n * n * element + n * (2 * element + 24) + 8 * queries + 32);
  footprint.device_bytes = solver;
  footprint.host_bytes += count * (n * (24 + element) + 100 * (queries + 3));
  if (request.verify_full) footprint.host_bytes += solver;
  return {with_total(work), footprint};
}

Batch read_batch(const Request& request) {
  const Arguments& arguments = request.arguments;
  const Index count = arguments.integer("batch");
  const Index m = arguments.integer("grid");
  require_memory(request.backend, estimate_batch(request).footprint,
                 fmt::format("--grid {} --batch {}", m, count));

  const Problem problem = read_problem(request);
  Batch batch{.queries = problem.queries.coordinates,
              .signal_variance = arguments.real("signal-variance"),
              .noise = arguments.real("noise"),
              .precision = problem.precision,
              .given_queries = problem.input->queries.coordinates,
              .remarks = problem.input->remarks};
  for (Index i = 0; i < m; ++i) batch.axis.push_back(problem.sample.points[i][1]);
  const double jitter = arguments.real("jitter");
  const double length_scale = problem.parameters.rbf_length_scale().value();
  batch.values.reserve(count * m * m);
  for (Index p = 0; p < count; ++p) {
    batch.length_scales.push_back(length_scale *
                                  (1 + static_cast<double>(p) / static_cast<double>(count)));
    const CounterRandom random(request.seed, p);
    for (Index point = 0; point < m * m; ++point) {
      const double value = grid_function(m, point) + jitter * random.symmetric(point);
      batch.values.push_back(batch.precision == Precision::f32 ? static_cast<float>(value) : value);
    }
  }
  return batch;
}

Summary describe_batch(const Request& request, const Batch& batch, const BatchAnswer& found) {
  const auto query = [&](Index q) { return std::span(batch.given_queries).subspan(2 * q, 2); };
  const auto list = [](std::span<const double> numbers) {
    return std::vector(numbers.begin(), numbers.end());
  };
  Summary summary{.params = {{"grid", batch.axis.size()},
                             {"batch", batch.count()},
                             {"jitter", request.arguments.real("jitter")},
                             {"n", batch.size()},
                             {"dimensions", 2},
                             {"method", "cholesky"},
                             {"length_scale", batch.length_scales.front()},
                             {"noise", batch.noise},
                             {"signal_variance", batch.signal_variance},
                             {"queries", batch.query_count()}},
                  .result = {{"mean", list(found.means)},
                             {"length_scales", batch.length_scales},
                             {"log_marginal_likelihoods", list(found.log_marginal_likelihoods)},
                             {"solve_residual", found.solve_residual}},
                  .remarks = batch.remarks};
  for (Index q = 0; q < batch.query_count(); ++q) summary.params["at"].push_back(list(query(q)));

  auto& lines = summary.remarks.lines;
  lines.emplace_back(
      "batch", fmt::format("{} problems, with length scales from {:.7g} to {:.7g}", batch.count(),
                           batch.length_scales.front(), batch.length_scales.back()));
  const int digits = batch.precision == Precision::f32 ? 7 : 13;
  for (const auto& [label, p] :
       {std::pair{"first", Index{0}}, std::pair{"last", batch.count() - 1}}) {
    lines.emplace_back(
        label, fmt::format("mean {:.{}g} at ({}), log likelihood {:.{}g}",
                           found.means[p * batch.query_count()], digits, fmt::join(query(0), ", "),
                           found.log_marginal_likelihoods[p], digits));
  }
  lines.emplace_back("", "--json gives every problem's answers");
  lines.emplace_back("residual", fmt::format("solve {:.2g} at most", found.solve_residual));
  return summary;
}

}  // namespace

void Batch::throw_not_definite(Index problem) const {
  throw NotPositiveDefinite(
      fmt::format("problem {} of {}, with the length scale {:.7g}: with --noise {} the covariance "
                  "matrix is not positive definite in {}; raise --noise well above {:.2g}",
                  problem + 1, count(), length_scales[problem], noise, name_of(precision),
                  least_pivot()),
      -1, std::numeric_limits<double>::quiet_NaN());
}

std::vector<Option> with_batch_option(std::vector<Option> options) {
  Option batch{
      .name = "batch",
      .kind = OptionKind::integer,
      .help =
          "Solve this many problems on the grid at once, each with its own values and length scale",
      .max = 1 << 30,
      .positive = true};
  for (const Option& option : options) {
    if (std::ranges::count(batch_options, option.name) == 0) batch.excludes.push_back(option.name);
  }
  options.insert(std::ranges::find(options, "data", &Option::name), batch);
  return options;
}

std::unique_ptr<Workload> batch_workload(
    const Description& description, const std::vector<VariantOf<Batch, BatchAnswer>>& variants) {
  return make_workload<Batch, BatchAnswer>({.description = description,
                                            .estimate = estimate_batch,
                                            .read_problem = read_batch,
                                            .check = check_batch,
                                            .compare = compare_batch,
                                            .describe = describe_batch,
                                            .reference_problem = in_double},
                                           variants);
}

}  // namespace penta::gpr
