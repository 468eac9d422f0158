// The Euclidean distance between two points in N dimensions.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <nlohmann/json.hpp>
#include <utility>

#include "core/text.hpp"
#include "harness/table_options.hpp"
#include "workloads/distance/check.hpp"

namespace penta::distance {
namespace {

PhaseWork work_of(double pairs, double element_bytes) {
  const Work all{.flops = 3 * pairs, .bytes = 2 * pairs * element_bytes, .items = pairs};
  return {{"upload", {.bytes = all.bytes, .items = pairs}}, {"kernel", all}, {"total", all}};
}

/// What a variant needs beside the points on the host.
Footprint working_memory(const Request& request, const PhaseWork& work) {
  const Work& all = work.at("total");
  const double terms = variant_table().factory(request.variant).stores_terms ? 8 * all.items : 0;
  return {.host_bytes = terms,
          .device_bytes = request.backend == Backend::cuda ? all.bytes + terms : 0};
}

template <class T>
std::vector<double> as_given(const HostArray<T>& values, std::int64_t offset) {
  std::vector<double> given(values.begin(), values.end());
  for (double& value : given) value += static_cast<double>(offset);
  return given;
}

class DistanceCase : public Case {
 public:
  DistanceCase(Request request, Points points, Remarks input)
      : request_(std::move(request)), points_(std::move(points)), input_(std::move(input)) {
    require_memory(request_.backend, working_memory(request_, DistanceCase::work()), "distance");
    solver_ = variant_table().factory(request_.variant).make(request_, points_);
  }

  void run(Stopwatch& stopwatch) override { answer_ = solve(*solver_, stopwatch, holds<double>()); }

  std::vector<Check> check() override {
    Stopwatch stopwatch;
    stopwatch.time("sequential", [&] { sequential_ = sequential_answer(points_); });
    sequential_seconds_ = stopwatch.seconds().at("sequential");

    const double plain_terms = solver_->sums_plainly() ? static_cast<double>(size()) : 0;
    std::vector checks{
        compare(answer_, sequential_, plain_terms, "a sequential sum in wider arithmetic")};
    if (request_.verify_full) {
      const auto reference = variant_table().factory("reference").make(request_, points_);
      checks.push_back(compare(answer_, solve(*reference, stopwatch, holds<double>()), plain_terms,
                               "the variant reference"));
    }
    return checks;
  }

  void describe(Json& params, Json& result, Remarks& remarks) override {
    const std::string element = holds<std::int32_t>() ? "int32" : std::string(name_of(precision()));
    params = {{"size", size()}, {"element", element}};
    result = {{"distance", answer_.distance},
              {"sequential_distance", sequential_.distance},
              {"sequential_seconds", sequential_seconds_}};
    // As text, since it can be too long for a JSON reader's numbers.
    if (answer_.exact_square) result["exact_square"] = fmt::format("{}", *answer_.exact_square);

    remarks = input_;
    remarks.lines.emplace_back("dimensions", fmt::format("{}, of {}", size(), element));
    if (request_.arguments.given("print")) show_points(params, remarks);
    remarks.lines.emplace_back("distance", fmt::format("{}", answer_.distance));
    remarks.lines.emplace_back("sequential",
                               fmt::format("{}, in {} on the host", sequential_.distance,
                                           format_seconds(sequential_seconds_)));
  }

  [[nodiscard]] Precision precision() const override {
    return holds<float>() ? Precision::f32 : Precision::f64;
  }

  [[nodiscard]] PhaseWork work() const override {
    return work_of(static_cast<double>(size()), holds<double>() ? 8 : 4);
  }

  [[nodiscard]] std::optional<Launch> launch() const override { return solver_->launch(); }

 private:
  template <class T>
  [[nodiscard]] bool holds() const {
    return std::holds_alternative<PointsOf<T>>(points_);
  }

  [[nodiscard]] std::int64_t size() const {
    return std::visit([](const auto& points) { return points.size(); }, points_);
  }

  void show_points(Json& params, Remarks& remarks) const {
    const auto show = [&](const std::string& name, const std::vector<double>& values) {
      params[name] = values;
      remarks.lines.emplace_back(name + " values", fmt::to_string(fmt::join(values, " ")));
    };
    std::visit(
        [&](const auto& points) {
          show("p", as_given(points.p, points.offset));
          show("q", as_given(points.q, points.offset));
        },
        points_);
  }

  Request request_;
  Points points_;
  Remarks input_;
  std::unique_ptr<Solver> solver_;
  Answer answer_;
  Answer sequential_;
  double sequential_seconds_ = 0;
};

class Distance : public Workload {
 public:
  [[nodiscard]] const Description& description() const override { return description_; }
  [[nodiscard]] const std::vector<Variant>& variants() const override {
    return variant_table().variants();
  }

  [[nodiscard]] Estimate estimate(const Request& request) const override {
    const Arguments& arguments = request.arguments;
    if (arguments.given("p") && arguments.text("p") == "-" && arguments.text("q") == "-") {
      throw InputError("only one of --p and --q can be standard input");
    }
    const double pairs = arguments.given("p") ? 0 : static_cast<double>(arguments.integer("size"));
    Estimate estimate{.work = work_of(pairs, sizeof(std::int32_t))};
    estimate.footprint = working_memory(request, estimate.work);
    estimate.footprint.host_bytes += estimate.work.at("total").bytes;
    return estimate;
  }

  [[nodiscard]] std::unique_ptr<Case> prepare(const Request& request) const override {
    const Arguments& arguments = request.arguments;
    require_memory(request.backend, estimate(request).footprint, "distance");
    Remarks input;
    Points points = arguments.given("p") ? read_points(request, input)
                                         : generate_points(arguments.integer("size"), request.seed);
    return std::make_unique<DistanceCase>(request, std::move(points), std::move(input));
  }

 private:
  Description description_{
      .name = "distance",
      .title = "Euclidean distance between two points in N dimensions",
      .options = with_table_options(
          {{.name = "size",
            .kind = OptionKind::integer,
            .help = "Dimensions of two random points, with integers from 0 to 99",
            .default_value = "16777216",
            .positive = true,
            .excludes = {"p", "q"}},
           {.name = "p",
            .kind = OptionKind::input_file,
            .help = "The first point, as .npy or text",
            .needs = {"q"}},
           {.name = "q",
            .kind = OptionKind::input_file,
            .help = "The second point",
            .needs = {"p"}},
           {.name = "print", .kind = OptionKind::flag, .help = "Show both points"}},
          "p"),
      .size_option = "size",
      .phases = {"upload", "kernel", "download", "host"},
      .main_phase = "kernel",
      .rate = RateKind::bytes,
      .items = "pairs"};
};

}  // namespace

VariantTable<Factory>& variant_table() {
  static VariantTable<Factory> table = [] {
    VariantTable<Factory> rungs;
    rungs.add(
        {.name = "host-sum",
         .description = "One thread squares each difference. The squares are copied back, and one "
                        "host thread adds them up."},
        {.make = make_host_sum, .stores_terms = true});
    rungs.add({.name = "reduce",
               .description =
                   "One parallel_reduce: each thread adds up its own squares, and Kokkos joins "
                   "the sums."},
              {.make = make_reduce});
    rungs.add({.name = "tuned",
               .description =
                   "A few long-lived teams stream through the arrays, with several 16-byte loads "
                   "in flight on a GPU and with prefetched SIMD batches on a CPU. Each leaves one "
                   "sum for the host."},
              {.make = make_tuned});
    return rungs;
  }();
  return table;
}

const Workload& workload() {
  static const Distance distance;
  return distance;
}

}  // namespace penta::distance
