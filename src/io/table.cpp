#include "io/table.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <iterator>
#include <utility>

#include <penta/error.hpp>

#include "core/text.hpp"
#include "io/columns.hpp"
#include "io/dates.hpp"
#include "io/line_runs.hpp"
#include "io/missing.hpp"
#include "io/npy.hpp"
#include "io/text/cells.hpp"
#include "io/text/reader.hpp"
#include "io/wording.hpp"

namespace penta::io {
namespace {

bool has_finite_row(const Table& table, std::int64_t first) {
  for (std::int64_t row = first; row < table.rows(); ++row) {
    const auto finite = [row](const auto& column) { return std::isfinite(column[row]); };
    if (std::ranges::all_of(table.columns, finite)) return true;
  }
  return false;
}

/// Closes up the columns around the rows that are skipped, missing or not finite.
void keep_wanted_rows(Table& table, const TableOptions& options) {
  const MissingValues missing(options.missing, table.precision);
  const std::int64_t rows = table.rows();
  std::int64_t kept = 0;
  for (std::int64_t row = options.skip_rows; row < rows && kept < options.row_limit; ++row) {
    const auto invalid = std::ranges::find_if(
        table.columns, [row](const auto& column) { return !std::isfinite(column[row]); });
    if (std::ranges::any_of(table.columns,
                            [&](const auto& column) { return missing.has(column[row]); })) {
      table.gaps.push_back(kept);
      ++table.missing;
    } else if (invalid == table.columns.end()) {
      for (HostArray<double>& column : table.columns) column[kept] = column[row];
      add_rows(table.lines, {.row = kept++, .line = row + 1});
    } else if (options.drop_invalid) {
      table.gaps.push_back(kept);
    } else {
      throw InputError(fmt::format(
          "{}, row {}, column {}: {} is not a finite number{}", table.source, row + 1,
          table.positions[invalid - table.columns.begin()] + 1, (*invalid)[row],
          kept > 0 || has_finite_row(table, row) ? "; --drop-invalid leaves such rows out" : ""));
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
  choose_columns({.source = table.source, .width = width}, shape, options.columns, table);
  table.columns = reader.read_columns(table.positions);
  for (std::size_t k = 0; k < table.columns.size(); ++k) {
    table.rounding[k] = reader.rounding(table.positions[k]);
  }
  keep_wanted_rows(table, options);
  return table;
}

/// Warns of numbers that are probably something else. One column of each kind is enough.
void warn_of_codes(Table& table) {
  for (std::size_t k = 0; k < table.columns.size(); ++k) {
    const std::vector<std::string> codes = likely_missing_codes(table.columns[k], table.precision);
    if (codes.empty()) continue;
    table.warnings.push_back(fmt::format(
        "{} holds {}, far from its other values; if that marks a missing value, give --missing {}",
        table.column_name(k), join_words(codes, "and"), fmt::join(codes, " --missing ")));
    break;
  }
  for (std::size_t k = 0; k < table.columns.size() && table.rows() > 2; ++k) {
    if (!std::ranges::all_of(table.columns[k], is_compact_date)) continue;
    table.warnings.push_back(fmt::format(
        "{} looks like dates, such as {}, but was read as plain numbers; write dates as 2024-01-31",
        table.column_name(k), table.columns[k].front()));
    break;
  }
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

std::string Table::column_name(std::size_t column) const {
  if (!names[column].empty()) return fmt::format("'{}' in {}", printable(names[column]), source);
  return columns.size() == 1 && positions[0] == 0
             ? source
             : fmt::format("column {} of {}", positions[column] + 1, source);
}

std::string Table::summary() const {
  constexpr std::size_t most_names = 8;
  const bool show_names = names.size() <= most_names && std::ranges::count(names, "") == 0;
  std::vector<std::string> shown;
  std::ranges::transform(names, std::back_inserter(shown), printable);
  std::string text = fmt::format(
      "{}: {} of {}", source, counted(rows(), "row"),
      show_names ? fmt::to_string(fmt::join(shown, ", ")) : counted(std::ssize(names), "column"));
  if (title_lines > 0) text += ", below " + counted(title_lines, "line") + " of title";
  if (missing > 0) text += ", without " + counted(missing, "row") + " with a missing value";
  if (std::count(is_date.begin(), is_date.end(), true) > 0) {
    text += "; dates are read as 1970 plus years of 365.2425 days";
  }
  return text;
}

std::vector<std::string> split_names(const std::string& list) {
  std::vector<Cell> cells;
  split_cells(list, {.separator = ',', .comments = false}, cells);
  return texts_of(cells);
}

Table read_table(Input input, const TableShape& shape, const TableOptions& options) {
  Table table = is_npy(input) ? read_npy_table(std::move(input), shape, options)
                              : read_text_table(input, shape, options);
  table.dropped = std::ssize(table.gaps);
  if (table.rows() == 0) {
    throw InputError(
        table.dropped > 0
            ? fmt::format("{} has no rows left after dropping {} as invalid or missing",
                          table.source, counted(table.dropped, "row"))
            : table.source + " has no rows left to read");
  }
  warn_of_codes(table);
  return table;
}

}  // namespace penta::io
