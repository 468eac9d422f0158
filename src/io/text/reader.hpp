#pragma once

#include "io/table.hpp"

namespace penta::io {

/// The text half of read_table(). The table may be left without rows.
Table read_text_table(Input& input, const TableShape& shape, const TableOptions& options);

}  // namespace penta::io
