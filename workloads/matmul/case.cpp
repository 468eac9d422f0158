#include "workloads/matmul/case.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>
#include <tuple>

#include "workloads/matmul/check.hpp"
#include "workloads/matmul/input.hpp"
#include "workloads/matmul/staging.hpp"
#include "workloads/matmul/variants.hpp"

namespace penta::matmul_workload {
namespace {

constexpr Index default_probe = 451;

/// The row and column of the element to show.
std::pair<Index, Index> probe_of(const Request& request, const Shape& shape) {
  if (!request.arguments.given("probe")) {
    return {std::min(default_probe, shape.rows - 1), std::min(default_probe, shape.cols - 1)};
  }
  const std::string& text = request.arguments.text("probe");
  const std::vector<double> place = parse_number_list(text, "probe");
  const auto within = [](double index, Index count) {
    return index >= 0 && index < static_cast<double>(count) && index == std::trunc(index);
  };
  if (place.size() != 2 || !within(place[0], shape.rows) || !within(place[1], shape.cols)) {
    throw InputError(fmt::format("--probe must be a row and a column from 0,0 to {},{}, not '{}'",
                                 shape.rows - 1, shape.cols - 1, text));
  }
  return {static_cast<Index>(place[0]), static_cast<Index>(place[1])};
}

template <class T>
class MatmulCase final : public Case {
 public:
  MatmulCase(const Request& request, Source& source)
      : request_(request), output_shape_(source.output_shape()) {
    std::tie(a_, b_) = source.load<T>();
    c_.resize(source.shape().rows * source.shape().cols);
    host_ = {source.shape(), a_.data(), b_.data(), c_.data()};
    staged_ = stage(request.backend, host_);
    multiplier_ = variant_table().factory(request.variant)(request, staged_.product);
  }

  void run(Stopwatch& stopwatch) override {
    if (staged_.upload) stopwatch.time("upload", staged_.upload);
    stopwatch.time("kernel", multiplier_.multiply);
    if (staged_.download) stopwatch.time("download", staged_.download);
  }

  std::vector<Check> check() override {
    std::vector<Check> checks = check_product(host_, request_.seed);
    if (request_.verify_full) {
      HostArray<T> expected(c_.size());
      const Product<T> again{host_, a_.data(), b_.data(), expected.data()};
      variant_table().factory("reference")(request_, again).multiply();
      checks.push_back(compare_with_reference(host_, expected.data()));
    }
    return checks;
  }

  void describe(Json& params, Json& result, Remarks& remarks) override {
    const std::string origin = describe_input(params);
    remarks.lines.emplace_back("input", fmt::format("{0} x {1} times {1} x {2}, {3}", host_.rows,
                                                    host_.depth, host_.cols, origin));
    if (!multiplier_.library.empty()) {
      params["library"] = multiplier_.library;
      remarks.lines.emplace_back("library", multiplier_.library);
      for (const std::string& warning : multiplier_.warnings) remarks.warnings.push_back(warning);
    }
    const auto [i, j] = probe_of(request_, host_);
    const T element = c_[i * host_.cols + j];
    params["probe"] = {i, j};
    result["probe"] = element;
    remarks.lines.emplace_back("result", fmt::format("C[{}][{}] = {}", i, j, element));
    if constexpr (std::is_same_v<T, float>) {
      const double error = error_against_double(host_);
      result["relative_error"] = error;
      remarks.lines.emplace_back("error", fmt::format("{:.2g} against a product in f64", error));
    }
  }

  void write_outputs() override {
    if (!request_.arguments.given("out")) return;
    io::write_npy(request_.arguments.text("out"), c_.data(), output_shape_);
  }

  [[nodiscard]] Precision precision() const override {
    return std::is_same_v<T, float> ? Precision::f32 : Precision::f64;
  }
  [[nodiscard]] PhaseWork work() const override {
    return estimate_for(request_, host_, precision()).work;
  }
  [[nodiscard]] std::optional<Launch> launch() const override { return multiplier_.launch; }

 private:
  /// Returns where A and B came from, for people.
  std::string describe_input(Json& params) const {
    const Arguments& arguments = request_.arguments;
    params["rows"] = host_.rows;
    params["cols"] = host_.cols;
    params["depth"] = host_.depth;
    if (arguments.given("a")) {
      params["a"] = arguments.text("a");
      params["b"] = arguments.text("b");
      return fmt::format("from {} and {}", arguments.text("a"), arguments.text("b"));
    }
    params["size"] = host_.rows;
    params["fill"] = arguments.text("fill");
    return arguments.text("fill") + " fill";
  }

  Request request_;
  std::vector<std::int64_t> output_shape_;
  HostArray<T> a_;
  HostArray<T> b_;
  HostArray<T> c_;
  Product<T> host_;
  Staged<T> staged_;
  Multiplier multiplier_;
};

}  // namespace

Estimate estimate_for(const Request& request, const Shape& shape, Precision precision) {
  probe_of(request, shape);
  const double element_bytes = precision == Precision::f32 ? sizeof(float) : sizeof(double);
  const double input = element_bytes * shape.input_elements();
  const double output = element_bytes * shape.output_elements();
  const Work whole{.flops = shape.flops(), .bytes = input + output};

  constexpr double check_vectors = 4;  // of doubles, along each edge
  const double checks =
      check_vectors * sizeof(double) * (1.0 * shape.rows + shape.cols + shape.depth) +
      (request.verify_full ? output : 0);
  Estimate estimate{.work = {{"kernel", whole}, {"total", whole}},
                    .footprint = {.host_bytes = whole.bytes + checks}};
  if (request.backend == Backend::cuda) {
    estimate.work["upload"] = {.bytes = input};
    estimate.work["download"] = {.bytes = output};
    estimate.footprint.device_bytes = whole.bytes;
  }
  return estimate;
}

std::unique_ptr<Case> prepare_case(const Request& request) {
  Source source(request);
  const Shape& shape = source.shape();
  require_memory(
      request.backend, estimate_for(request, shape, source.precision()).footprint,
      fmt::format("a product of {0} x {1} and {1} x {2}", shape.rows, shape.depth, shape.cols));
  return with_real(source.precision(), [&](auto real) -> std::unique_ptr<Case> {
    return std::make_unique<MatmulCase<decltype(real)>>(request, source);
  });
}

}  // namespace penta::matmul_workload
