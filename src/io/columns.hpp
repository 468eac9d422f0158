#pragma once

/// Which of a file's columns become the table's.

#include <cstddef>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace penta::io {

enum class ColumnRole {
  data,
  empty,       ///< no values
  text,        ///< words and no numbers
  time,        ///< more of the date before it: its time of day, AM or PM, or zone
  row_label,   ///< an index that pandas or R added
  identifier,  ///< whole numbers under a name such as id; data if too few other columns are
  unnamed,     ///< where an index would be, but it may be data
};

using Names = std::vector<std::string>;

struct FileColumn {
  ColumnRole role = ColumnRole::data;
  std::string date_format = {};  ///< empty unless it holds dates
  std::size_t span = 1;          ///< the cells that a date takes
  std::string ambiguity = {};    ///< why it cannot be read without --date-format
};

/// What a file offers.
struct FileColumns {
  std::string source;
  std::size_t width = 0;
  std::vector<FileColumn> columns = {};  ///< one for each column; none if all are numbers
  std::vector<Names> headers = {};       ///< lines of `width` names, the likeliest first
  bool named = false;                    ///< the first of them is surely a header, not a comment
  bool commas_in_doubt = false;          ///< the separating commas may be decimal marks

  [[nodiscard]] FileColumn at(std::size_t k) const {
    return k < columns.size() ? columns[k] : FileColumn();
  }
  [[nodiscard]] std::string name(std::size_t k) const {
    return headers.empty() ? "" : headers[0][k];
  }

  /// The column that a name or a number from 1 gives. Throws InputError.
  [[nodiscard]] std::size_t find(const std::string& word) const;
};

/// Columns of a file, from 0.
struct Selection {
  std::vector<std::size_t> columns;
  std::vector<std::size_t> labels = {};
  /// In the columns after this many, a missing value is read as NaN.
  std::size_t required = std::numeric_limits<std::size_t>::max();
};

/// Splits the text of `--columns` at its commas. A name that holds a comma goes in double quotes.
Names split_names(const std::string& list);

/// The column, from 0, that `word` gives by its number from 1.
std::optional<std::size_t> column_by_number(std::string_view word, std::size_t width);

/// A name in lower case, without blanks and underscores, and optionally without a unit in brackets.
std::string bare_name(std::string_view name, bool with_unit = false);

/// Whether two bare names are equal, apart from a unit that only one of them gives.
bool same_name(std::string_view a, std::string_view b);

/// The columns that have exactly this name or, failing that, the same_name.
std::vector<std::size_t> columns_named(const Names& header, const std::string& name);

}  // namespace penta::io
