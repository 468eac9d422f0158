#pragma once

/// Tables and curves made from lists of runs. Where several runs fall on one cell or point, such as
/// those of different blocks, the fastest stands for them.

#include <string>
#include <vector>

#include "document/content.hpp"
#include "harness/section/runs.hpp"

namespace penta::report {

/// A column of a table that has a row for each run.
struct RunColumn {
  RunColumn(std::string heading, const Label& label);
  RunColumn(std::string heading, Format format, const Quantity& quantity);

  Column column;
  std::function<Cell(Run)> cell;
};

Table run_table(std::string name, std::string caption, const Runs& runs,
                const std::vector<RunColumn>& columns);

/// What each of the runs' variants says of itself, in the ladder's order.
Table variants_table(std::string name, const Runs& runs);

struct Pivot {
  std::string corner;  ///< the heading over the rows' labels
  Label row;
  Quantity column;  ///< columns are in its order, and it is their heading
  std::string column_prefix;
  std::string phase;  ///< in which the fastest run is chosen
  Quantity value;
};

Table pivot_table(std::string name, std::string caption, const Runs& runs, const Pivot& pivot);

/// One curve for each name. Those of peers are dashed.
std::vector<Series> curves_of(const Runs& runs, const Label& name, const std::string& phase,
                              const Quantity& x, const Quantity& y);

}  // namespace penta::report
