#include "io/text/reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <exception>
#include <mutex>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <penta/error.hpp>

#include "io/text/layout.hpp"
#include "io/text/table_builder.hpp"
#include "io/wording.hpp"

namespace penta::io {
namespace {

/// The length of the lines that are sure to be whole, whatever follows `text`.
std::size_t whole_lines_in(std::string_view text) {
  if (text.find('"') == std::string_view::npos) {
    if (text.ends_with('\r')) text.remove_suffix(1);  // it may be half of CRLF
    return text.find_last_of("\r\n") + 1;
  }
  // Only a walk from the start can tell the line breaks inside quoted cells.
  for (std::size_t length = 0;;) {
    const std::size_t next = line_at(text, length).next;
    if (next + quoted_cell_limit >= text.size()) return length;
    length = next;
  }
}

/// The next whole lines, in `buffer`: none if the first is too long, and nothing at the end.
std::optional<std::string_view> next_block(Input& input, std::string& buffer) {
  for (const std::size_t bytes : {block_bytes, line_limit + quoted_cell_limit}) {
    buffer.resize(bytes);
    const std::string_view text(buffer.data(), input.read(buffer.data(), bytes));
    if (text.empty()) return std::nullopt;
    if (text.size() < bytes) {
      buffer[text.size()] = '\n';
      return std::string_view(buffer.data(), text.size() + 1);
    }
    const std::size_t length = whole_lines_in(text);
    input.put_back(text.substr(length));
    if (length > 0) return text.substr(0, length);
  }
  return "";
}

/// Each thread reads a block, parses it and appends it. Reading and appending take turns in the
/// file's order, while the parsing, which is most of the work, runs side by side.
void read_rows(Input& input, const RowFormat& format, TableBuilder& builder,
               [[maybe_unused]] bool use_threads) {
  constexpr int most_workers = 8;  // more would only wait for their turn
  std::mutex reading;
  int tickets = 0;
  std::atomic<int> turn = 0;
  std::atomic<int> workers = 0;
  std::atomic<bool> stopped = false;
  std::exception_ptr first_error;
#ifdef _OPENMP
#pragma omp parallel if (use_threads)
#endif
  {
    std::string buffer;
    ParsedRows parsed;
    for (const bool works = workers++ < most_workers; works && !stopped;) {
      int ticket = 0;
      std::optional<std::string_view> block;
      std::exception_ptr error;
      try {
        std::unique_lock lock(reading);
        ticket = tickets++;
        block = next_block(input, buffer);
        lock.unlock();
        if (block) parse_rows(*block, format, parsed);
      } catch (...) {
        error = std::current_exception();
      }
      for (int now = turn; now != ticket; now = turn) turn.wait(now);
      if (!stopped) {
        try {
          if (error) std::rethrow_exception(error);
          if (block && block->empty()) builder.refuse_long_line();
          if (block) builder.append(parsed, *block);
        } catch (...) {
          first_error = std::current_exception();
        }
        stopped = first_error || !block || builder.full();
      }
      ++turn;
      turn.notify_all();
    }
  }
  if (first_error) std::rethrow_exception(first_error);
}

/// Reads one line, of any length, as a column. A row that is `labelled` has its label first.
void read_row_as_column(Input& input, const RowFormat& format, bool labelled,
                        TableBuilder& builder) {
  const char separator = format.dialect.separator;
  ParsedRows parsed;
  std::vector<Cell> cells;
  for (bool last = false; !last; labelled = false) {
    std::string_view piece = raw_line_at(input.peek(block_bytes), 0).text;
    last = piece.size() < block_bytes;
    if (!last) {
      const auto cut = separator == blanks ? piece.find_last_of(" \t") : piece.rfind(separator);
      if (cut == std::string_view::npos) builder.refuse_long_line();
      piece = piece.substr(0, cut);
    }
    last = split_cells(piece, format.dialect, cells) || last;
    if (last) cells.resize(filled_width(cells));
    if (labelled && !cells.empty()) cells.erase(cells.begin());
    parse_cells_as_rows(cells, format, parsed);
    builder.append(parsed, piece);
    if (builder.full()) return;
    if (!last) input.skip(piece.size() + 1);
  }
  skip_lines(input, 1);
  std::string buffer;
  while (const auto block = next_block(input, buffer)) {
    parse_rows(*block, format, parsed);
    if (block->empty() || parsed.rows > 0 || !parsed.gaps.empty() || parsed.fault) {
      throw InputError(input.name() +
                       " has several rows and columns, but should have one row or one column");
    }
  }
}

/// Says what each column of the file must hold, and gives the table its columns of labels.
void set_contents(const FileColumns& file, bool chosen, bool keep_labels, Table& table,
                  RowFormat& format) {
  format.columns = table.positions;
  format.contents.assign(file.width, Content::anything);
  for (const std::size_t column : format.columns) {
    const bool timed = column + 1 < file.width && file.role(column + 1) == ColumnRole::time;
    format.contents[column] = timed                  ? Content::date_before_time
                              : file.is_date[column] ? Content::date
                                                     : Content::number;
  }
  for (std::size_t column = 0; column < file.width; ++column) {
    const ColumnRole role = file.role(column);
    // Between blanks, only a column that is checked to be text shows that no cell has shifted.
    if (role != ColumnRole::text || (chosen && format.dialect.separator == blanks)) {
      format.least_cells = column + 1;
    }
    if (format.contents[column] != Content::anything) continue;
    if (!chosen && role == ColumnRole::empty) format.contents[column] = Content::nothing;
    if (!chosen && role == ColumnRole::text) format.contents[column] = Content::text;
    if (keep_labels && (role == ColumnRole::text || role == ColumnRole::row_label)) {
      const std::string name = file.headers.empty() ? "" : escaped(file.headers.front()[column]);
      format.labels.push_back(column);
      table.labels.push_back({name.empty() ? fmt::format("label{}", column + 1) : name});
    }
  }
}

NumberStyle find_number_style(std::span<const PreviewLine> lines, const RowFormat& format,
                              bool row_is_column) {
  MarkEvidence evidence;
  std::vector<Cell> cells;
  for (const PreviewLine& line : lines) {
    if (evidence.enough()) break;
    split_cells(line.text, format.dialect, cells);
    for (std::size_t i = 0; i < cells.size(); ++i) {
      const std::size_t column = row_is_column ? 0 : i;
      if (column < format.contents.size() && format.contents[column] == Content::number &&
          !format.missing.has(cells[i].text)) {
        evidence.add(column, cells[i].text);
      }
    }
  }
  return evidence.style(format.dialect.separator, row_is_column);
}

}  // namespace

Table read_text_table(Input& input, const TableShape& shape, const TableOptions& options) {
  const Preview preview = read_preview(input, options);
  const Layout layout = find_layout(preview, shape, options.columns);
  const FileColumns& file = layout.columns;
  const auto lines = std::span(preview.lines).subspan(layout.first_row);
  const bool chosen = !options.columns.empty();

  Table table{
      .source = input.name(), .title_lines = layout.title_lines, .warnings = layout.warnings};
  RowFormat format;
  format.dialect = preview.dialect;
  format.missing = MissingValues(options.missing);
  format.drop_invalid = options.drop_invalid;
  const std::size_t data_width = std::ranges::count(file.roles, ColumnRole::data);
  const bool row_is_column = shape.row_is_column && layout.single_row && !chosen &&
                             data_width > 1 && file.role(0) != ColumnRole::unnamed;
  const bool labelled = file.role(0) == ColumnRole::row_label;
  if (row_is_column) {
    choose_columns({.source = table.source, .width = 1}, shape, {}, table);
  } else {
    choose_columns(file, shape, options.columns, table);
    set_contents(file, chosen, shape.keep_labels, table, format);
  }
  table.columns.resize(format.columns.size());
  format.style = options.decimal == Decimal::unknown
                     ? find_number_style(lines, format, row_is_column)
                     : NumberStyle{.mark = options.decimal, .grouped = true};

  // The comments above the first row may be rows too, if its first cell is not read.
  const bool reads_first_cell = std::ranges::count(format.columns, 0) > 0;
  const Position start = reads_first_cell ? lines[0].start : lines[0].comments_start;
  input.skip(start.offset);
  const std::size_t needed = std::max(shape.min_columns, shape.expected_names.size());
  RowSource source{.line = start.line,
                   .bytes = input.remaining(),
                   .row_limit = options.row_limit,
                   .spare_columns = !row_is_column && data_width > needed};
  if (row_is_column) source.cell = labelled ? 1 : 0;
  TableBuilder builder(table, format, source);
  if (row_is_column) {
    read_row_as_column(input, format, labelled, builder);
  } else {
    read_rows(input, format, builder, !preview.is_whole_file);
  }
  builder.finish();
  return table;
}

}  // namespace penta::io
