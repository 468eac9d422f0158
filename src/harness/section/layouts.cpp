#include "harness/section/layouts.hpp"

#include <map>
#include <utility>

namespace penta::report {
namespace {

Label label_of(const Quantity& quantity) {
  return [quantity](Run run) { return format_as(Format::count, quantity(run)); };
}

}  // namespace

RunColumn::RunColumn(std::string heading, const Label& label)
    : column{std::move(heading)}, cell(label) {}

RunColumn::RunColumn(std::string heading, Format format, const Quantity& quantity)
    : column{std::move(heading), format}, cell(quantity) {}

Table run_table(std::string name, std::string caption, const Runs& runs,
                const std::vector<RunColumn>& columns) {
  Table table{std::move(name), std::move(caption), {}};
  for (const RunColumn& each : columns) table.columns.push_back(each.column);
  for (Run run : runs) {
    std::vector<Cell>& row = table.rows.emplace_back();
    for (const RunColumn& each : columns) row.push_back(each.cell(run));
  }
  return table;
}

Table variants_table(std::string name, const Runs& runs) {
  const Label title = [](Run run) {
    return code(run->variant.name) + (run->variant.role == Role::peer ? " (peer)" : "");
  };
  return run_table(
      std::move(name), "How each variant is parallelised.",
      runs.sorted(rank_value).fastest_by(title, "total"),
      {{"Variant", title}, {"How it works", [](Run run) { return run->variant.description; }}});
}

Table pivot_table(std::string name, std::string caption, const Runs& runs, const Pivot& pivot) {
  Table table{std::move(name), std::move(caption), {{pivot.corner}}};
  const Label heading = label_of(pivot.column);
  std::map<std::string, std::size_t> columns;
  for (Run run : runs.sorted(pivot.column)) {
    if (!columns.try_emplace(heading(run), table.columns.size()).second) continue;
    table.columns.push_back({pivot.column_prefix + heading(run), Format::number});
  }
  for (const Runs& row : runs.by(pivot.row)) {
    std::vector<Cell>& cells = table.rows.emplace_back(table.columns.size(), Value());
    cells.front() = pivot.row(row.first());
    for (Run run : row.sorted(pivot.column).fastest_by(heading, pivot.phase)) {
      cells[columns.at(heading(run))] = pivot.value(run);
    }
  }
  return table;
}

std::vector<Series> curves_of(const Runs& runs, const Label& name, const std::string& phase,
                              const Quantity& x, const Quantity& y) {
  std::vector<Series> curves;
  for (const Runs& group : runs.by(name)) {
    const bool is_peer = group.first()->variant.role == Role::peer;
    Series series{name(group.first()), {}, is_peer ? Stroke::dashed : Stroke::curve};
    for (Run run : group.sorted(x).fastest_by(label_of(x), phase)) {
      if (y(run).known()) series.points.push_back({x(run).number, y(run)});
    }
    curves.push_back(std::move(series));
  }
  return curves;
}

}  // namespace penta::report
