/// The files of `--out` and `--out-sd`.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <optional>
#include <ostream>
#include <string>
#include <vector>

#include "document/csv.hpp"
#include "document/gnuplot.hpp"
#include "io/dates.hpp"
#include "io/files.hpp"
#include "io/npy.hpp"
#include "workloads/gpr/joint.hpp"
#include "workloads/gpr/map.hpp"
#include "workloads/gpr/picture.hpp"

namespace penta::gpr {
namespace {

std::vector<double> deviations_of(const Forecast& forecast) {
  std::vector<double> deviations = forecast.variance;
  for (double& deviation : deviations) deviation = std::sqrt(deviation);
  return deviations;
}

/// A row for each point: its labels, its coordinates, its mean, what is known of its uncertainty,
/// and any `more`.
void write_table(const std::filesystem::path& path, const Input& input,
                 const std::vector<io::TextColumn>& labels, const gp::Points& points,
                 const Forecast& forecast, bool with_variance,
                 const std::vector<CsvColumn>& more = {}) {
  std::vector<std::vector<double>> axes(points.dimensions);
  std::vector<std::vector<std::string>> dates(points.dimensions);
  std::vector<CsvColumn> columns;
  columns.reserve(labels.size() + points.dimensions + 5 + more.size());
  for (const io::TextColumn& label : labels) columns.push_back({label.name, {}, label.cells});
  for (Index axis = 0; axis < points.dimensions; ++axis) {
    for (Index point = 0; point < points.count(); ++point) {
      if (input.is_date(axis)) {
        dates[axis].push_back(io::format_date(points[point][axis]));
      } else {
        axes[axis].push_back(points[point][axis]);
      }
    }
    columns.push_back({input.names[axis], axes[axis], dates[axis]});
  }
  columns.push_back({"mean", forecast.mean});
  if (with_variance) columns.push_back({"variance", forecast.variance});
  const std::vector<double> deviations = deviations_of(forecast);
  if (!deviations.empty()) {
    columns.insert(columns.end(),
                   {{"sd", deviations}, {"lower", forecast.lower}, {"upper", forecast.upper}});
  }
  columns.insert(columns.end(), more.begin(), more.end());
  write_csv(path, columns);
}

std::vector<CsvColumn> columns_of(const gp::Rows& samples) {
  std::vector<CsvColumn> columns;
  for (const std::vector<double>& sample : samples)
    columns.push_back({fmt::format("sample_{}", columns.size() + 1), sample});
  return columns;
}

void write_residuals(const std::filesystem::path& path, const Input& input,
                     const Validation& validation) {
  std::vector<double> residuals = validation.observed;
  for (std::size_t i = 0; i < residuals.size(); ++i) residuals[i] -= validation.predicted.mean[i];
  write_table(path, input, {}, input.sample.points, validation.predicted, false,
              {{"observed", validation.observed}, {"residual", residuals}});
}

/// As rasters have it, the first row is the northern one, and a row runs from west to east.
void write_raster(const std::string& path, const Problem& problem, const MapGrid& grid,
                  const std::vector<double>& values) {
  if (grid.positions.size() == 1) return io::write_npy(path, values.data(), {std::ssize(values)});
  const Index east = eastward_axis(problem);
  const Index columns = std::ssize(grid.positions[east]);
  const Index rows = std::ssize(grid.positions[1 - east]);
  const MatrixRef<const double> from_south{values.data(), rows, columns, east == 0 ? columns : 1,
                                           east == 0 ? 1 : rows};
  std::vector<double> raster;
  raster.reserve(values.size());
  for (Index row = rows - 1; row >= 0; --row) {
    for (Index column = 0; column < columns; ++column) raster.push_back(from_south(row, column));
  }
  if (has_extension(path, ".npy")) return io::write_npy(path, raster.data(), {rows, columns});
  write_file(path, [&](std::ostream& out) {
    out << fmt::format("ncols {}\nnrows {}\nxllcorner {:.15g}\nyllcorner {:.15g}\ncellsize {}\n",
                       columns, rows, grid.views[east].low, grid.views[1 - east].low, grid.cell);
    // GDAL takes a grid without decimal points for one of integers.
    for (Index row = 0; row < rows; ++row) {
      out << fmt::format("{:#}\n",
                         fmt::join(std::span(raster).subspan(row * columns, columns), " "));
    }
  });
}

}  // namespace

void require_outputs(const Arguments& arguments, const Problem& problem) {
  const Index dimensions = problem.input->queries.dimensions;
  if ((tabulates_map(arguments) || wants_raster(arguments)) && dimensions > 2) {
    throw InputError(fmt::format(
        "{} needs one or two coordinates, but the data has {}; give the points with --query, and "
        "write a .csv",
        arguments.given("map") ? "--map" : "a map", dimensions));
  }
  if (names_file(arguments, ".asc") && dimensions != 2) {
    throw InputError("an ESRI ASCII grid needs two coordinates; write a .csv or a .npy");
  }
  if (wants_raster(arguments) && (arguments.given("at") || arguments.given("query")) &&
      !tabulates_map(arguments) && !names_file(arguments, ".csv")) {
    throw InputError(
        "a .asc or .npy holds a map, and not the queries; write those to a .csv, or give --map");
  }
  if (std::ranges::count(arguments.texts("out"), arguments.text("out-sd")) > 0) {
    throw InputError("--out and --out-sd name the same file");
  }
  if (arguments.given("residuals") && !arguments.given("loo") && !arguments.given("folds")) {
    throw InputError("--residuals needs --loo or --folds");
  }
  if (arguments.given("covariance") && tabulates_map(arguments) && problem.input->default_query) {
    throw InputError(
        "--covariance is that of the queries, and not of a map; give its points with --query");
  }
  if (arguments.given("cell") || arguments.given("extent") || wants_raster(arguments))
    map_grid(arguments, problem);
  if (names_file(arguments, ".png")) gnuplot::require();
}

void write_output(const Request& request, const Problem& problem, const Answer& answer) {
  const Arguments& arguments = request.arguments;
  const Input& input = *problem.input;
  const bool flat = input.queries.dimensions <= 2;
  std::optional<Map> map;
  if (flat &&
      (names_file(arguments, ".png") || tabulates_map(arguments) || wants_raster(arguments))) {
    const MapGrid grid = map_grid(arguments, problem);
    map = {grid, grid.points(), answer.predict(problem.frame.points(grid.points()))};
  }
  const auto on_map = [&] { return forecast_of(problem, map->prediction, with_noise(arguments)); };
  const std::optional<Validation> validation =
      problem.folds.empty() ? left_out(problem, answer) : across_folds(problem);
  const bool residuals =
      arguments.given("residuals") || ((arguments.given("loo") || arguments.given("folds")) &&
                                       input.default_query && !tabulates_map(arguments));
  for (const std::string& path : arguments.texts("out")) {
    if (has_extension(path, ".asc") || has_extension(path, ".npy")) {
      write_raster(path, problem, map->grid, on_map().mean);
    } else if (has_extension(path, ".png") && flat) {
      draw_map(path, problem, *map, arguments.given("with-noise"));
    } else if (has_extension(path, ".png")) {
      const std::optional<Validation> held = held_out(problem, answer);
      draw_validation(path, problem, held ? *held : validation.value(),
                      held ? "held out" : "cross-validated");
    } else if (residuals) {
      write_residuals(path, input, validation.value());
    } else if (tabulates_map(arguments)) {
      write_table(
          path, input, {}, map->points, on_map(),
          wants_variance(arguments) || arguments.given("map"),
          columns_of(samples_at(request, problem, answer, problem.frame.points(map->points))));
    } else {
      write_table(path, input, input.labels, input.queries, reported(arguments, problem, answer),
                  wants_variance(arguments), columns_of(answer.samples));
    }
  }
  if (arguments.given("out-sd"))
    write_raster(arguments.text("out-sd"), problem, map->grid, deviations_of(on_map()));
}

}  // namespace penta::gpr
