#include "workloads/gpr/map.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <cmath>
#include <numbers>

#include <penta/error.hpp>

#include "core/text.hpp"
#include "harness/table_options.hpp"

namespace penta::gpr {
namespace {

constexpr int curve_steps = 1400;
constexpr double farthest_forecast = 3;  ///< in widths of the data
constexpr double radians_per_degree = std::numbers::pi / 180;

gp::Interval data_range(const Problem& problem, Index axis) {
  const gp::Points& points = problem.input->sample.points;
  const double middle = problem.frame.middle()[axis];
  gp::Interval range{middle, middle};
  for (Index i = 0; i < points.count(); ++i) {
    const double x = unwrapped(problem, axis, points[i][axis], middle);
    range = {std::min(range.low, x), std::max(range.high, x)};
  }
  if (range.width() > 0) return range;
  return {middle - scale_along(problem, axis), middle + scale_along(problem, axis)};
}

/// A curve has a margin in which the uncertainty shows, and goes on to nearby queries.
gp::Interval curve_view(const Problem& problem) {
  const gp::Interval data = data_range(problem, 0);
  const double margin = data.width() / 16;
  gp::Interval view{data.low - margin, data.high + margin};
  for (const double x : problem.input->queries.coordinates) {
    if (std::abs(x - data.middle()) > (farthest_forecast + 0.5) * data.width()) continue;
    view = {std::min(view.low, x - margin / 4), std::max(view.high, x + margin / 4)};
  }
  return view;
}

std::vector<gp::Interval> views_of(const Arguments& arguments, const Problem& problem) {
  const Index dimensions = problem.input->queries.dimensions;
  if (!arguments.given("extent")) {
    if (dimensions == 1) return {curve_view(problem)};
    return {data_range(problem, 0), data_range(problem, 1)};
  }
  const std::vector<double> ends =
      parse_coordinates(arguments.text("extent"), "extent", arguments.text("date-format"));
  std::vector<gp::Interval> views;
  for (std::size_t i = 0; i + 1 < ends.size() && ends[i] < ends[i + 1]; i += 2) {
    views.push_back({ends[i], ends[i + 1]});
  }
  if (std::ssize(ends) == 2 * dimensions && std::ssize(views) == dimensions) return views;
  throw InputError(fmt::format(
      "--extent must be the least and then the greatest value of each coordinate, as in {}",
      dimensions == 1 ? "XMIN,XMAX" : "XMIN,XMAX,YMIN,YMAX"));
}

/// A pixel of an exact model costs n² flops, so large data gets fewer, unless its length scale is
/// short.
double steps_across(const Problem& problem, Index axis, gp::Interval view) {
  if (problem.input->queries.dimensions == 1) return curve_steps;
  if (!gp::type_of(problem.model.kind).exact) return 480;
  const double affordable = 4e5 / static_cast<double>(problem.sample.size());
  const double needed = 4 * view.width() / scale_along(problem, axis);
  return std::floor(std::clamp(std::max(affordable, needed), 64.0, 240.0));
}

/// The least of 1, 2 or 5 times a power of ten that is at least `size`.
double round_size(double size) {
  const double power = std::pow(10.0, std::floor(std::log10(size)));
  for (const double digit : {1, 2, 5}) {
    if (digit * power >= size) return digit * power;
  }
  return 10 * power;
}

}  // namespace

Index eastward_axis(const Problem& problem) {
  if (problem.input->queries.dimensions != 2) return 0;
  const auto names = std::span(problem.input->names).first(2);
  if (const auto axes = problem.frame.sphere() ? problem.frame.sphere() : gp::lon_lat_named(names))
    return axes->longitude;
  const auto is = [](const std::string& name, const char* word, char letter) {
    const std::string plain = lower_case(name);
    const bool initial = plain.starts_with(letter) &&
                         std::isalpha(static_cast<unsigned char>(plain.c_str()[1])) == 0;
    return initial || plain.find(word) != std::string::npos;
  };
  return is(names[0], "north", 'y') && is(names[1], "east", 'x') ? 1 : 0;
}

double scale_along(const Problem& problem, Index axis) {
  const auto& sphere = problem.frame.sphere();
  if (!sphere) return problem.parameters.shortest_scale(axis);
  const double degrees =
      problem.parameters.shortest_scale(0) / gp::earth_radius / radians_per_degree;
  if (axis == sphere->latitude) return degrees;
  return degrees /
         std::max(std::cos(radians_per_degree * problem.frame.middle()[sphere->latitude]), 0.1);
}

double unwrapped(const Problem& problem, Index axis, double x, double near) {
  if (!problem.frame.sphere() || axis != problem.frame.sphere()->longitude) return x;
  return x - 360 * std::round((x - near) / 360);
}

gp::Points MapGrid::points() const {
  if (positions.size() == 1) return {.coordinates = positions[0]};
  gp::Points points{.dimensions = 2};
  for (const double y : positions[1]) {
    for (const double x : positions[0]) points.add(std::array{x, y});
  }
  return points;
}

bool has_extension(const std::string& path, const char* extension) {
  return lower_case(path).ends_with(extension);
}

bool names_file(const Arguments& arguments, const char* extension) {
  const auto matches = [&](const std::string& path) { return has_extension(path, extension); };
  return std::ranges::any_of(arguments.texts("out"), matches) || matches(arguments.text("out-sd"));
}

bool tabulates_map(const Arguments& arguments) {
  return arguments.given("map") || arguments.given("cell") || arguments.given("extent");
}

bool wants_raster(const Arguments& arguments) {
  return arguments.given("out-sd") || names_file(arguments, ".asc") ||
         names_file(arguments, ".npy");
}

MapGrid map_grid(const Arguments& arguments, const Problem& problem) {
  MapGrid grid{.positions = {}, .views = views_of(arguments, problem)};
  const Index dimensions = std::ssize(grid.views);
  if (!arguments.given("cell") && !arguments.given("extent") && !wants_raster(arguments)) {
    for (Index axis = 0; axis < dimensions; ++axis) {
      const auto [low, high] = grid.views[axis];
      const double steps = steps_across(problem, axis, grid.views[axis]);
      std::vector<double>& positions = grid.positions.emplace_back();
      for (int step = 0; step <= steps; ++step)
        positions.push_back(std::lerp(low, high, step / steps));
    }
    return grid;
  }

  for (Index axis = 0; axis < dimensions; ++axis) {
    const gp::Interval view = grid.views[axis];
    grid.cell = std::max(grid.cell, round_size(view.width() / steps_across(problem, axis, view)));
  }
  if (arguments.given("cell")) {
    grid.cell = arguments.real("cell");
  } else if (const double ratio = grid.views.front().width() / grid.views.back().width();
             ratio > 20 || ratio < 0.05) {
    throw InputError(
        fmt::format("the map is {:.3g} by {:.3g}, too unequal for a default size of square cells; "
                    "give --cell, or write a .csv with --map alone",
                    grid.views.front().width(), grid.views.back().width()));
  }
  std::vector<double> counts;
  for (gp::Interval& view : grid.views) {
    // Without --extent the edges are multiples of the cell, so that maps of other data line up.
    if (!arguments.given("extent")) view.low = grid.cell * std::floor(view.low / grid.cell);
    counts.push_back(std::max(1.0, std::ceil(view.width() / grid.cell - 1e-6)));
    view.high = view.low + counts.back() * grid.cell;
  }
  const double cells = counts.front() * (dimensions == 2 ? counts.back() : 1);
  require_host_memory(200 * cells,
                      fmt::format("a map of {:.3g} cells of size {}", cells, grid.cell));
  for (Index axis = 0; axis < dimensions; ++axis) {
    std::vector<double>& positions = grid.positions.emplace_back(static_cast<Index>(counts[axis]));
    for (Index i = 0; i < std::ssize(positions); ++i) {
      positions[i] = grid.views[axis].low + (static_cast<double>(i) + 0.5) * grid.cell;
    }
  }
  return grid;
}

}  // namespace penta::gpr
