#include "io/table.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <iterator>
#include <utility>

#include <penta/error.hpp>

#include "io/columns.hpp"
#include "io/line_runs.hpp"
#include "io/npy.hpp"
#include "io/text/lines.hpp"
#include "io/text/reader.hpp"
#include "io/wording.hpp"

namespace penta::io {
namespace {

/// Closes up the columns around the rows that are skipped or not finite.
void keep_wanted_rows(Table& table, const std::vector<std::size_t>& columns,
                      const TableOptions& options) {
  const std::int64_t rows = table.rows();
  std::int64_t kept = 0;
  for (std::int64_t row = options.skip_rows; row < rows && kept < options.row_limit; ++row) {
    std::size_t k = 0;
    for (; k < columns.size() && std::isfinite(table.columns[k][row]); ++k) {
      table.columns[k][kept] = table.columns[k][row];
    }
    if (k == columns.size()) {
      add_rows(table.lines, {.row = kept++, .line = row + 1});
    } else if (options.drop_invalid) {
      table.gaps.push_back(kept);
    } else {
      throw InputError(fmt::format(
          "{}, row {}, column {}: {} is not a finite number; --drop-invalid leaves such rows out",
          table.source, row + 1, columns[k] + 1, table.columns[k][row]));
    }
  }
  for (HostArray<double>& column : table.columns) column.resize(kept);
}

Table read_npy_table(Input input, const TableShape& shape, const TableOptions& options) {
  NpyReader reader(std::move(input));
  if (shape.row_is_column && options.columns.empty()) reader.take_row_as_vector();
  const NpyHeader& header = reader.header();
  Table table{.source = reader.name(), .precision = header.precision(), .is_text = false};
  const auto width = static_cast<std::size_t>(header.shape.size() == 2 ? header.shape[1] : 1);
  const std::vector<std::size_t> columns =
      choose_columns({.source = table.source, .width = width}, shape, options.columns, table);
  table.columns = reader.read_columns(columns);
  keep_wanted_rows(table, columns, options);
  return table;
}

}  // namespace

std::string Table::place_of(std::int64_t row) const {
  const auto after =
      std::upper_bound(lines.begin(), lines.end(), row,
                       [](std::int64_t r, const LineRun& run) { return r < run.row; });
  const LineRun run = after == lines.begin() ? LineRun{.line = 1} : *std::prev(after);
  return fmt::format("{}, {} {}", source, is_text ? "line" : "row",
                     run.line + (row - run.row) * run.step);
}

std::string Table::summary() const {
  constexpr std::size_t most_names = 8;
  const bool show_names = !names.empty() && names.size() <= most_names &&
                          std::count(names.begin(), names.end(), "") == 0;
  std::vector<std::string> shown;
  std::transform(names.begin(), names.end(), std::back_inserter(shown), printable);
  return fmt::format(
      "{}: {} of {}{}", source, counted(rows(), "row"),
      show_names ? fmt::to_string(fmt::join(shown, ", "))
                 : counted(static_cast<std::int64_t>(columns.size()), "column"),
      title_lines > 0 ? ", below " + counted(title_lines, "line") + " of title" : "");
}

std::vector<std::string> split_names(const std::string& list) {
  std::vector<Cell> cells;
  split_cells(list, ',', cells);
  return names_in(cells);
}

Table read_table(Input input, const TableShape& shape, const TableOptions& options) {
  Table table = is_npy(input) ? read_npy_table(std::move(input), shape, options)
                              : read_text_table(input, shape, options);
  table.dropped = static_cast<std::int64_t>(table.gaps.size());
  if (table.rows() > 0) return table;
  throw InputError(table.dropped > 0
                       ? fmt::format("{} has no rows left after dropping {}", table.source,
                                     counted(table.dropped, "invalid row"))
                       : table.source + " has no rows left to read");
}

}  // namespace penta::io
