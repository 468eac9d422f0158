#pragma once

/// The one reader of tables of numbers, as text or .npy. docs/files.md lists what it accepts.

#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "core/host_array.hpp"
#include "core/precision.hpp"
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
  bool keep_labels = false;    ///< columns of text are returned in Table::labels
  bool axes_by_name = true;    ///< columns named y, x are put in the order x, y
  std::vector<std::string> expected_names = {};  ///< these tell a header from a title
};

enum class Decimal { unknown, point, comma };

/// What the user said about the file.
struct TableOptions {
  std::vector<std::string> columns = {};  ///< names, or numbers from 1; empty for all
  std::int64_t skip_rows = 0;             ///< lines of the file, empty ones included
  bool drop_invalid = false;
  std::int64_t row_limit = std::numeric_limits<std::int64_t>::max();  ///< reading stops here
  Decimal decimal = Decimal::unknown;
  std::vector<std::string> missing = {};  ///< numbers or words that stand for no value
  bool comments = true;                   ///< whether #, % and // start comments
};

/// From `row` on, rows lie `step` lines apart in the file, starting with `line`.
struct LineRun {
  std::int64_t row = 0;
  std::int64_t line = 0;
  std::int64_t step = 1;

  bool operator==(const LineRun&) const = default;
};

struct TextColumn {
  std::string name;
  std::vector<std::string> cells = {};
};

/// At least one row of finite numbers.
struct Table {
  std::string source;                      ///< the file's name, for messages
  std::vector<HostArray<double>> columns;  ///< in the order asked for
  std::vector<std::string> names;          ///< one for each column; empty where it has none
  std::vector<std::string> likely_names;   ///< the same, or else from a comment above the rows
  std::vector<std::size_t> positions;      ///< for each column: which of the file's it is, from 0
  std::vector<bool> is_date;               ///< for each column: it holds the years of read_date()
  std::vector<double> rounding;            ///< for each column: the most that lost digits moved it
  std::vector<TextColumn> labels;          ///< see TableShape::keep_labels
  std::optional<Precision> precision;      ///< a floating-point .npy file's own
  std::int64_t dropped = 0;                ///< rows left out as invalid or missing
  std::int64_t missing = 0;                ///< those of them that TableOptions::missing names
  std::int64_t title_lines = 0;            ///< lines of text above the header, passed over
  std::vector<std::int64_t> gaps;          ///< for each dropped row, how many were kept before it
  std::vector<std::string> warnings;       ///< on choices that the user may want to overrule
  std::vector<LineRun> lines;              ///< for .npy, the rows of the array, from 1
  bool is_text = true;

  [[nodiscard]] std::int64_t rows() const {
    return columns.empty() ? 0 : static_cast<std::int64_t>(columns.front().size());
  }

  /// Where a row, counted from 0, came from: "data.csv, line 17" or "data.npy, row 17".
  [[nodiscard]] std::string place_of(std::int64_t row) const;

  /// The name of a column, from 0, for messages: "'depth' in data.csv" or "column 2 of data.csv".
  [[nodiscard]] std::string column_name(std::size_t column) const;

  /// For people: "data.csv: 52 rows of x, y, z".
  [[nodiscard]] std::string summary() const;
};

/// Splits the text of `--columns` at its commas. A name that holds a comma goes in double quotes.
std::vector<std::string> split_names(const std::string& list);

/// Reads text, or a .npy array of one or two dimensions, with the OpenMP threads of the Runtime.
/// Throws InputError with file, line and column, or ResourceError if memory would run out.
/// A table may end before `row_limit`; the caller decides whether that is an error.
Table read_table(Input input, const TableShape& shape, const TableOptions& options = {});

/// "-" is standard input.
inline Table read_table(const std::string& path, const TableShape& shape,
                        const TableOptions& options = {}) {
  return read_table(Input(path), shape, options);
}

}  // namespace penta::io
