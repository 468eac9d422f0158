#pragma once

/// Text tables are read by seven rules, which docs/files.md states for users:
///
///   1  lines, cells and comments   cells.hpp
///   2  the separator               preview.hpp
///   3  where the data starts       data_start.hpp
///   4  the header                  layout.hpp
///   5  what each column holds      layout.hpp
///   6  the decimal mark            number.hpp
///   7  valid rows                  rows.hpp
///
/// Rules 2 to 6 look only at the opening lines. The rows then stream through in blocks, so that the
/// text is never in memory as a whole.

#include "io/input.hpp"
#include "io/table.hpp"

namespace penta::io {

/// The text half of read_table(). The table may be left without rows.
Table read_text_table(Input& input, const TableShape& shape, const TableOptions& options);

}  // namespace penta::io
