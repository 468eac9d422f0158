#include "workloads/gpr/picture.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <optional>
#include <string_view>
#include <vector>

#include "core/blocks.hpp"
#include "document/gnuplot.hpp"
#include "gp/fit/data_scales.hpp"
#include "io/files.hpp"

namespace penta::gpr {
namespace {

constexpr int picture_height = 820;
constexpr Index most_dots = 20000;
constexpr Index most_map_dots = 1100;  ///< more are single pixels, so as not to hide the map
constexpr double seconds_per_year = 365.2425 * 86400;

gp::Interval range_of(const std::vector<double>& numbers) {
  const auto [low, high] = std::ranges::minmax(numbers);
  return {low, high};
}

/// Enough digits to tell the ticks of an axis apart, however far from zero it lies.
std::string tick_format(std::string_view axis, gp::Interval view) {
  const double size = std::max(std::abs(view.low), std::abs(view.high));
  const double digits = view.width() > 0 ? std::log10(size / view.width()) + 4 : 0;
  return fmt::format("set format {} '%.{}g'\n", axis, std::clamp(static_cast<int>(digits), 7, 16));
}

/// A coordinate on the page. Years are plain numbers; dates over a shorter time are given to
/// gnuplot as seconds since 1970, which it labels by the calendar.
class PlotAxis {
 public:
  PlotAxis(const Problem& problem, Index axis, gp::Interval view, bool across)
      : problem_(problem),
        axis_(axis),
        letter_(across ? "x" : "y"),
        name_(problem.input->names[axis]),
        view_(view),
        calendar_(problem.input->is_date(axis) && view_.width() < 5) {}

  [[nodiscard]] const gp::Interval& view() const { return view_; }
  [[nodiscard]] bool calendar() const { return calendar_; }
  [[nodiscard]] double place(double x) const {
    return calendar_ ? (x - 1970) * seconds_per_year : x;
  }

  [[nodiscard]] double place_of_data(double x) const {
    return place(unwrapped(problem_, axis_, x, view_.middle()));
  }

  [[nodiscard]] std::string settings() const {
    const std::string text =
        fmt::format("set {0}label {1} noenhanced\nset {0}range [{2:.17e}:{3:.17e}]\n", letter_,
                    gnuplot::quoted(name_), place(view_.low), place(view_.high));
    if (!calendar_) return text + tick_format(letter_, view_);
    const double seconds = view_.width() * seconds_per_year;
    const char* clock = seconds > 12 * 86400 ? "" : seconds > 12 ? "\\n%H:%M:%S" : "\\n%H:%M:%.3S";
    return text + fmt::format("set {0}tics time\nset format {0} \"%Y-%m-%d{1}\" timedate\n",
                              letter_, clock);
  }

