// The opening lines settle how a file is written. After that the rows stream through in blocks, so
// that the text is never in memory as a whole.

#include "io/text/reader.hpp"

#include <sys/mman.h>

#include <algorithm>
#include <atomic>
#include <exception>
#include <mutex>
#include <numeric>

#include <penta/error.hpp>

#include "io/line_runs.hpp"
#include "io/text/blocks.hpp"
#include "io/text/dialect.hpp"
#include "io/text/layout.hpp"
#include "io/text/table_builder.hpp"

namespace penta::io {
namespace {

/// Has the system clear fresh pages now. On first use that would happen inside a thread's turn, and
/// hold up all the others. It is only advice, and changes no contents.
void populate([[maybe_unused]] std::span<double> pages) {
#ifdef MADV_POPULATE_WRITE
  madvise(pages.data(), pages.size_bytes(), MADV_POPULATE_WRITE);
#endif
}

/// Each thread reads a block, parses it and appends it. Reading and appending take turns in the
/// file's order, while the parsing, which is most of the work, runs side by side.
class Pipeline {
 public:
  Pipeline(Input& input, const RowFormat& format, TableBuilder& builder)
      : blocks_(input), format_(format), builder_(builder) {}

  void run([[maybe_unused]] bool worth_threads) {
#ifdef _OPENMP
#pragma omp parallel if (worth_threads)
#endif
    work();
    if (error_) std::rethrow_exception(error_);
  }

 private:
  /// More would only wait for their turn to read.
  static constexpr int most_workers = 6;

  void work() {
    if (workers_++ >= most_workers) return;
    TextBlock block;
    ParsedRows parsed;
    while (!stopped_) {
      int ticket = 0;
      bool got_block = false;
      std::exception_ptr error;
      try {
        std::unique_lock lock(reading_);
        ticket = tickets_++;
        got_block = blocks_.next(block);
        lock.unlock();
        if (got_block) parse_rows(block.text, format_, parsed);
      } catch (...) {
        error = std::current_exception();
      }
      for (int turn = turn_; turn != ticket; turn = turn_) turn_.wait(turn);
      std::vector<std::span<double>> room;
      if (!stopped_) {
        try {
          if (error) std::rethrow_exception(error);
          if (got_block) room = append(block, parsed);
        } catch (...) {
          error_ = std::current_exception();
        }
        stopped_ = error_ || !got_block || builder_.full();
      }
      ++turn_;
      turn_.notify_all();
      for (const std::span<double> pages : room) populate(pages);
    }
  }

  std::vector<std::span<double>> append(const TextBlock& block, const ParsedRows& parsed) {
    if (block.text.empty()) builder_.refuse_long_line();
    builder_.append(parsed, block.text.size());
    return builder_.claim_room_ahead();
  }

  BlockReader blocks_;
  const RowFormat& format_;
  TableBuilder& builder_;
  std::mutex reading_;
  int tickets_ = 0;
  std::atomic<int> turn_ = 0;
  std::atomic<int> workers_ = 0;
  std::atomic<bool> stopped_ = false;
  std::exception_ptr error_;
};

void require_no_more_rows(Input& input, char separator) {
  BlockReader blocks(input);
  TextBlock block;
  ParsedRows parsed;
  while (blocks.next(block)) {
    parse_rows(block.text, {.separator = separator}, parsed);
    if (block.text.empty() || parsed.rows > 0 || parsed.fault) {
      throw InputError(input.name() +
                       " has several rows and columns, but should have one row or "
                       "one column");
    }
  }
}

/// Reads one line, of any length, as a column. A row that is `labelled` has its label first.
void read_row_as_column(Input& input, const RowFormat& format, bool labelled,
                        TableBuilder& builder) {
  ParsedRows parsed;
  std::vector<Cell> cells;
  std::size_t column = 0;
  for (bool last = false; !last && !builder.full();) {
    const std::string_view ahead = input.peek(block_bytes);
    std::string_view piece = raw_line_at(ahead, 0).text;
    last = piece.size() < block_bytes;
    if (!last) {
      const std::size_t cut =
          format.separator == blanks ? piece.find_last_of(" \t") : piece.rfind(format.separator);
      if (cut == std::string_view::npos) builder.refuse_long_line();
      piece = piece.substr(0, cut);
    }
    last = split_cells(piece, format.separator, cells) || last;
    if (last) cells.resize(filled_width(cells));

    if (labelled && column == 0 && !cells.empty()) {
      cells.erase(cells.begin());
      ++column;
    }

    parsed.reset(piece.size(), 1);
    for (const Cell& cell : cells) {
      const Fault fault = read_value(cell.text, format.style, parsed.values[parsed.rows]);
      if (fault == Fault::none) {
        ++parsed.rows;
      } else if (format.drop_invalid && is_droppable(fault)) {
        parsed.gaps.push_back(parsed.rows);
      } else {
        parsed.fault = {.fault = fault, .column = column, .cell = std::string(cell.text)};
        break;
      }
      ++column;
    }
    add_rows(parsed.runs, {.step = 0}, parsed.rows);
    builder.append(parsed, piece.size() + 1);
    if (!last) input.skip(piece.size() + 1);
  }
  if (builder.full()) return;
  skip_lines(input, 1);
  require_no_more_rows(input, format.separator);
}

}  // namespace

Table read_text_table(Input& input, const TableShape& shape, const TableOptions& options) {
  const Head head = read_head(input, options.skip_rows);
  const char separator = find_separator(head, options.decimal);
  const Layout layout = find_layout(head, separator, options.columns);
  const Outline& outline = layout.outline;
  const auto data_lines = std::span(head.lines).subspan(layout.first_row);

  Table table{
      .source = input.name(), .title_lines = layout.title_lines, .warnings = layout.warnings};
  RowFormat format{.separator = separator, .drop_invalid = options.drop_invalid};
  const auto data_width = std::count(outline.roles.begin(), outline.roles.end(), ColumnRole::data);
  const bool row_is_column = shape.row_is_column && layout.single_row && options.columns.empty() &&
                             data_width > 1 && outline.roles.front() != ColumnRole::unnamed;
  if (row_is_column) {
    std::vector<std::size_t> all(outline.width);
    std::iota(all.begin(), all.end(), 0);
    format.style = find_number_style(data_lines, separator, all, options.decimal);
    table.names = {""};
  } else {
    format.width = outline.width;
    format.columns = choose_columns(outline, shape, options.columns, table);
    format.style = find_number_style(data_lines, separator, format.columns, options.decimal);
    for (std::size_t column = 0; column < outline.width && options.columns.empty(); ++column) {
      if (outline.roles[column] == ColumnRole::empty) format.margins.push_back(column);
    }
  }

  input.skip(data_lines.front().offset);
  TableBuilder builder(table, format, options.row_limit, data_lines.front().number,
                       input.remaining());
  if (row_is_column) {
    read_row_as_column(input, format, outline.roles.front() == ColumnRole::row_label, builder);
  } else {
    Pipeline(input, format, builder).run(!head.is_whole_file);
  }
  builder.finish();
  return table;
}

}  // namespace penta::io
