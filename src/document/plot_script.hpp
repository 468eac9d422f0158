#pragma once

#include <string>

#include "document/content.hpp"

namespace penta::report {

/// A gnuplot script that holds its own data, and the picture's size in pixels.
struct PlotScript {
  std::string text;
  int width = 0;
  int height = 0;
};

/// For a figure that a Document has accepted, so with no empty panel.
PlotScript plot_script(const Figure& figure);

}  // namespace penta::report
