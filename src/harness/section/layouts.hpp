#pragma once

/// Tables and curves made from lists of runs. Where several runs fall on one cell or point, such as
/// those of different blocks, the fastest stands for them.

#include <string>
#include <vector>

#include "document/content.hpp"
#include "harness/section/measurement.hpp"

namespace penta::report {

double size_value(Run run);
double block_value(Run run);
Quantity seconds_in(const std::string& phase);
Quantity rate_in(const std::string& phase);

/// How many times as fast as `baseline` the run is.
double speedup(Run run, Run baseline, const std::string& phase);

/// The speedup over the ratio of their processors.
double efficiency(Run run, Run baseline, const std::string& phase);

/// The slope of the least-squares line through the points, on logarithmic axes.
double fitted_exponent(const std::vector<Point>& points);

struct Pivot {
  std::string corner;  ///< the heading over the rows' labels
  Label row;
  Quantity column;  ///< columns are in its order, and it is their heading
  std::string column_prefix;
  std::string phase;  ///< in which the fastest run is chosen
  Quantity value;
  Format format = Format::number;
};

Table pivot_table(std::string name, std::string caption, const Runs& runs, const Pivot& pivot);

/// One curve for each name. Those of peers are dashed.
std::vector<Series> curves_of(const Runs& runs, const Label& name, const std::string& phase,
                              const Quantity& x, const Quantity& y);

}  // namespace penta::report