 private:
  const Problem& problem_;
  Index axis_;
  std::string letter_;
  std::string name_;
  gp::Interval view_;
  bool calendar_;
};

/// Rows of the coordinates of the last values.size() points, their value and any deviation.
std::string rows_text(const std::vector<PlotAxis>& axes, const gp::Points& points,
                      const std::vector<double>& values, const std::vector<double>& variances) {
  std::string text;
  const Index count = std::ssize(values);
  for (Index i = 0; i < count; i += blocks_to_cover(count, most_dots)) {
    for (std::size_t axis = 0; axis < axes.size(); ++axis) {
      text +=
          fmt::format("{} ", axes[axis].place_of_data(points[points.count() - count + i][axis]));
    }
    text += fmt::format("{} {}\n", values[i], variances.empty() ? 0 : std::sqrt(variances[i]));
  }
  return text;
}

/// A row's mean, deviation and interval.
std::string forecast_text(const Forecast& forecast, Index i) {
  return fmt::format("{} {} {} {}", forecast.mean[i], std::sqrt(forecast.variance[i]),
                     forecast.lower[i], forecast.upper[i]);
}

/// Each row ends in the opacity of the white that covers ground which no point reaches: where the
/// variance nears that of the values, or that of the prior.
std::string map_text(const std::vector<PlotAxis>& axes, const Problem& problem, const Map& map,
                     const Forecast& forecast) {
  std::vector<double> values = problem.sample.values;
  gp::center(values);
  const double unreached =
      std::min(gp::mean_square_of(values), problem.parameters.signal_variance());
  std::string text;
  for (Index i = 0; i < map.points.count(); ++i) {
    for (std::size_t axis = 0; axis < axes.size(); ++axis) {
      text += fmt::format("{} ", axes[axis].place(map.points[i][axis]));
    }
    const double share = unreached > 0 ? map.prediction.variance[i] / unreached : 0;
    text += fmt::format("{} {:.0f}\n", forecast_text(forecast, i),
                        235 * std::clamp((share - 0.5) / 0.4, 0.0, 1.0));
  }
  return text;
}

std::string caption_of(const Problem& problem) {
  const std::string start = fmt::format("Gaussian process of {} points: ", problem.sample.size());
  if (const std::optional<double> length = problem.parameters.rbf_length_scale()) {
    return start + fmt::format("length scale {:.4g}, noise {:.4g}, signal variance {:.4g}", *length,
                               problem.parameters.noise, problem.parameters.signal_variance());
  }
  std::string kernel;
  for (const KernelTerm& term : problem.parameters.kernel.terms) {
    for (const KernelFactor& factor : term.factors) {
      if (!kernel.empty()) kernel += &factor == &term.factors.front() ? " + " : " × ";
      kernel += gp::kernel_names[static_cast<int>(factor.kind)];
    }
  }
  return start + kernel;
}

/// The variables that every script uses.
std::string preamble(const Problem& problem, Index dots, double least_dot) {
  return fmt::format("set termoption font ',15'\ncaption = {}\nvalue_name = {}\ndot = {}\n",
                     gnuplot::quoted(caption_of(problem)),
                     gnuplot::quoted(problem.input->names.back()),
                     std::clamp(10 / std::sqrt(dots), least_dot, 1.0));
}

constexpr std::string_view curve_script = R"(
set title caption noenhanced
set ylabel value_name noenhanced
set key below center horizontal reverse Left height 1
set grid linecolor '#dddddd' linetype 1
plot 'prediction.dat' using 1:4:5 with filledcurves fillcolor '#b9d6ee' title '95% interval of ' . band, \
     for [once=1:bars] 'observations.dat' using 1:2:3 with yerrorbars pointtype -1 linecolor '#999999' notitle, \
     'observations.dat' with points pointtype 7 pointsize dot linecolor '#444444' title 'data', \
     for [once=1:held_out] 'held_out.dat' with points pointtype 7 pointsize dot linecolor '#d9480f' title 'held out', \
     'prediction.dat' using 1:2 with lines linewidth line linecolor '#1262a3' title 'mean'
)";

constexpr std::string_view map_script = R"(
set multiplot layout 1,2 title caption noenhanced
set tics out nomirror
unset key
set style line 1 pointtype station pointsize dot linecolor 'black'
set title 'mean of ' . value_name noenhanced
set palette defined (0 '#440154', 1 '#3b528b', 2 '#21918c', 3 '#5ec962', 4 '#fde725')
plot 'prediction.dat' using east:north:3 with image, \
     'prediction.dat' using east:north:(255):(255):(255):7 with rgbalpha, \
     for [once=1:sparse] 'observations.dat' using east:north with points linestyle 1
set title 'standard deviation of ' . band
set palette defined (0 '#fff7ec', 1 '#fdbb84', 2 '#e34a33', 3 '#7f0000')
set autoscale cbfix
set cbrange [*:*]
set format cb '%.4g'
plot 'prediction.dat' using east:north:4 with image, \
     'observations.dat' using east:north with points linestyle 1
unset multiplot
)";

constexpr std::string_view validation_script = R"(
set title caption . "\n" . scores noenhanced
set xlabel 'observed ' . value_name noenhanced
set ylabel 'predicted ' . value_name noenhanced
set key below center horizontal reverse Left height 1
set grid linecolor '#dddddd' linetype 1
set errorbars 0
plot 'validation.dat' using 1:2:4:5 with yerrorbars pointtype -1 linecolor '#b9d6ee' title '95% prediction interval', \
     x with lines linewidth 2 linecolor '#444444' title 'equal', \
     'validation.dat' with points pointtype 7 pointsize dot linecolor '#1262a3' title kind
)";

