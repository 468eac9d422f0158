#include "harness/section/layouts.hpp"

#include <cmath>
#include <utility>

namespace penta::report {
namespace {

Label label_of(const Quantity& quantity) {
  return [quantity](Run run) { return format_as(Format::count, quantity(run)); };
}

}  // namespace

double size_value(Run run) { return run->size; }

double block_value(Run run) { return run->block_threads; }

Quantity seconds_in(const std::string& phase) {
  return [phase](Run run) { return seconds(run, phase); };
}

Quantity rate_in(const std::string& phase) {
  return [phase](Run run) { return phase_of(run, phase).rate; };
}

double speedup(Run run, Run baseline, const std::string& phase) {
  return seconds(baseline, phase) / seconds(run, phase);
}

double efficiency(Run run, Run baseline, const std::string& phase) {
  if (run == nullptr || baseline == nullptr) return unknown;
  return speedup(run, baseline, phase) * baseline->processors / run->processors;
}

double fitted_exponent(const std::vector<Point>& points) {
  if (points.size() < 2) return unknown;
  const auto count = static_cast<double>(points.size());
  double mean_x = 0;
  for (const Point point : points) mean_x += std::log(point.x) / count;
  double covariance = 0;
  double variance = 0;
  for (const Point point : points) {
    const double x = std::log(point.x) - mean_x;
    covariance += x * std::log(point.y);
    variance += x * x;
  }
  return covariance / variance;
}

Table pivot_table(std::string name, std::string caption, const Runs& runs, const Pivot& pivot) {
  Table table{std::move(name), std::move(caption), {{pivot.corner}}};
  const Label heading = label_of(pivot.column);
  const std::vector<Runs> columns = runs.sorted(pivot.column).by(heading);
  for (const Runs& column : columns) {
    table.columns.push_back({pivot.column_prefix + heading(column.first()), pivot.format});
  }
  for (const Runs& row : runs.by(pivot.row)) {
    std::vector<Cell> cells{pivot.row(row.first())};
    for (const Runs& column : columns) {
      Run run = row.like(column.first(), heading).fastest(pivot.phase);
      cells.emplace_back(run != nullptr ? pivot.value(run) : unknown);
    }
    table.rows.push_back(std::move(cells));
  }
  return table;
}

std::vector<Series> curves_of(const Runs& runs, const Label& name, const std::string& phase,
                              const Quantity& x, const Quantity& y) {
  std::vector<Series> curves;
  for (const Runs& group : runs.by(name)) {
    const bool is_peer = group.first()->variant.role == Role::peer;
    Series series{name(group.first()), {}, is_peer ? Stroke::peer : Stroke::curve};
    for (Run run : group.sorted(x).fastest_by(label_of(x), phase)) {
      if (std::isfinite(y(run))) series.points.push_back({x(run), y(run)});
    }
    curves.push_back(std::move(series));
  }
  return curves;
}

}  // namespace penta::report
