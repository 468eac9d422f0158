#include "workloads/gpr/outputs.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "core/blocks.hpp"
#include "core/files.hpp"
#include "core/gnuplot.hpp"
#include "io/csv.hpp"

namespace penta::gpr {
namespace {

constexpr Index most_curve_dots = 20000;
constexpr Index most_map_dots = 1100;  ///< more would hide the map

/// The range of the data along an axis, and a margin in which the uncertainty shows.
gp::Interval view_of(const Input& input, Index axis, double length_scale) {
  const gp::Interval extent = input.sample.points.extent(axis);
  const double margin = extent.width() > 0 ? extent.width() / 16 : length_scale;
  return {extent.low - margin, extent.high + margin};
}

/// Evenly spaced positions, several to a length scale as far as the limits allow.
std::vector<double> positions_in(gp::Interval view, double length_scale, double least,
                                 double most) {
  const auto steps = static_cast<int>(std::clamp(6 * view.width() / length_scale, least, most));
  std::vector<double> positions;
  for (int step = 0; step <= steps; ++step) {
    positions.push_back(std::lerp(view.low, view.high, static_cast<double>(step) / steps));
  }
  return positions;
}

/// Rows of coordinates, mean and standard deviation, with an empty line after each `scan` rows.
std::string prediction_text(const gp::Points& points, const Prediction& prediction, Index scan) {
  std::string text;
  for (Index i = 0; i < points.count(); ++i) {
    text += fmt::format("{} {} {}\n{}", fmt::join(points[i], " "), prediction.mean[i],
                        std::sqrt(prediction.variance[i]), (i + 1) % scan == 0 ? "\n" : "");
  }
  return text;
}

std::string observation_text(const gp::Sample& sample) {
  std::string text;
  for (Index i = 0; i < sample.size(); i += blocks_to_cover(sample.size(), most_curve_dots)) {
    text += fmt::format("{} {}\n", fmt::join(sample.points[i], " "), sample.values[i]);
  }
  return text;
}

std::string caption(const Input& input, const Hyperparameters& with) {
  return gnuplot::quoted(fmt::format(
      "Gaussian process of {} points: length scale {:.3g}, noise {:.3g}, signal variance {:.3g}",
      input.sample.size(), with.length_scale, with.noise, with.signal_variance));
}

/// Enough digits to tell the ticks of an axis apart, however far from zero it lies.
std::string axis_settings(char axis, const std::string& name, gp::Interval view) {
  const double reach = std::max(std::abs(view.low), std::abs(view.high));
  const int digits = std::clamp(static_cast<int>(std::log10(reach / view.width())) + 4, 7, 16);
  return fmt::format(
      "set {0}label {1} noenhanced\nset {0}range [{2:.17e}:{3:.17e}]\nset format {0} '%.{4}g'\n",
      axis, gnuplot::quoted(name), view.low, view.high, digits);
}

constexpr std::string_view curve_script = R"(
set title {caption} noenhanced
set ylabel {value} noenhanced
set key below
set grid linecolor '#dddddd' linetype 1
plot 'prediction.dat' using 1:($2-2*$3):($2+2*$3) with filledcurves fillcolor '#b9d6ee' \
       title 'mean ± 2 standard deviations', \
     'observations.dat' with points pointtype 7 pointsize {dot} linecolor '#444444' title 'data', \
     'prediction.dat' using 1:2 with lines linewidth 3 linecolor '#1262a3' title 'mean'
)";

constexpr std::string_view map_script = R"(
set multiplot layout 1,2 title {caption} noenhanced
set view map
set size {shape}
set pm3d interpolate 4,4
set tics out nomirror
unset key
set title 'mean of ' . {value} noenhanced
set palette defined (0 '#440154', 1 '#3b528b', 2 '#21918c', 3 '#5ec962', 4 '#fde725')
splot 'prediction.dat' using 1:2:3 with pm3d {dots}
set title 'standard deviation'
set palette defined (0 '#fff7ec', 1 '#fdbb84', 2 '#e34a33', 3 '#7f0000')
splot 'prediction.dat' using 1:2:4 with pm3d {dots}
unset multiplot
)";

constexpr std::string_view map_dots =
    ", 'observations.dat' using 1:2:(0) with points pointtype 7 pointsize {} linecolor 'black'";

}  // namespace

void write_predictions(const std::filesystem::path& path, const Input& input,
                       const Prediction& prediction) {
  const gp::Points& queries = input.queries;
  std::vector<std::vector<double>> axes(queries.dimensions, std::vector<double>(queries.count()));
  std::vector<io::CsvColumn> columns;
  for (Index axis = 0; axis < queries.dimensions; ++axis) {
    for (Index query = 0; query < queries.count(); ++query)
      axes[axis][query] = queries[query][axis];
    columns.push_back({input.names[axis], axes[axis]});
  }
  columns.push_back({"mean", prediction.mean});
  if (!prediction.variance.empty()) columns.push_back({"variance", prediction.variance});
  io::write_csv(path, columns);
}

void require_picture(const Input& input) {
  if (input.sample.points.dimensions > 2) {
    throw InputError(fmt::format(
        "a picture shows one or two coordinates, but the data has {}; write a .csv instead",
        input.sample.points.dimensions));
  }
  gnuplot::require();
}

void draw_picture(const std::filesystem::path& path, const Input& input,
                  const Hyperparameters& hyperparameters,
                  const std::function<Prediction(const gp::Points&)>& predict) {
  const double length_scale = hyperparameters.length_scale;
  const bool curve = input.sample.points.dimensions == 1;
  const gp::Interval across = view_of(input, 0, length_scale);
  const double dot = std::clamp(10 / std::sqrt(input.sample.size()), curve ? 0.4 : 0.2, 1.0);
  const auto common =
      std::pair{caption(input, hyperparameters), gnuplot::quoted(input.names.back())};
  std::string script = "set termoption font ',15'\n" + axis_settings('x', input.names[0], across);

  gp::Points points{.dimensions = input.sample.points.dimensions};
  Index scan = 0;
  if (curve) {
    points.coordinates = positions_in(across, length_scale, 600, 4000);
    scan = points.count();
    script += fmt::format(curve_script, fmt::arg("caption", common.first),
                          fmt::arg("value", common.second), fmt::arg("dot", dot));
  } else {
    const gp::Interval up = view_of(input, 1, length_scale);
    const std::vector<double> ys = positions_in(up, length_scale, 80, 200);
    for (const double x : positions_in(across, length_scale, 80, 200)) {
      for (const double y : ys) points.add(std::array{x, y});
    }
    scan = std::ssize(ys);
    // The covariance treats both axes alike, so the map does too, unless it would be a sliver.
    const double aspect = std::clamp(up.width() / across.width(), 0.4, 2.5);
    script += axis_settings('y', input.names[1], up) +
              fmt::format(
                  map_script, fmt::arg("caption", common.first), fmt::arg("value", common.second),
                  fmt::arg("shape", fmt::format("ratio {}", aspect)),
                  fmt::arg("dots",
                           input.sample.size() <= most_map_dots ? fmt::format(map_dots, dot) : ""));
  }

  const TemporaryFolder folder;
  write_file(folder.path() / "prediction.dat", prediction_text(points, predict(points), scan));
  write_file(folder.path() / "observations.dat", observation_text(input.sample));
  gnuplot::render_png(script, folder.path(), path, curve ? 1400 : 1800, curve ? 800 : 860);
}

}  // namespace penta::gpr
