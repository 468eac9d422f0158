#pragma once

/// Remembers the line of every row in a few bytes, as long as rows are evenly spaced.

#include <algorithm>
#include <cstdint>
#include <vector>

#include "io/table.hpp"

namespace penta::io {

/// Adds `count` rows, the first of which follows the last one added.
inline void add_rows(std::vector<LineRun>& runs, const LineRun& first, std::int64_t count = 1) {
  // After three rows the last run has the right step, and covers the others.
  for (std::int64_t i = 0; i < std::min<std::int64_t>(count, 3); ++i) {
    const LineRun next{.row = first.row + i, .line = first.line + i * first.step};
    if (!runs.empty()) {
      LineRun& last = runs.back();
      if (next.row == last.row + 1) last.step = next.line - last.line;
      if (last.line + (next.row - last.row) * last.step == next.line) continue;
    }
    runs.push_back(next);
  }
}

}  // namespace penta::io
