#pragma once

/// Rows that sum up the others, such as a total or a mean. They read as data when their label is
/// in a column that is not read.

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "io/table.hpp"

namespace penta::io {

struct SummaryLabel {
  enum class Match {
    word,      ///< of a longer label, such as Range 2
    possible,  ///< SD and Max may be names
    certain,
  };
  std::int64_t row = 0;
  std::string text;
  Match match = Match::word;
};

/// The label, if this cell of a row names a statistic.
std::optional<SummaryLabel> summary_label(std::string_view cell, std::int64_t row);

/// Refuses the run of summary rows that ends the table, or drops it. Warns of rows that only may
/// be summaries. `labels` is in the order of the rows, with at most one for each.
void check_summary_rows(Table& table, const std::vector<SummaryLabel>& labels, bool drop);

}  // namespace penta::io
