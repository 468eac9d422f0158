#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <string>

#include <penta/error.hpp>

#include "harness/outcome.hpp"
#include "io/npy.hpp"
#include "io/wording.hpp"
#include "workloads/matmul/problem.hpp"

namespace penta::matmul_workload {

std::pair<Index, Index> probe_of(const Request& request, const Shape& shape) {
  constexpr Index default_probe = 451;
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

Summary describe(const Request& request, const Problem& problem, const Answer& answer) {
  const Arguments& arguments = request.arguments;
  Summary summary{
      .params = {{"rows", problem.rows}, {"cols", problem.cols}, {"depth", problem.depth}}};
  std::string origin = arguments.text("fill") + " fill";
  if (arguments.given("a")) {
    summary.params.update({{"a", arguments.text("a")}, {"b", arguments.text("b")}});
    origin = fmt::format("from {} and {}", io::escaped(arguments.text("a")),
                         io::escaped(arguments.text("b")));
  } else {
    summary.params.update({{"size", problem.depth}, {"fill", arguments.text("fill")}});
  }
  summary.remarks = problem.remarks;
  auto& lines = summary.remarks.lines;
  lines.emplace_back("input", fmt::format("{0} x {1} times {1} x {2}, {3}", problem.rows,
                                          problem.depth, problem.cols, origin));

  const std::pair<Index, Index> probe = probe_of(request, problem);
  summary.params["probe"] = probe;
  std::visit(
      [&](const auto& product) {
        const auto element = product.c[probe.first * product.cols + probe.second];
        summary.result["probe"] = element;
        lines.emplace_back("result",
                           fmt::format("C[{}][{}] = {}", probe.first, probe.second, element));
      },
      answer);
  if (const auto* single = std::get_if<Product<float>>(&answer)) {
    const double error = error_against_double(*single);
    summary.result["relative_error"] = error;
    lines.emplace_back("error", fmt::format("{:.2g} against a product in f64", error));
  }
  return summary;
}

void write_output(const Request& request, const Problem& problem, const Answer& answer) {
  const std::string& path = request.arguments.text("out");
  std::visit([&](const auto& product) { io::write_npy(path, product.c, problem.output_shape); },
             answer);
}

}  // namespace penta::matmul_workload
