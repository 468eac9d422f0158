#pragma once

/// Joins parsed blocks into a table, and turns their faults into messages.

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "io/table.hpp"
#include "io/text/rows.hpp"

namespace penta::io {

class TableBuilder {
 public:
  /// `bytes` is the size of the text from `first_line` on, where it is known.
  TableBuilder(Table& table, const RowFormat& format, std::int64_t row_limit,
               std::int64_t first_line, std::optional<std::uint64_t> bytes);

  /// Takes the next block, which was `bytes` of text. Throws InputError for its fault.
  void append(const ParsedRows& parsed, std::size_t bytes);

  /// Memory that later blocks will fill, and that no one has been told of yet.
  std::vector<std::span<double>> claim_room_ahead();

  /// After the last block: refuses a closing row of totals, or drops it.
  void finish();

  [[nodiscard]] bool full() const { return table_.rows() >= row_limit_; }

  /// Throws InputError about the line that the next block would start with.
  [[noreturn]] void refuse_long_line() const;

 private:
  [[nodiscard]] double promised_rows(std::int64_t rows) const;
  void make_room(std::int64_t rows);
  [[nodiscard]] std::string cause_of(const RowFault& fault) const;
  [[nodiscard]] std::string remedy_for(const RowFault& fault) const;

  Table& table_;
  const RowFormat& format_;
  std::int64_t row_limit_;
  std::int64_t line_;
  std::optional<std::uint64_t> bytes_;
  std::uint64_t bytes_done_ = 0;
  std::size_t claimed_rows_ = 0;
  std::string total_label_;
};

}  // namespace penta::io
