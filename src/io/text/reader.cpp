/// Text tables are read by seven rules, which docs/files.md states for users and the headers of
/// this folder repeat. Rules 2 to 6 look only at the opening lines. The rows then stream through in
/// blocks, so that the text is never in memory as a whole.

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

/// Reads one line, of any length, as a column. It has labels in its first `before` cells, and in
/// its last `after`.
void read_row_as_column(Input& input, const RowFormat& format, std::size_t before,
                        std::size_t after, TableBuilder& builder) {
  const char separator = format.dialect.separator;
  ParsedRows parsed;
  std::vector<Cell> cells;
  for (bool last = false; !last; before = 0) {
    std::string_view piece = raw_line_at(input.peek(block_bytes), 0).text;
    last = piece.size() < block_bytes;
    if (!last) {
      const auto cut = separator == blanks ? piece.find_last_of(" \t") : piece.rfind(separator);
      if (cut == std::string_view::npos) builder.refuse_long_line();
      piece = piece.substr(0, cut);
    }
    last = split_cells(piece, format.dialect, cells) || last;
    if (last) cells.resize(std::max(filled_width(cells), after) - after);
    cells.erase(cells.begin(), cells.begin() + std::min(before, cells.size()));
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

/// Says what each column of the file must hold.
void set_contents(const FileColumns& file, const Selection& selection, bool chosen,
                  RowFormat& format) {
  format.file_columns = file.columns;
  format.columns = selection.columns;
  format.labels = selection.labels;
  format.contents.assign(file.width, Content::anything);
  for (std::size_t column = 0; column < file.width; ++column) {
    const ColumnRole role = file.columns[column].role;
    // Between blanks, only a column that is checked to be text shows that no cell has shifted.
    if (role != ColumnRole::text || (chosen && format.dialect.separator == blanks)) {
      format.least_cells = column + 1;
    }
    if (!chosen && role == ColumnRole::empty) format.contents[column] = Content::nothing;
    if (!chosen && role == ColumnRole::text) format.contents[column] = Content::text;
  }
  for (std::size_t k = 0; k < selection.columns.size(); ++k) {
    const Content number = k < selection.required ? Content::number : Content::number_or_gap;
    const std::size_t column = selection.columns[k];
    format.contents[column] = file.columns[column].date_format.empty() ? number : Content::date;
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
      const Content content =
          column < format.contents.size() ? format.contents[column] : Content::nothing;
      if ((content == Content::number || content == Content::number_or_gap) &&
          !format.missing.has(cells[i].text)) {
        evidence.add(column, cells[i].text);
      }
    }
  }
  return evidence.style(format.dialect.separator);
}

}  // namespace

Table read_text_table(Input& input, const TableShape& shape, const TableOptions& options) {
  const Preview preview = read_preview(input, options);
  const Layout layout = find_layout(preview, shape, options);
  const FileColumns& file = layout.columns;
  const auto lines = std::span(preview.lines).subspan(layout.first_row);
  const bool chosen = !options.columns.empty();
  const auto count_of = [&](ColumnRole role) {
    return static_cast<std::size_t>(std::ranges::count(file.columns, role, &FileColumn::role));
  };

  Table table{.source = input.name()};
  RowFormat format;
  format.dialect = preview.dialect;
  format.missing = MissingValues(options.missing);
  format.drop_invalid = options.drop_invalid;
  format.is_vector = shape.row_is_column;
  format.marks_row = shape.marks_row;
  const bool row_is_column = shape.row_is_column && layout.single_row && !chosen &&
                             count_of(ColumnRole::data) > 1 &&
                             file.at(0).role != ColumnRole::unnamed;
  const auto is_label = [&](const FileColumn& column) {
    return file.named && column.role != ColumnRole::data && column.role != ColumnRole::empty;
  };
  const std::size_t before =
      std::ranges::find_if_not(file.columns, is_label) - file.columns.begin();
  const std::size_t after =
      preview.last_is_cut ? 0
                          : std::find_if_not(file.columns.rbegin(), file.columns.rend(), is_label) -
                                file.columns.rbegin();
  if (row_is_column) {
    choose_columns({.source = table.source, .width = 1}, shape, {}, table);
  } else {
    set_contents(file, choose_columns(file, shape, options.columns, table), chosen, format);
    table.has_text =
        count_of(ColumnRole::data) + count_of(ColumnRole::empty) + count_of(ColumnRole::time) <
        file.width;
  }
  table.notes.insert(table.notes.end(), layout.notes.begin(), layout.notes.end());
  if (shape.is_matrix) table.stride = std::ssize(format.columns);
  table.columns.resize(shape.is_matrix ? 1 : format.columns.size());
  if (!options.comments && std::ranges::count(format.columns, 0) == 0)
    format.label_initials = layout.first_initials;
  format.style = options.decimal == Decimal::unknown
                     ? find_number_style(lines, format, row_is_column)
                     : NumberStyle{.mark = options.decimal, .grouped = true};

  const Position start = row_is_column ? lines[0].start : lines[0].comments_start;
  input.skip(start.offset);
  const std::size_t needed = std::max(shape.min_columns, shape.expected_names.size());
  RowSource source{.line = start.line,
                   .bytes = input.remaining(),
                   .row_limit = options.row_limit,
                   .spare_columns = !row_is_column && count_of(ColumnRole::data) > needed};
  if (row_is_column) source.cell = before;
  TableBuilder builder(table, format, source);
  if (row_is_column) {
    read_row_as_column(input, format, before, after, builder);
  } else {
    read_rows(input, format, builder, !preview.is_whole_file);
  }
  builder.finish();
  if (row_is_column && file.named && shape.keep_labels) {
    table.labels = {{"header", {file.headers[0].begin() + before, file.headers[0].end()}}};
    Names& names = table.labels[0].cells;
    for (const std::int64_t gap : table.gaps) {
      if (gap < std::ssize(names)) names.erase(names.begin() + gap);
    }
    names.resize(table.rows());
  }
  return table;
}

}  // namespace penta::io
