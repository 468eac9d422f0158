#pragma once

/// The regular points that a curve, a map or a raster is predicted at, in the user's terms.

#include <optional>
#include <vector>

#include "workloads/gpr/scores.hpp"

namespace penta::gpr {

struct MapGrid {
  std::vector<std::vector<double>> positions;  ///< along each coordinate, rising
  std::vector<gp::Interval> views = {};        ///< what a picture shows of each
  double cell = 0;                             ///< the width of square cells, if it has them

  /// The first coordinate changes fastest.
  [[nodiscard]] gp::Points points() const;
};

struct Map {
  MapGrid grid;
  gp::Points points;
  Prediction prediction;  ///< in the model's terms
};

/// Both ignore letter case. The second looks at `--out` and `--out-sd`.
bool has_extension(const std::string& path, const char* extension);
bool names_file(const Arguments& arguments, const char* extension);

/// Whether a .csv or .npy holds the map in place of the queries.
bool tabulates_map(const Arguments& arguments);
bool wants_raster(const Arguments& arguments);

/// Throws InputError for `--cell` and `--extent` that give no grid, and ResourceError for one too
/// large for the memory. Without them it depends on the length scales.
MapGrid map_grid(const Arguments& arguments, const Problem& problem);

/// Of two coordinates, the one that runs across a map: the first, unless their names say otherwise.
Index eastward_axis(const Problem& problem);

/// The shortest distance over which the kernel changes, in the unit of the user's coordinate.
double scale_along(const Problem& problem, Index axis);

/// A longitude within half a turn of `near`, so that no map is cut at the date line. Any other
/// coordinate stays as it is.
double unwrapped(const Problem& problem, Index axis, double x, double near);

}  // namespace penta::gpr
