// Lays a figure's panels out in pixels. gnuplot's own layout would give panels with different
// legends different heights.

#include "document/plot_script.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "document/gnuplot.hpp"
#include "document/plot_panels.hpp"
#include "document/table_text.hpp"

namespace penta::report {
namespace {

constexpr int picture_width = 1600;
constexpr int left_margin = 165;
constexpr int right_margin = 30;
constexpr int title_height = 50;
constexpr int line_height = 33;
constexpr int legend_line_height = 28;
constexpr int legend_sample_width = 85;
constexpr int main_plot_height = 640;
constexpr int tall_plot_height = 480;
constexpr int low_plot_height = 300;

struct Slot {
  Drawing drawing;
  int left = 0;
  int width = 0;

  [[nodiscard]] int legend_columns() const {
    std::size_t longest = 1;
    for (const std::string& name : drawing.legend) longest = std::max(longest, width_of(name));
    const double entry = legend_sample_width + letter_width * static_cast<double>(longest);
    return std::max(1, static_cast<int>((width - right_margin) / entry));
  }
  [[nodiscard]] int legend_rows() const {
    return (static_cast<int>(drawing.legend.size()) + legend_columns() - 1) / legend_columns();
  }
  [[nodiscard]] int above() const {
    return (drawing.title.empty() && drawing.subtitle.empty() ? title_height / 2 : title_height) +
           (drawing.subtitle.empty() ? 0 : legend_line_height);
  }
  [[nodiscard]] int axis_height() const {
    return static_cast<int>(line_height * (drawing.lines_below + 0.5));
  }
  [[nodiscard]] int below() const {
    return axis_height() + legend_rows() * legend_line_height + 12;
  }
};

struct Row {
  std::vector<Slot> slots;
  int plot_top = 0;  ///< from the picture's top
};

/// Two abreast. An odd panel at the end has its row alone.
std::vector<Row> rows_of(const Figure& figure) {
  Palette palette;
  for (const Panel& panel : figure.panels) {
    // The variant that readers look for has the first colour in every figure.
    const auto* curves = std::get_if<Curves>(&panel);
    if (curves != nullptr && std::ranges::count(curves->series, "tuned", &Series::name) > 0)
      palette.index_of("tuned");
  }
  std::vector<Row> rows((figure.panels.size() + 1) / 2);
  for (std::size_t index = 0; index < figure.panels.size(); ++index) {
    const bool is_right = index % 2 == 1;
    const int width =
        !is_right && index + 1 == figure.panels.size() ? picture_width : picture_width / 2;
    const auto draw_panel = [&](const auto& panel) {
      return draw(panel, palette, width - left_margin - right_margin);
    };
    rows[index / 2].slots.push_back(
        {std::visit(draw_panel, figure.panels[index]), is_right ? width : 0, width});
  }
  return rows;
}

/// A panel that has the figure to itself is the main one of its page, unless it holds only bars.
int plot_height_of(const Figure& figure) {
  const Panel& first = figure.panels.front();
  if (figure.panels.size() == 1)
    return std::holds_alternative<Bars>(first) ? tall_plot_height : main_plot_height;
  return std::holds_alternative<Density>(first) ? tall_plot_height : low_plot_height;
}

std::string commands_of(const Slot& slot, int plot_top, int plot_height, int picture_height) {
  const auto x = [](int pixels) {
    return fmt::format("screen {:.4f}", 1.0 * pixels / picture_width);
  };
  const auto y = [&](int pixels) {
    return fmt::format("screen {:.4f}", 1 - 1.0 * pixels / picture_height);
  };
  const int left = slot.left + left_margin;
  const int right = slot.left + slot.width - right_margin;
  const int bottom = plot_top + plot_height;
  const int title_line = plot_top - slot.above() + title_height / 2;

  std::string text = fmt::format(
      "\nreset\nset lmargin at {}\nset rmargin at {}\nset tmargin at {}\nset bmargin at {}\n"
      "set tics nomirror out scale 0.5 font \",16\"\n",
      x(left), x(right), y(plot_top), y(bottom));
  text += fmt::format("set label {} at {}, {} center font \"sans:Bold,17\"\n",
                      gnuplot::quoted(slot.drawing.title), x((left + right) / 2), y(title_line));
  if (!slot.drawing.subtitle.empty()) {
    text += fmt::format("set label {} at {}, {} center font \",14\"\n",
                        gnuplot::quoted(slot.drawing.subtitle), x((left + right) / 2),
                        y(title_line + line_height));
  }
  text += fmt::format(
      "set key at {}, {} center top vertical maxrows {} Left reverse samplen 2.5 font \",15\"\n",
      x(slot.left + (slot.width + right_margin) / 2), y(bottom + slot.axis_height()),
      std::max(1, slot.legend_rows()));
  return text + slot.drawing.commands;
}

}  // namespace

PlotScript plot_script(const Figure& figure) {
  std::vector<Row> rows = rows_of(figure);
  const int plot_height = plot_height_of(figure);
  int height = 0;
  for (Row& row : rows) {
    row.plot_top = height + std::max(row.slots.front().above(), row.slots.back().above());
    height =
        row.plot_top + plot_height + std::max(row.slots.front().below(), row.slots.back().below());
  }

  std::string text = fmt::format(
      "# To draw it again:\n# gnuplot -e 'set terminal pngcairo size {0},{1}' {2}.gp > {2}.png\n"
      "set encoding utf8\nset termoption noenhanced\nset termoption font \"sans,18\"\nset "
      "multiplot\n",
      picture_width, height, figure.name);
  for (const Row& row : rows) {
    for (const Slot& slot : row.slots) text += commands_of(slot, row.plot_top, plot_height, height);
  }
  return {text + "\nunset multiplot\n", picture_width, height};
}

}  // namespace penta::report
