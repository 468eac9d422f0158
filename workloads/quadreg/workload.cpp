/// quadreg's options, its ladder, and its work and memory.

#include "harness/definition.hpp"
#include "harness/table_options.hpp"
#include "workloads/quadreg/sample.hpp"
#include "workloads/quadreg/solver.hpp"

namespace penta::quadreg {
namespace {

std::vector<Option> own_options() {
  return with_table_options(
      {{.name = "data",
        .kind = OptionKind::input_file,
        .help =
            "Pairs of x and y, as text or .npy; - is standard input. By default a built-in sample"},
       {.name = "size",
        .kind = OptionKind::integer,
        .help = "Take the first N pairs; by default a whole file, or 4194304 of the sample",
        .positive = true},
       {.name = "degree",
        .kind = OptionKind::integer,
        .help = "The degree of the polynomial",
        .default_value = "2",
        .min = 1,
        .max = max_degree},
       sigma_option(),
       rounding_option("data"),
       {.name = "at",
        .help = "An x at which to give the fit and its 95% confidence interval, or a list; can be "
                "repeated",
        .repeatable = true},
       {.name = "out",
        .kind = OptionKind::output_file,
        .help = "A picture of the fit over its data",
        .choices = {".png"}}},
      "data");
}

int degree_of(const Request& request) {
  return static_cast<int>(request.arguments.integer("degree"));
}

/// Not the fewest pairs that a degree allows, since the sample can repeat an x.
std::vector<std::string> inputs_to_verify() {
  return {"--size 5 --degree 1",    "--size 7",    "--size 31",
          "--size 33 --degree 3",   "--size 256",  "--size 1023 --degree 1",
          "--size 1025 --degree 4", "--size 4099", "--size 30011"};
}

Variants ladder() {
  return {
      {{.name = "host-sum",
        .description = "One thread for each pair writes its seven terms into arrays, which are "
                       "copied back and summed on the host.",
        .stores_terms = true},
       host_sum},
      {{.name = "reduce",
        .description = "One thread for each pair, and one fused reduction of all the sums."},
       reduce},
      {{.name = "tuned",
        .description = "Each thread streams many pairs with vectorised loads and keeps its sums in "
                       "registers. An ill-conditioned fit gets a pass in extended precision."},
       tuned},
  };
}

PhaseWork work_of(std::int64_t rows, int degree, Precision precision) {
  const auto pairs = static_cast<double>(rows);
  // An addition for each sum, and a multiplication for each but those of t and u.
  const double flops_per_pair = 6.0 * degree;
  const Work work{.flops = pairs * flops_per_pair,
                  .bytes = pairs * (precision == Precision::f32 ? 8 : 16),
                  .items = pairs};
  return {{"kernel", work}, {"total", work}};
}

PhaseWork work(const Request& /*request*/, const Problem& problem, const Answer& /*answer*/) {
  return work_of(rows_of(problem.data), problem.degree, problem.precision);
}

}  // namespace

Footprint working_memory(const Request& request, std::int64_t rows, Precision precision) {
  const int degree = degree_of(request);
  const double bytes = work_of(rows, degree, precision).at("kernel").bytes;
  const double terms = request.variant_info.stores_terms ? bytes / 2 * (sum_count(degree) - 1) : 0;
  const double weights = request.arguments.given("sigma") ? 8.0 * rows : 0;
  return {.host_bytes = terms,
          .device_bytes = request.backend == Backend::cuda ? bytes + weights + terms : 0};
}

Estimate estimate(const Request& request) {
  if (request.arguments.given("sigma") && request.variant != "tuned" &&
      request.variant != "reference") {
    throw InputError("the variant " + request.variant + " has no weights; use tuned for --sigma");
  }
  queries_of(request.arguments);
  const std::int64_t rows = generated_rows(request);
  const Precision precision = request.precision.value_or(Precision::f64);
  Estimate estimate{work_of(rows, degree_of(request), precision),
                    working_memory(request, rows, precision)};
  estimate.footprint.host_bytes += estimate.work.at("kernel").bytes;
  return estimate;
}

std::unique_ptr<Workload> workload(const Variants& more) {
  const Description description{.name = "quadreg",
                                .title = "Least-squares parabola, or polynomial",
                                .options = own_options(),
                                .size_option = "size",
                                .phases = {"upload", "kernel", "download", "host"},
                                .main_phase = "kernel",
                                .rate = RateKind::items,
                                .items = "pairs",
                                .data_sets = {{"quadreg-sample", sample_rows, write_sample}},
                                .awkward_inputs = inputs_to_verify()};
  return make_workload({.description = description,
                        .variants = ladder(),
                        .estimate = estimate,
                        .read_problem = read_problem,
                        .check = check,
                        .compare = compare,
                        .describe = describe,
                        .write_output = write_output,
                        .work = work},
                       more);
}

}  // namespace penta::quadreg
