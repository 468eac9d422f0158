#pragma once

/// The one reader of tables of numbers, as text or .npy. docs/files.md lists what it accepts.

#include <cstddef>
#include <cstdint>
#include <functional>
#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "core/host_array.hpp"
#include "core/precision.hpp"
#include "io/columns.hpp"
#include "io/input.hpp"

namespace penta::io {

/// The most columns that can be read from a table.
inline constexpr std::size_t column_limit = 4096;

/// The columns that a workload wants, such as {2, 2, "x and y"} or {2, column_limit, "..."}.
struct TableShape {
  std::size_t min_columns = 1;
  std::size_t max_columns = column_limit;
  std::string meaning = {};    ///< what the columns are, for messages
  bool row_is_column = false;  ///< a table of a single row, however long, counts as one column
  bool keep_labels = false;    ///< columns of text and identifiers are returned in Table::labels
  bool is_matrix = false;      ///< the one array of Table::columns holds the text row by row
  Names expected_names = {};   ///< these tell a header from a title
  /// May change the choice of columns, or refuse it, before any row is read.
  std::function<void(const FileColumns&, Selection&)> assign_roles = {};
  /// Picks, among the cells that are not read, those for Table::marked_rows.
  bool (*marks_row)(std::string_view) = nullptr;
};

enum class Decimal { unknown, point, comma };

/// What the user said about the file.
struct TableOptions {
  Names columns = {};          ///< names, or numbers from 1; empty for all
  std::int64_t skip_rows = 0;  ///< lines of the file, empty ones included
  bool drop_invalid = false;
  std::int64_t row_limit = std::numeric_limits<std::int64_t>::max();  ///< reading stops here
  Decimal decimal = Decimal::unknown;
  std::vector<std::string> missing = {};  ///< numbers or words that stand for no value
  std::optional<bool> comments = {};      ///< whether #, % and // start comments
  std::optional<bool> header = {};        ///< whether a line names the columns
  std::string date_format = {};           ///< for read_date(), or "none"
  bool keep_totals = false;               ///< rows that look like totals are data
};

/// From `row` on, rows lie `step` lines apart in the file, starting with `line`.
struct LineRun {
  std::int64_t row = 0;
  std::int64_t line = 0;
  std::int64_t step = 1;
};

/// Run-length encodes the lines of `count` more rows.
void add_rows(std::vector<LineRun>& runs, const LineRun& first, std::int64_t count = 1);

struct MarkedRow {
  std::int64_t row = 0;
  std::string text;
};

struct TextColumn {
  std::string name;
  std::vector<std::string> cells = {};
};

/// At least one row of finite numbers, with NaN only where Selection::required allows it.
struct Table {
  std::string source;                      ///< the file's name, for messages
  std::vector<HostArray<double>> columns;  ///< in the order asked for
  Names names;                             ///< one for each column; empty where it has none
  std::vector<std::size_t> positions;      ///< for each column: which of the file's it is, from 0
  std::vector<bool> is_date;               ///< for each column: it holds the years of read_date()
  std::vector<double> rounding;            ///< for each column: the most that lost digits moved it
  std::vector<TextColumn> labels;          ///< for a row that is read as a column, its header
  std::optional<Precision> precision;      ///< a floating-point .npy file's own
  std::vector<std::int64_t> gaps;          ///< for each dropped row, how many were kept before it
  std::int64_t missing = 0;                ///< the dropped rows that had no value
  std::vector<std::int64_t> empty_lines;   ///< of a vector: the kept and dropped rows before each
  std::vector<std::string> notes;          ///< what the reader decided, for the summary
  std::vector<LineRun> lines;              ///< for .npy, the rows of the array, from 1
  std::vector<MarkedRow> marked_rows;
  bool is_text = true;
  bool has_text = false;    ///< some column of the file can label the rows
  std::int64_t stride = 1;  ///< the width of a matrix

  [[nodiscard]] std::int64_t rows() const {
    return columns.empty() ? 0 : std::ssize(columns.front()) / stride;
  }

  /// The line of a row, counted from 0, and the same as "data.csv, line 17" or "data.npy, row 17".
  [[nodiscard]] std::int64_t line_of(std::int64_t row) const;
  [[nodiscard]] std::string place_of(std::int64_t row) const;

  /// Asks `is_dropped` of each row in turn, and closes up the others. Not for a matrix.
  void drop_rows(const std::function<bool(std::int64_t)>& is_dropped);
};

/// Reads text, or a .npy array of one or two dimensions, with the OpenMP threads of the Runtime.
/// Throws InputError with file, line and column, or ResourceError if memory would run out.
/// A table may end before `row_limit`; the caller decides whether that is an error.
Table read_table(Input input, const TableShape& shape, const TableOptions& options = {});

/// The text half of read_table(), in text/reader.cpp. The table may be left without rows.
Table read_text_table(Input& input, const TableShape& shape, const TableOptions& options);

/// In columns.cpp: chooses the columns to read, and gives `table` their positions and names.
Selection choose_columns(const FileColumns& file, const TableShape& shape, const Names& asked,
                         Table& table);

}  // namespace penta::io
