#include "io/text/table_builder.hpp"

#include <fmt/format.h>

#include <algorithm>

#include <penta/error.hpp>

#include "core/memory.hpp"
#include "core/text.hpp"
#include "io/line_runs.hpp"
#include "io/wording.hpp"

namespace penta::io {

TableBuilder::TableBuilder(Table& table, const RowFormat& format, std::int64_t row_limit,
                           std::int64_t first_line, std::optional<std::uint64_t> bytes)
    : table_(table), format_(format), row_limit_(row_limit), line_(first_line), bytes_(bytes) {
  table.columns.resize(format.columns.size());
}

void TableBuilder::append(const ParsedRows& parsed, std::size_t bytes) {
  const std::int64_t before = table_.rows();
  const std::int64_t count = std::min(parsed.rows, row_limit_ - before);
  bytes_done_ += bytes;
  if (!parsed.fault) make_room(before + count);
  for (std::size_t k = 0; k < table_.columns.size(); ++k) {
    table_.columns[k].resize(before + count);
    std::copy_n(parsed.values.data() + k * parsed.stride, count, table_.columns[k].data() + before);
  }
  for (std::size_t i = 0; i < parsed.runs.size(); ++i) {
    const LineRun& run = parsed.runs[i];
    const std::int64_t end = i + 1 < parsed.runs.size() ? parsed.runs[i + 1].row : count;
    add_rows(table_.lines, {.row = before + run.row, .line = line_ + run.line, .step = run.step},
             std::min(end, count) - run.row);
  }
  for (const std::int64_t gap : parsed.gaps) {
    if (before + gap < row_limit_) table_.gaps.push_back(before + gap);
  }
  if (parsed.rows > 0) total_label_ = count == parsed.rows ? parsed.total_label : "";

  if (parsed.fault && !full()) {
    const RowFault& fault = *parsed.fault;
    throw InputError(fmt::format("{}, line {}, column {}: {}; {}", table_.source,
                                 line_ + fault.line, fault.column + 1, cause_of(fault),
                                 remedy_for(fault)));
  }
  line_ += parsed.lines;
}

std::vector<std::span<double>> TableBuilder::claim_room_ahead() {
  constexpr std::size_t huge_page_rows = (std::size_t{2} << 20U) / sizeof(double);
  const auto rows = static_cast<std::size_t>(table_.rows());
  const std::size_t next = (rows / huge_page_rows + 1) * huge_page_rows;
  const std::size_t end = std::min(next + huge_page_rows, table_.columns.front().capacity());
  const bool expected = promised_rows(table_.rows()) > static_cast<double>(next);
  std::vector<std::span<double>> room;
  if (next <= claimed_rows_ || next >= end || !expected) return room;
  claimed_rows_ = next;
  for (HostArray<double>& column : table_.columns)
    room.emplace_back(column.data() + next, end - next);
  return room;
}

void TableBuilder::finish() {
  if (total_label_.empty() || full()) return;
  const std::int64_t last = table_.rows() - 1;
  if (!format_.drop_invalid) {
    throw InputError(fmt::format(
        "{}: the last row is labelled '{}', so it seems to sum up the others; --drop-invalid "
        "leaves it out",
        table_.place_of(last), printable(total_label_)));
  }
  for (HostArray<double>& column : table_.columns) column.pop_back();
  for (std::int64_t& gap : table_.gaps) gap = std::min(gap, last);
  table_.gaps.push_back(last);
}

void TableBuilder::refuse_long_line() const {
  throw InputError(fmt::format("{}, line {}: a line may be at most {} long", table_.source, line_,
                               format_bytes(line_limit)));
}

/// How many rows there will be, if the rest of the file is like the text that gave `rows`.
double TableBuilder::promised_rows(std::int64_t rows) const {
  return static_cast<double>(rows) * static_cast<double>(bytes_.value_or(0)) /
         static_cast<double>(bytes_done_);
}

/// Room that is never filled is never touched, and takes no memory. So a file is given room for
/// all that it promises, and its numbers are not moved again; a pipe's room doubles.
void TableBuilder::make_room(std::int64_t rows) {
  if (static_cast<std::size_t>(rows) <= table_.columns.front().capacity()) return;
  constexpr double unchecked_bytes = 8 << 20;
  const auto needed = static_cast<double>(rows);
  const auto row_bytes = static_cast<double>(table_.columns.size() * sizeof(double));
  const double least = std::min(1.25 * needed, static_cast<double>(row_limit_));
  double room = bytes_ ? 1.25 * promised_rows(rows) : 2 * needed;
  room = std::clamp(room, least, static_cast<double>(row_limit_));
  if (room * row_bytes > unchecked_bytes) {
    room = std::max(least, std::min(room, 0.9 * available_host_bytes() / row_bytes));
    require_host_memory(least * row_bytes, table_.source);
  }
  for (HostArray<double>& column : table_.columns) column.reserve(static_cast<std::size_t>(room));
}

std::string TableBuilder::cause_of(const RowFault& fault) const {
  const std::string cell = printable(fault.cell);
  const std::string columns = counted(static_cast<std::int64_t>(format_.width), "column");
  switch (fault.fault) {
    case Fault::missing:
      return "a value is missing";
    case Fault::too_few_cells:
      return fmt::format("a value is missing, as the table has {}", columns);
    case Fault::too_many_cells:
      return fault.column < format_.width
                 ? fmt::format("'{}' is in a column that was empty so far", cell)
                 : fmt::format("'{}' is an extra cell, as the table has {}", cell, columns);
    case Fault::not_finite:
      return fmt::format("'{}' is not a finite number", cell);
    case Fault::ambiguous:
      return fmt::format("'{}' may have three decimals, or be in the thousands", cell);
    case Fault::other_mark:
      return fmt::format("'{}' does not fit a file with decimal {}", cell,
                         format_.style.mark == Decimal::comma ? "commas" : "points");
    default:
      return fmt::format("'{}' is not a number", cell);
  }
}

std::string TableBuilder::remedy_for(const RowFault& fault) const {
  if (!is_droppable(fault.fault)) return "say which with --decimal point or --decimal comma";
  std::string remedy = "--drop-invalid leaves such rows out";
  const bool ragged = fault.fault == Fault::too_few_cells || fault.fault == Fault::too_many_cells;
  if (ragged && format_.separator == ',' && format_.width <= 2 && format_.columns.size() == 1) {
    remedy += ", and --decimal comma reads the commas as decimal marks";
  } else if (table_.rows() == 0) {
    remedy += fmt::format(", and --skip-rows {} passes over a title or header", line_ + fault.line);
    if (fault.fault == Fault::not_a_number) remedy += "; --columns chooses other columns";
  }
  return remedy;
}

}  // namespace penta::io
