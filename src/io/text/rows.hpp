#pragma once

/// Turns a block of lines into numbers. Blocks are independent, so threads can share a file.

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/host_array.hpp"
#include "io/text/lines.hpp"
#include "io/text/number.hpp"

namespace penta::io {

/// What every row of a file must look like.
struct RowFormat {
  char separator = blanks;
  NumberStyle style;
  std::size_t width = 1;
  std::vector<std::size_t> columns = {0};  ///< those to read, in the table's order
  std::vector<std::size_t> margins = {};   ///< those left out for being empty, as they must stay
  bool drop_invalid = false;
};

struct RowFault {
  Fault fault = Fault::none;
  std::int64_t line = 0;
  std::size_t column = 0;  ///< from 0
  std::string cell = {};
};

/// Rows and lines are counted from 0 at the start of the block.
struct ParsedRows {
  HostArray<double> values;  ///< the table's columns, `stride` apart
  std::size_t stride = 0;
  std::int64_t rows = 0;
  std::int64_t lines = 0;
  std::vector<LineRun> runs;
  std::vector<std::int64_t> gaps;  ///< as in Table
  std::optional<RowFault> fault;   ///< what ended the block early
  std::string total_label;         ///< set if the last row calls itself a total or a mean

  /// Empties it, and makes room for what this many bytes of text can hold.
  void reset(std::size_t bytes, std::size_t columns);
};

/// `text` is that of a TextBlock.
void parse_rows(std::string_view text, const RowFormat& format, ParsedRows& parsed);

/// Whether --drop-invalid leaves out a row with this fault. An ambiguous number is not invalid.
constexpr bool is_droppable(Fault fault) { return fault != Fault::ambiguous; }

}  // namespace penta::io