std::string map_settings(const Problem& problem, const PlotAxis& across, const PlotAxis& up) {
  // Where both axes seem to have one unit the map is true to scale, unless it would be a sliver.
  const bool alike = problem.frame.sphere() || scale_along(problem, 0) == scale_along(problem, 1) ||
                     (!across.calendar() && !up.calendar() &&
                      std::abs(std::log(up.view().width() / across.view().width())) < 0.9);
  const double stretch = problem.frame.sphere()
                             ? scale_along(problem, problem.frame.sphere()->longitude) /
                                   scale_along(problem, problem.frame.sphere()->latitude)
                             : 1;
  const gp::Interval& x = across.view();
  const double aspect = alike ? std::clamp(stretch * up.view().width() / x.width(), 0.4, 2.5) : 1;
  const bool long_ticks = across.calendar() || aspect > 1.2 ||
                          std::max(-x.low, x.high) > 1e3 * std::min(1.0, x.width());
  return fmt::format("set size ratio {}\n{}\nstation = {}\nsparse = {:d}\n", aspect,
                     long_ticks ? "set xtics rotate by 45 right" : "",
                     problem.sample.size() <= most_map_dots ? 7 : 0,
                     problem.sample.size() <= 5 * most_map_dots);
}

}  // namespace

void draw_map(const std::filesystem::path& path, const Problem& problem, const Map& map,
              bool with_noise) {
  const Forecast forecast = forecast_of(problem, map.prediction, with_noise);
  const Index east = eastward_axis(problem);
  const Input& input = *problem.input;
  const gp::Observations& data = input.sample;
  const bool curve = map.points.dimensions == 1;
  std::string script =
      preamble(problem, data.size(), curve ? 0.4 : 0.2) +
      fmt::format("band = '{}'\n", with_noise ? "a new observation" : "the function");
  std::vector<PlotAxis> axes;
  for (Index axis = 0; axis < map.points.dimensions; ++axis) {
    script += axes.emplace_back(problem, axis, map.grid.views[axis], axis == east).settings();
  }
  if (curve) {
    const gp::Interval& x = axes[0].view();
    if (!axes[0].calendar() && std::max(-x.low, x.high) > 1e6 * std::min(1.0, x.width())) {
      script += "set xtics rotate by 30 right\n";  // labels so long would run together
    }
    script += fmt::format("{}bars = {:d}\nheld_out = {:d}\nline = {}\n{}",
                          tick_format("y", range_of(data.values)),
                          !data.variances.empty() && data.size() <= most_map_dots,
                          !input.true_values.empty(), data.size() > 500 ? 1.5 : 3, curve_script);
  } else {
    // A mean that overshoots the values takes the colour of the nearest one.
    const gp::Interval values = range_of(data.values);
    const gp::Interval means = range_of(forecast.mean);
    const gp::Interval colours{std::max(values.low, means.low), std::min(values.high, means.high)};
    if (colours.width() > 0)
      script += fmt::format("set cbrange [{:.17e}:{:.17e}]\n", colours.low, colours.high);
    script += fmt::format("{}{}east = {}\nnorth = {}\n{}", tick_format("cb", values),
                          map_settings(problem, axes[east], axes[1 - east]), 1 + east, 2 - east,
                          map_script);
  }

  const TemporaryFolder folder;
  write_file(folder.path() / "prediction.dat", map_text(axes, problem, map, forecast));
  write_file(folder.path() / "observations.dat",
             rows_text(axes, data.points, data.values, data.variances));
  write_file(folder.path() / "held_out.dat", rows_text(axes, input.queries, input.true_values, {}));
  gnuplot::render_png(script, folder.path(), path, curve ? 1400 : 1800, picture_height);
}

void draw_validation(const std::filesystem::path& path, const Problem& problem,
                     const Validation& validation, const std::string& kind) {
  const Index count = std::ssize(validation.observed);
  std::string rows;
  for (Index i = 0; i < count; i += blocks_to_cover(count, most_dots)) {
    rows += fmt::format("{} {}\n", validation.observed[i], forecast_text(validation.predicted, i));
  }
  const std::string scores = fmt::format("RMSE {:.4g}; {:.0f}% lie in their 95% intervals",
                                         validation.scores.rmse, 100 * validation.scores.coverage);
  const std::string script =
      fmt::format("{}{}kind = {}\nscores = {}\n{}", preamble(problem, count, 0.4),
                  tick_format("xy", range_of(validation.observed)), gnuplot::quoted(kind),
                  gnuplot::quoted(scores), validation_script);
  const TemporaryFolder folder;
  write_file(folder.path() / "validation.dat", rows);
  gnuplot::render_png(script, folder.path(), path, 1100, 1000);
}

}  // namespace penta::gpr
