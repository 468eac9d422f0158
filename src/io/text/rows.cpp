#include "io/text/rows.hpp"

#include <algorithm>
#include <array>

#include "core/text.hpp"
#include "io/line_runs.hpp"
#include "io/text/quick_rows.hpp"

namespace penta::io {
namespace {

class RowParser {
 public:
  RowParser(std::string_view text, const RowFormat& format, ParsedRows& parsed)
      : text_(text),
        format_(format),
        parsed_(parsed),
        targets_(format.width),
        quick_(format, targets_) {
    parsed.reset(text.size(), format.columns.size());
    for (std::size_t k = 0; k < format.columns.size(); ++k) {
      targets_[format.columns[k]] = parsed.values.data() + k * parsed.stride;
    }
  }

  void parse() {
    while (at_ < text_.size() && !parsed_.fault) {
      take_quick_rows();
      if (at_ < text_.size()) take_any_line();
    }
    if (parsed_.rows > 0) note_total_label();
  }

 private:
  void take_quick_rows() {
    const std::int64_t count = quick_.read(text_.data() + at_, parsed_.rows);
    if (count == 0) return;
    last_row_at_ = quick_.last_row() - text_.data();
    at_ = quick_.rest() - text_.data();
    add_rows(parsed_.runs, {.row = parsed_.rows, .line = parsed_.lines}, count);
    parsed_.lines += count;
    parsed_.rows += count;
  }

  void take_any_line() {
    const Line line = line_at(text_, at_);
    if (!is_comment(line.text)) {
      split_cells(line.text, format_.separator, cells_);
      if (!is_empty_row(cells_)) take_cells();
    }
    parsed_.lines += line.height;
    at_ = line.next;
  }

  void take_cells() {
    std::size_t column = 0;
    const Fault fault = read_cells(column);
    if (fault == Fault::none) {
      add_rows(parsed_.runs, {.row = parsed_.rows++, .line = parsed_.lines});
      last_row_at_ = at_;
    } else if (format_.drop_invalid && is_droppable(fault)) {
      parsed_.gaps.push_back(parsed_.rows);
    } else {
      parsed_.fault = {.fault = fault,
                       .line = parsed_.lines,
                       .column = column,
                       .cell = std::string(column < cells_.size() ? cells_[column].text : "")};
    }
  }

  /// Leaves `column` at the first fault from the left.
  Fault read_cells(std::size_t& column) {
    const std::vector<std::size_t>& margins = format_.margins;
    for (column = 0; column < cells_.size(); ++column) {
      const std::string_view cell = cells_[column].text;
      if (column < format_.width && targets_[column] != nullptr) {
        const Fault fault = read_value(cell, format_.style, targets_[column][parsed_.rows]);
        if (fault != Fault::none) return fault;
      } else if (!cell.empty() && (column >= format_.width ||
                                   std::binary_search(margins.begin(), margins.end(), column))) {
        return Fault::too_many_cells;
      }
    }
    return column < format_.width ? Fault::too_few_cells : Fault::none;
  }

  /// A row of totals reads as data when its label is in a column that is not read.
  void note_total_label() {
    constexpr std::array labels{"total", "totals", "grand total", "subtotal", "sum",
                                "summe", "gesamt", "mean",        "average",  "avg"};
    split_cells(line_at(text_, last_row_at_).text, format_.separator, cells_);
    for (const Cell& cell : cells_) {
      const std::string word = lower_case(cell.text.substr(0, cell.text.find(':')));
      if (std::find(labels.begin(), labels.end(), word) != labels.end())
        parsed_.total_label = cell.text;
    }
  }

  std::string_view text_;
  const RowFormat& format_;
  ParsedRows& parsed_;
  std::vector<double*> targets_;  ///< for each column of the file; null if it is not read
  QuickRows quick_;
  std::vector<Cell> cells_;
  std::size_t at_ = 0;
  std::size_t last_row_at_ = 0;
};

}  // namespace

void ParsedRows::reset(std::size_t bytes, std::size_t columns) {
  // A number and what ends it take two bytes. A faulty row may be half written after the last.
  stride = bytes / (2 * columns) + 2;
  if (values.size() < stride * columns) values = HostArray<double>(stride * columns * 9 / 8);
  rows = 0;
  lines = 0;
  runs.clear();
  gaps.clear();
  fault.reset();
  total_label.clear();
}

void parse_rows(std::string_view text, const RowFormat& format, ParsedRows& parsed) {
  RowParser(text, format, parsed).parse();
}

}  // namespace penta::io
