#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <vector>

#include <penta/error.hpp>

#include "document/gnuplot.hpp"
#include "harness/table_options.hpp"
#include "workloads/quadreg/problem.hpp"
#include "workloads/quadreg/sample.hpp"

namespace penta::quadreg {
namespace {

/// A column in f32. Warns if that rounds away what tells its values apart.
HostArray<float> narrowed(const io::Table& table, int column, const std::string& name,
                          Remarks& remarks) {
  const HostArray<double>& wide = table.columns[column];
  require_host_memory(static_cast<double>(wide.size()) * sizeof(float), "the pairs in f32");
  HostArray<float> narrow(wide.size());
  double most_moved = 0;
  for (std::int64_t row = 0; row < table.rows(); ++row) {
    if (std::abs(wide[row]) > std::numeric_limits<float>::max()) {
      throw InputError(fmt::format("{}: {} is beyond the range of f32; use --precision f64",
                                   table.place_of(row), wide[row]));
    }
    narrow[row] = static_cast<float>(wide[row]);
    most_moved = std::max(most_moved, std::abs(narrow[row] - wide[row]));
  }
  const auto [low, high] = std::ranges::minmax(wide);
  if (high > low && most_moved > 1e-5 * (high - low)) {
    remarks.warnings.push_back(
        fmt::format("rounding to f32 moved {} by up to {:.2g} of its range, and the fit is that of "
                    "the rounded values; use --precision f64",
                    name, most_moved / (high - low)));
  }
  return narrow;
}

Problem read_pairs(const Request& request) {
  const Arguments& arguments = request.arguments;
  io::TableOptions options = table_options(arguments);
  if (arguments.given("size")) options.row_limit = arguments.integer("size");
  io::Table table = io::read_table(arguments.text("data"), {2, 2, "x and y"}, options);
  if (arguments.given("size") && table.rows() < options.row_limit) {
    throw InputError(fmt::format("--size {} is beyond the {} rows of {}", options.row_limit,
                                 table.rows(), table.source));
  }

  Problem problem;
  remark_on_table(table, "data", problem.remarks);
  if (!table.names[0].empty()) problem.x_name = table.names[0];
  if (!table.names[1].empty()) problem.y_name = table.names[1];
  if (request.precision.value_or(table.precision.value_or(Precision::f64)) == Precision::f32) {
    problem.data = Pairs<float>{narrowed(table, 0, problem.x_name, problem.remarks),
                                narrowed(table, 1, problem.y_name, problem.remarks)};
  } else {
    problem.data = Pairs<double>{std::move(table.columns[0]), std::move(table.columns[1])};
  }
  return problem;
}

Problem generate_pairs(const Request& request) {
  const std::int64_t rows = generated_rows(request);
  Problem problem{.data =
                      make_sample(rows, request.seed, request.precision.value_or(Precision::f64))};
  problem.remarks.lines.emplace_back("data", fmt::format("the built-in sample: {} pairs", rows));
  return problem;
}

void require_room(const Request& request, std::int64_t rows, const Footprint& footprint) {
  if (footprint.host_bytes + footprint.device_bytes == 0) return;
  require_memory(request.backend, footprint,
                 fmt::format("a fit of {} pairs by {}", rows, request.variant));
}

/// Stops counting at `enough`.
int distinct_x(const Data& data, int enough) {
  std::vector<double> seen;
  std::visit(
      [&](const auto& pairs) {
        for (auto x = pairs.x.begin(); x != pairs.x.end() && std::ssize(seen) < enough; ++x) {
          if (std::ranges::find(seen, *x) == seen.end()) seen.push_back(*x);
        }
      },
      data);
  return static_cast<int>(seen.size());
}

}  // namespace

std::string curve_name(int degree) {
  if (degree > 2) return fmt::format("a polynomial of degree {}", degree);
  return degree == 1 ? "a line" : "a parabola";
}

std::int64_t generated_rows(const Request& request) {
  if (request.arguments.given("data")) return 0;
  return request.arguments.given("size") ? request.arguments.integer("size") : sample_rows;
}

Problem read_problem(const Request& request) {
  if (request.arguments.given("out")) gnuplot::require();
  require_room(request, generated_rows(request), estimate(request).footprint);
  Problem problem = request.arguments.given("data") ? read_pairs(request) : generate_pairs(request);
  const auto degree = static_cast<int>(request.arguments.integer("degree"));
  problem.degree = degree;
  problem.precision = precision_of(problem.data);
  if (const int distinct = distinct_x(problem.data, degree + 1); distinct <= degree) {
    constexpr std::array words = {"no",  "one",   "two",   "three", "four", "five",
                                  "six", "seven", "eight", "nine",  "ten",  "eleven"};
    throw InputError(fmt::format("{} needs {} distinct x values, and the data has only {}{}",
                                 curve_name(degree), words.at(degree + 1), words.at(distinct),
                                 problem.precision == Precision::f32 ? " in f32" : ""));
  }
  const std::int64_t rows = rows_of(problem.data);
  require_room(request, rows, working_memory(request, rows, problem.precision));
  return problem;
}

}  // namespace penta::quadreg
