#include "workloads/gpr/picture.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include <penta/error.hpp>

#include "core/blocks.hpp"
#include "core/text.hpp"
#include "document/gnuplot.hpp"
#include "io/files.hpp"

namespace penta::gpr {
namespace {

constexpr int picture_height = 820;
constexpr int curve_steps = 1400;
constexpr Index most_curve_dots = 20000;
constexpr Index most_map_dots = 1100;  ///< more would hide the map

/// The range of the data along an axis, and a margin in which the uncertainty shows.
gp::Interval view_of(const Input& input, Index axis, double length_scale) {
  const gp::Interval extent = input.sample.points.extent(axis);
  const double margin = extent.width() > 0 ? extent.width() / 16 : length_scale;
  return {extent.low - margin, extent.high + margin};
}

std::vector<double> positions_in(gp::Interval view, int steps) {
  std::vector<double> positions;
  for (int step = 0; step <= steps; ++step) {
    positions.push_back(std::lerp(view.low, view.high, static_cast<double>(step) / steps));
  }
  return positions;
}

/// A pixel of a map costs n² flops, so a large sample gets fewer, unless its length scale is short.
int map_steps(gp::Interval view, double length_scale, Index size) {
  const double affordable = 4e5 / static_cast<double>(size);
  return static_cast<int>(
      std::clamp(std::max(affordable, 4 * view.width() / length_scale), 64.0, 240.0));
}

/// Rows of coordinates, mean and standard deviation.
std::string prediction_text(const gp::Points& points, const Prediction& prediction) {
  std::string text;
  for (Index i = 0; i < points.count(); ++i) {
    text += fmt::format("{} {} {}\n", fmt::join(points[i], " "), prediction.mean[i],
                        std::sqrt(prediction.variance[i]));
  }
  return text;
}

std::string observation_text(const gp::Observations& sample) {
  std::string text;
  for (Index i = 0; i < sample.size(); i += blocks_to_cover(sample.size(), most_curve_dots)) {
    text += fmt::format("{} {}\n", fmt::join(sample.points[i], " "), sample.values[i]);
  }
  return text;
}

std::string caption(const Input& input, const Hyperparameters& with) {
  return gnuplot::quoted(fmt::format(
      "Gaussian process of {} points: length scale {:.4g}, noise {:.4g}, signal variance {:.4g}",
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
set title caption noenhanced
set ylabel value_name noenhanced
set key below center horizontal reverse Left
set grid linecolor '#dddddd' linetype 1
plot 'prediction.dat' using 1:($2-2*$3):($2+2*$3) with filledcurves fillcolor '#b9d6ee' title '± 2σ', \
     'observations.dat' with points pointtype 7 pointsize dot linecolor '#444444' title 'data', \
     'prediction.dat' using 1:2 with lines linewidth 3 linecolor '#1262a3' title 'mean'
)";

constexpr std::string_view map_script = R"(
set multiplot layout 1,2 title caption noenhanced
set tics out nomirror
set autoscale cbfix
unset key
set style line 1 pointtype 7 pointsize dot linecolor 'black'
set title 'mean of ' . value_name noenhanced
set palette defined (0 '#440154', 1 '#3b528b', 2 '#21918c', 3 '#5ec962', 4 '#fde725')
plot 'prediction.dat' using 1:2:3 with image, \
     for [once=1:dotted] 'observations.dat' with points linestyle 1
set title 'standard deviation'
set palette defined (0 '#fff7ec', 1 '#fdbb84', 2 '#e34a33', 3 '#7f0000')
plot 'prediction.dat' using 1:2:4 with image, \
     for [once=1:dotted] 'observations.dat' with points linestyle 1
unset multiplot
)";

/// Where to predict, and the script that draws those predictions.
struct Drawing {
  gp::Points points;
  std::string script;
  int width;
};

Drawing curve_of(const Input& input, double length_scale) {
  const gp::Interval across = view_of(input, 0, length_scale);
  return {.points = {.coordinates = positions_in(across, curve_steps)},
          .script = axis_settings('x', input.names[0], across) + std::string(curve_script),
          .width = 1400};
}

Drawing map_of(const Input& input, double length_scale) {
  const gp::Interval across = view_of(input, 0, length_scale);
  const gp::Interval up = view_of(input, 1, length_scale);
  const Index size = input.sample.size();
  Drawing map{.points = {.dimensions = 2}, .width = 1800};
  const std::vector<double> xs = positions_in(across, map_steps(across, length_scale, size));
  for (const double y : positions_in(up, map_steps(up, length_scale, size))) {
    for (const double x : xs) map.points.add(std::array{x, y});
  }
  // The covariance treats both axes alike, so the map does too, unless it would be a sliver.
  const double aspect = std::clamp(up.width() / across.width(), 0.4, 2.5);
  const bool long_ticks =
      aspect > 1.2 || std::max(-across.low, across.high) > 1e3 * std::min(1.0, across.width());
  map.script = axis_settings('x', input.names[0], across) + axis_settings('y', input.names[1], up) +
               fmt::format("set size ratio {}\n{}\ndotted = {:d}\n{}", aspect,
                           long_ticks ? "set xtics rotate by 45 right" : "", size <= most_map_dots,
                           map_script);
  return map;
}

}  // namespace

bool wants_picture(const Arguments& arguments) {
  return arguments.given("out") && lower_case(arguments.text("out")).ends_with(".png");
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
  const bool curve = input.sample.points.dimensions == 1;
  const Drawing drawing = (curve ? curve_of : map_of)(input, hyperparameters.length_scale);
  const double dot = std::clamp(10 / std::sqrt(input.sample.size()), curve ? 0.4 : 0.2, 1.0);
  const std::string script = fmt::format(
      "set termoption font ',15'\ncaption = {}\nvalue_name = {}\ndot = {}\n{}",
      caption(input, hyperparameters), gnuplot::quoted(input.names.back()), dot, drawing.script);

  const TemporaryFolder folder;
  write_file(folder.path() / "prediction.dat",
             prediction_text(drawing.points, predict(drawing.points)));
  write_file(folder.path() / "observations.dat", observation_text(input.sample));
  gnuplot::render_png(script, folder.path(), path, drawing.width, picture_height);
}

}  // namespace penta::gpr
