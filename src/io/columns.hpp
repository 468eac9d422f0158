#pragma once

/// Which of a file's columns become the table's.

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "io/table.hpp"

namespace penta::io {

enum class ColumnRole {
  data,
  empty,      ///< no values
  text,       ///< words and no numbers
  time,       ///< the time of day of the dates before it
  row_label,  ///< an index that pandas or R added
  unnamed,    ///< where such an index would be, but it may be data
};

using Names = std::vector<std::string>;

/// What a file offers.
struct FileColumns {
  std::string source;
  std::size_t width = 0;
  std::vector<ColumnRole> roles = {};  ///< one for each column; none if all are data
  std::vector<bool> is_date = {};      ///< one for each column, or none
  std::vector<Names> headers = {};     ///< lines of `width` names, the likeliest first
  bool named = false;                  ///< the first of them is surely a header, not a comment
  bool commas_in_doubt = false;        ///< the separating commas may be decimal marks

  [[nodiscard]] ColumnRole role(std::size_t column) const {
    return roles.empty() ? ColumnRole::data : roles[column];
  }
};

/// The column, from 0, that `word` gives by its number from 1.
std::optional<std::size_t> column_by_number(std::string_view word, std::size_t width);

/// Whether two names differ only in letter case, blanks and underscores, or in a unit that only
/// one of them gives, as in "x (m)".
bool same_name(std::string_view a, std::string_view b);

/// The columns that have exactly this name or, failing that, the same_name.
std::vector<std::size_t> columns_named(const Names& header, const std::string& name);

/// Gives `table` the positions and names of the columns to read, and any warning.
void choose_columns(const FileColumns& file, const TableShape& shape, const Names& asked,
                    Table& table);

}  // namespace penta::io
