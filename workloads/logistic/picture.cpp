#include "workloads/logistic/picture.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <ostream>
#include <vector>

#include "document/gnuplot.hpp"
#include "io/files.hpp"

namespace penta::logistic {
namespace {

constexpr int picture_width = 2560;
constexpr int picture_height = 1440;

/// No more cells than the plot has pixels, or gnuplot would drop thin branches.
constexpr std::int64_t most_columns = 2048;
constexpr std::int64_t most_rows = 1024;

bool has_single_a(const Problem& problem) {
  return problem.a_steps == 1 || problem.a_min == problem.a_max;
}

/// Everything but the `plot` command.
std::string frame(const Problem& problem) {
  const std::string title =
      fmt::format("{} of {}", problem.a_steps > 1 ? "Bifurcation diagram" : "Density of the orbits",
                  formula_of(problem));
  const std::string common = fmt::format(
      "set title {} noenhanced font ',40'\n"
      "set tics out nomirror font ',28'\n"
      "set border linewidth 2\n"
      "set lmargin at screen 0.08\nset rmargin at screen 0.885\n"
      "set bmargin at screen 0.125\nset tmargin at screen 0.9\n"
      "unset key\n",
      gnuplot::quoted(title));
  if (has_single_a(problem)) {
    return common + fmt::format(
                        "set xlabel 'x, at a = {}' font ',34' offset 0,-3\n"
                        "set ylabel 'relative density' font ',34' offset -9,0\n"
                        "set rmargin at screen 0.96\nset xtics offset 0,-0.8\n"
                        "set xrange [-2.05:2.05]\nset yrange [0:1.02]\n",
                        problem.a_min);
  }
  // The colours crowd towards zero, where the detail of the chaotic bands lies.
  return common +
         fmt::format(
             "set xlabel 'a' font ',34' offset 0,-3\n"
             "set ylabel 'x' font ',34' offset -9,0 norotate\n"
             "set cblabel 'density, relative to the highest at that a' font ',28' offset 10,0\n"
             "set xtics offset 0,-0.8 format '%.12g'\n"
             "set xrange [{:.17e}:{:.17e}]\nset yrange [-2:2]\nset cbrange [0:1]\n"
             "set colorbox user origin 0.9,0.125 size 0.015,0.775\n"
             "set palette defined (0 '#ffffff', 0.02 '#dcecf7', 0.08 '#8fc1e3', "
             "0.2 '#3b82c4', 0.45 '#24408e', 1 '#10102e')\n",
             problem.a_min, problem.a_max);
}

/// The cells [first, last) of `count` that cell `index` of `shown` stands for.
std::pair<std::int64_t, std::int64_t> covered(std::int64_t index, std::int64_t shown,
                                              std::int64_t count) {
  const std::int64_t first = index * count / shown;
  return {first, std::max(first + 1, (index + 1) * count / shown)};
}

/// The density on a grid of `columns` x `rows`, with a running fastest. Each cell takes the
/// highest of those that it covers.
std::vector<float> resample(const Problem& problem, const Answer& answer, std::int64_t columns,
                            std::int64_t rows) {
  std::vector<float> cells(columns * rows);
  for (std::int64_t column = 0; column < columns; ++column) {
    const auto [first_a, last_a] = covered(column, columns, problem.a_steps);
    for (std::int64_t a = first_a; a < last_a; ++a) {
      for (std::int64_t row = 0; row < rows; ++row) {
        const auto [first, last] = covered(row, rows, problem.bins);
        const auto bins = answer.density.subspan(a * problem.bins + first, last - first);
        float& cell = cells[row * columns + column];
        cell = std::max(cell, static_cast<float>(std::ranges::max(bins)));
      }
    }
  }
  return cells;
}

/// A periodic branch is one cell thick, too faint for a slide. Empty neighbours take its colour.
void thicken_branches(std::vector<float>& cells, std::int64_t columns) {
  const std::vector<float> thin = cells;
  for (std::int64_t cell = columns; cell + columns < std::ssize(cells); ++cell) {
    if (thin[cell] == 0) cells[cell] = std::max(thin[cell - columns], thin[cell + columns]);
  }
}

/// How gnuplot draws the columns of a .dat file. An image needs a grid, no finer than the pixels.
const char* text_style(const Problem& problem) {
  if (has_single_a(problem)) return "2:3 with impulses linewidth 2 linecolor '#24408e'";
  if (problem.a_steps <= most_columns && problem.bins > 1 && problem.bins <= most_rows) {
    return "1:2:3 with image";
  }
  return "1:($3 > 0 ? $2 : NaN):3 with points pointtype 5 pointsize 0.3 palette";
}

}  // namespace

std::string formula_of(const Problem& problem) {
  return problem.second_iterate ? "x → a − (a − x²)²" : "x → a − x²";
}

void write_png(const std::filesystem::path& path, const Problem& problem, const Answer& answer) {
  const bool single = has_single_a(problem);
  const std::int64_t columns = single ? 1 : std::min(problem.a_steps, most_columns);
  const std::int64_t rows = std::clamp<std::int64_t>(problem.bins, 2, most_rows);
  std::vector<float> cells = resample(problem, answer, columns, rows);
  if (!single && rows > most_rows / 2) thicken_branches(cells, columns);

  const TemporaryFolder folder;
  write_file(folder.path() / "density.bin",
             {reinterpret_cast<const char*>(cells.data()), cells.size() * sizeof(float)});
  const double dx = 2 * bound / static_cast<double>(rows);
  const std::string plot =
      single
          ? fmt::format(
                "plot 'density.bin' binary format='%float32' using (-2 + ($0 + 0.5) * "
                "{0:e}):1:({0:e}) "
                "with boxes fillstyle solid linecolor '#24408e'",
                dx)
          : fmt::format(
                "plot 'density.bin' binary array=({},{}) format='%float32' "
                "dx={:.17e} dy={:.17e} origin=({:.17e},{:.17e}) with image",
                columns, rows, (problem.a_max - problem.a_min) / static_cast<double>(columns - 1),
                dx, problem.a_min, dx / 2 - bound);
  gnuplot::render_png(frame(problem) + plot, folder.path(), path, picture_width, picture_height);
}

std::filesystem::path script_beside(std::filesystem::path data) {
  return data.replace_extension(".gp");
}

void write_dat(const std::filesystem::path& path, const Problem& problem, const Answer& answer) {
  const auto bins = static_cast<double>(problem.bins);
  write_file(path, [&](std::ostream& out) {
    out << "# a x density\n";
    std::string lines;
    for (std::int64_t column = 0; column < problem.a_steps; ++column) {
      lines.clear();
      for (std::int64_t bin = 0; bin < problem.bins; ++bin) {
        fmt::format_to(std::back_inserter(lines), "{} {} {}\n", problem.a(column),
                       bound * (static_cast<double>(2 * bin + 1) - bins) / bins,
                       answer.density[column * problem.bins + bin]);
      }
      out << lines << '\n';
    }
  });

  // After "./", gnuplot takes no first character of a name for a pipe.
  const std::filesystem::path here = "." / path.filename();
  const std::filesystem::path png = std::filesystem::path(here).replace_extension(".png");
  gnuplot::write_script(
      script_beside(path),
      fmt::format("# Run gnuplot on this file, in its folder.\n"
                  "set encoding utf8\nset terminal pngcairo size {},{}\nset output {}\n"
                  "{}plot {} using {}\n",
                  picture_width, picture_height, gnuplot::quoted(png.string()), frame(problem),
                  gnuplot::quoted(here.string()), text_style(problem)));
}

}  // namespace penta::logistic
