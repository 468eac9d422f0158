#include "io/text/table_builder.hpp"

#include <fmt/format.h>

#include <algorithm>

#include <penta/error.hpp>

#include "core/memory.hpp"
#include "core/text.hpp"
#include "io/dates.hpp"
#include "io/wording.hpp"

namespace penta::io {

void TableBuilder::append(const ParsedRows& parsed, std::string_view text) {
  const std::int64_t before = table_.rows();
  const std::int64_t count = std::min(parsed.rows, source_.row_limit - before);
  bytes_done_ += text.size();
  if (!parsed.fault) make_room(before + count);
  for (HostArray<double>& column : table_.columns) column.resize((before + count) * table_.stride);
  for (std::size_t k = 0; k < format_.columns.size(); ++k) {
    const double* values = parsed.values.data() + k * parsed.stride;
    if (table_.stride == 1) std::copy_n(values, count, table_.columns[k].data() + before);
    for (std::int64_t row = 0; table_.stride > 1 && row < count; ++row) {
      table_.columns[0][(before + row) * table_.stride + k] = values[row];
    }
    table_.rounding[k] = std::max(table_.rounding[k], parsed.rounding[format_.columns[k]]);
  }
  if (parsed.fault && !full()) {
    const CellNote& cell = *parsed.fault;
    throw InputError(
        fmt::format("{}: {}{}", place_of(cell), cause_of(cell), advice_on(cell, text)));
  }
  for (std::size_t i = 0; i < count * table_.labels.size(); ++i) {
    table_.labels[i % table_.labels.size()].cells.push_back(parsed.labels[i]);
  }
  for (std::size_t i = 0; i < parsed.runs.size() && !source_.cell; ++i) {
    const LineRun& run = parsed.runs[i];
    const std::int64_t end = i + 1 < parsed.runs.size() ? parsed.runs[i + 1].row : count;
    add_rows(table_.lines, {before + run.row, source_.line + run.line, run.step},
             std::min(end, count) - run.row);
  }
  for (const std::int64_t rows : parsed.empty_lines) {
    table_.empty_lines.push_back(before + std::ssize(table_.gaps) + rows);
  }
  for (const auto& [row, reason] : parsed.gaps) {
    if (before + row >= source_.row_limit) break;
    table_.gaps.push_back(before + row);
    if (reason == Fault::missing_code) ++table_.missing;
  }
  for (const auto& [row, cell] : parsed.marked_rows) {
    if (row < count) table_.marked_rows.push_back({before + row, cell});
  }
  if (parsed.doubtful && doubt_.empty())
    doubt_ = place_of(*parsed.doubtful) + ": " + cause_of(*parsed.doubtful);
  shows_mark_ = shows_mark_ || parsed.shows_mark;
  if (source_.cell) {
    *source_.cell += parsed.lines;
  } else {
    source_.line += parsed.lines;
  }
}

void TableBuilder::finish() {
  if (source_.cell) table_.lines = {{.line = source_.line, .step = 0}};
  if (!doubt_.empty() && !shows_mark_) throw InputError(doubt_);
}

void TableBuilder::refuse_long_line() const {
  throw InputError(fmt::format("{}, line {}: a line may be at most {} long", table_.source,
                               source_.line, format_bytes(line_limit)));
}

/// Room that is never filled is never touched, and takes no memory. So a file is given room for
/// all the rows that its size suggests, and its numbers are not moved again; a pipe's room doubles.
void TableBuilder::make_room(std::int64_t rows) {
  if (static_cast<std::size_t>(rows * table_.stride) <= table_.columns.front().capacity()) return;
  constexpr double unchecked_bytes = 8 << 20;
  const auto needed = static_cast<double>(rows);
  const auto limit = static_cast<double>(source_.row_limit);
  const auto row_bytes = static_cast<double>(format_.columns.size() * sizeof(double));
  const double least = std::min(1.25 * needed, limit);
  const double growth = source_.bytes ? 1.25 * *source_.bytes / bytes_done_ : 2;
  double room = std::clamp(growth * needed, least, limit);
  if (room * row_bytes > unchecked_bytes) {
    room = std::max(least, std::min(room, 0.9 * available_host_bytes() / row_bytes));
    require_host_memory(least * row_bytes, table_.source);
  }
  for (HostArray<double>& column : table_.columns)
    column.reserve(static_cast<std::size_t>(room) * table_.stride);
}

std::string TableBuilder::place_of(const CellNote& cell) const {
  return fmt::format("{}, line {}, column {}", table_.source,
                     source_.line + (source_.cell ? 0 : cell.line),
                     1 + (source_.cell ? *source_.cell + cell.line : cell.column));
}

std::string TableBuilder::cause_of(const CellNote& cell) const {
  const std::string text = "'" + printable(cell.text) + "' ";
  const std::string width = "as the table has " + counted(std::ssize(format_.contents), "column");
  switch (cell.fault) {
    case Fault::empty:
      return "a value is missing";
    case Fault::too_few_cells:
      return "a value is missing, " + width;
    case Fault::too_many_cells:
      return text + (cell.column < format_.contents.size() ? "is in a column that was empty so far"
                                                           : "is an extra cell, " + width);
    case Fault::number_in_text:
      return text + "is in a column that held only text so far; choose with --columns";
    case Fault::not_finite:
      return text + "is not a finite number";
    case Fault::ambiguous:
      return text +
             "may have three decimals, or be in the thousands; say which with --decimal "
             "point or --decimal comma";
    case Fault::other_mark:
      return text + "does not fit a file with decimal " +
             (format_.style.mark == Decimal::comma ? "commas" : "points");
    case Fault::label_or_comment:
      return text +
             "may be a label, or a row that was commented out; --no-comments reads such rows; "
             "--comments leaves them out";
    case Fault::not_a_date:
    case Fault::other_date:
      return fmt::format("{}is not a valid date of the form {}, as the rest of its column is", text,
                         escaped(format_.file_columns[cell.column].date_format));
    default:
      return text + date_problem(cell.text).value_or("is not a number");
  }
}

/// Only advice that leaves some row to read. `text` is that of the block with the faulty cell.
std::string TableBuilder::advice_on(const CellNote& cell, std::string_view text) const {
  if (!is_droppable(cell.fault)) return "";
  if (source_.cell) return "; --drop-invalid leaves such values out";
  const auto parse_with = [&](bool comments, bool drop_invalid) {
    RowFormat other = format_;
    other.dialect.comments = comments;
    other.drop_invalid = drop_invalid;
    ParsedRows parsed;
    parse_rows(text, other, parsed);
    return parsed;
  };
  const ParsedRows valid = parse_with(format_.dialect.comments, true);
  std::string advice =
      table_.rows() + valid.rows > 0 ? "; --drop-invalid leaves such rows out" : "";
  const bool ragged = cell.fault == Fault::too_few_cells || cell.fault == Fault::too_many_cells;
  if (ragged && !parse_with(false, false).fault) {
    return advice + "; --no-comments reads # as text";
  }
  if (ragged && format_.dialect.separator == ',' && format_.columns.size() == 1 &&
      format_.contents.size() <= 2) {
    return advice + "; --decimal comma reads the commas as decimal marks";
  }
  if (table_.rows() > 0) return advice;
  if (valid.rows > 0) {
    advice += fmt::format("{}; --skip-rows {} passes over a title",
                          table_.names.back().empty() ? "; --header takes it as a header" : "",
                          source_.line + valid.runs.front().line - 1);
  }
  return advice + (source_.spare_columns && !ragged ? "; --columns chooses other columns" : "");
}

}  // namespace penta::io
