#include "harness/workload.hpp"

#include <fmt/format.h>

#include "document/gnuplot.hpp"
#include "harness/table_options.hpp"
#include "workloads/quadreg/case.hpp"
#include "workloads/quadreg/sample.hpp"
#include "workloads/quadreg/solver.hpp"

namespace penta::quadreg {
namespace {

std::vector<Option> fit_options() {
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
        .help = "Of the polynomial",
        .default_value = "2",
        .min = 1,
        .max = max_degree},
       {.name = "out",
        .kind = OptionKind::output_file,
        .help = "A picture of the fit over its data",
        .choices = {".png"}}},
      "data");
}

int degree_of(const Request& request) {
  return static_cast<int>(request.arguments.integer("degree"));
}

/// What the variant takes, beyond the pairs on the host, which are `bytes`.
Footprint footprint_of(const Request& request, double bytes) {
  const double terms =
      request.variant == "host-sum" ? bytes / 2 * (sum_count(degree_of(request)) - 1) : 0;
  return {.host_bytes = terms,
          .device_bytes = request.backend == Backend::cuda ? bytes + terms : 0};
}

class Quadreg final : public Workload {
 public:
  [[nodiscard]] const Description& description() const override { return description_; }

  [[nodiscard]] const std::vector<Variant>& variants() const override {
    return variant_table().variants();
  }

  [[nodiscard]] Estimate estimate(const Request& request) const override {
    const PhaseWork work = work_of(generated_rows(request), degree_of(request),
                                   request.precision.value_or(Precision::f64));
    const double bytes = work.at("kernel").bytes;
    Footprint footprint = footprint_of(request, bytes);
    footprint.host_bytes += bytes;
    return {.work = work, .footprint = footprint};
  }

  [[nodiscard]] std::unique_ptr<Case> prepare(const Request& request) const override {
    const auto require_room = [&](std::int64_t rows, const Footprint& footprint) {
      if (footprint.host_bytes + footprint.device_bytes == 0) return;
      require_memory(request.backend, footprint,
                     fmt::format("a fit of {} pairs by {}", rows, request.variant));
    };
    if (request.arguments.given("out")) gnuplot::require();
    require_room(generated_rows(request), estimate(request).footprint);

    const int degree = degree_of(request);
    Input input = load_input(request, degree);
    if (request.arguments.given("data")) {
      const std::int64_t rows = rows_of(input.data);
      const double bytes = work_of(rows, degree, precision_of(input.data)).at("kernel").bytes;
      require_room(rows, footprint_of(request, bytes));
    }
    return make_case(request, std::move(input), degree);
  }

 private:
  Description description_{.name = "quadreg",
                           .title = "Least-squares parabola, or polynomial",
                           .options = fit_options(),
                           .size_option = "size",
                           .phases = {"upload", "kernel", "download", "host"},
                           .main_phase = "kernel",
                           .rate = RateKind::items,
                           .items = "pairs",
                           .data_sets = {{"quadreg-sample", sample_rows, write_sample}}};
};

}  // namespace

VariantTable<MakeSolver*>& variant_table() {
  static VariantTable<MakeSolver*> table = [] {
    VariantTable<MakeSolver*> rungs;
    rungs.add(
        {.name = "host-sum",
         .description = "One thread for each pair writes its seven terms into arrays, which are "
                        "copied back and summed on the host."},
        make_host_sum);
    rungs.add({.name = "reduce",
               .description = "One thread for each pair, and one fused reduction of all the sums."},
              make_reduce);
    rungs.add(
        {.name = "tuned",
         .description = "Each thread streams many pairs with wide loads and keeps its sums in "
                        "registers. An ill-conditioned fit gets a pass in extended precision."},
        make_tuned);
    return rungs;
  }();
  return table;
}

const Workload& workload() {
  static const Quadreg quadreg;
  return quadreg;
}

}  // namespace penta::quadreg
