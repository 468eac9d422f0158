#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <span>

#include "core/text.hpp"
#include "core/word_set.hpp"
#include "io/dates.hpp"
#include "io/text/layout.hpp"
#include "io/text/rows.hpp"
#include "io/wording.hpp"

namespace penta::io {
namespace {

/// Bare names.
const WordSet index_names("unnamed:0 rownames row.names ...1");
const WordSet counter_names("n num number i sample run case");
const WordSet serial_names(
    "# no no. nr nr. n° № idx index row rownumber line obs record sampleno.");
const WordSet identifier_names(
    "id fid oid objectid uid key site siteno station stationno serial code");
const WordSet date_names("date datum fecha datetime yyyymmdd time timestamp day");
const WordSet month_names("date datum month yearmonth yyyymm ym period");

class ColumnTyper {
 public:
  ColumnTyper(const Preview& preview, const PreviewRows& rows, Layout& layout)
      : preview_(preview), rows_(rows), file_(layout.columns), has_value_(file_.width) {
    const bool any_words = std::ranges::any_of(
        rows.data, [](const PreviewRow& row) { return row.count(kind::word) > 0; });
    lines_ = std::span(preview.lines).subspan(layout.first_row);
    for (const PreviewLine& line : lines_.first(any_words ? lines_.size() : 0)) {
      split_cells(line.text, preview.dialect, cells_);
      if (cells_.size() < file_.width || filled_width(cells_) > file_.width) continue;
      for (std::size_t k = 0; k < file_.width; ++k)
        has_value_[k] = has_value_[k] || is_value(cells_[k].text);
    }
  }

  [[nodiscard]] ColumnRole role_of(std::size_t k) const {
    const std::string name = file_.named ? file_.name(k) : "";
    const std::string bare = bare_name(name);
    const bool all_seen = preview_.is_whole_file && preview_.opening_size == preview_.lines.size();
    if (rows_.count_in(k, kind::empty) == rows_.data.size() &&
        (name.empty() || (all_seen && rows_.data.size() > 1))) {
      return ColumnRole::empty;
    }
    if (k == 0 && file_.named && (name.empty() || index_names.has(bare))) {
      const bool labels = rows_.data[0].cells[0].quoted || name.starts_with("row") ||
                          holds_row_numbers(rows_, 0, true) || rows_.count_in(0, kind::number) == 0;
      return labels ? ColumnRole::row_label : ColumnRole::unnamed;
    }
    const std::string lower = lower_case(name);
    const bool id = identifier_names.has(bare) || lower.ends_with("_id") ||
                    lower.ends_with(" id") || name.ends_with("ID") || name.ends_with("Id");
    std::vector<double> numbers;
    for (const PreviewRow& row : rows_.data) {
      if (row.kind_at(k) == kind::number) numbers.push_back(read_number(row.cells[k].text).value);
    }
    const bool whole = !numbers.empty() &&
                       std::ranges::all_of(numbers, [](double x) { return x == std::trunc(x); });
    const bool rising = numbers.size() > 1 &&
                        std::ranges::adjacent_find(numbers, std::greater_equal()) == numbers.end();
    if (whole &&
        (id || (rising && (serial_names.has(bare) ||
                           (counter_names.has(bare) && holds_row_numbers(rows_, k, true)))))) {
      return ColumnRole::identifier;
    }
    // Dates that cannot be read are not text: they are kept, to be refused as what they are.
    const auto word = std::ranges::find(rows_.data, kind::word,
                                        [&](const PreviewRow& row) { return row.kind_at(k); });
    const bool text =
        word != rows_.data.end() && !has_value_[k] && !date_problem(word->cells[k].text);
    return text ? ColumnRole::text : ColumnRole::data;
  }

  /// Gives a column the one date format that its cells fit, or says why there is not just one.
  void find_date_format(std::size_t k, const std::string& given) {
    FileColumn& column = file_.columns[k];
    const bool numeric =
        column.span == 1 && rows_.count_in(k, kind::number) > rows_.count_in(k, kind::date);
    const std::string name = bare_name(file_.name(k));
    const auto is_date_name = [](const std::string& other) {
      return date_names.has(bare_name(other)) || month_names.has(bare_name(other));
    };
    const bool named = is_date_name(name) || name.ends_with("date");
    const std::string example = joined_cells(rows_.data.back().cells, k, column.span);
    // A given format is not for other numbers than those of a column that is named for it.
    const bool taken =
        !given.empty() && !named &&
        (has_dates_ || (file_.named && std::ranges::any_of(file_.headers[0], is_date_name)));
    if (numeric && (taken || given == "none")) return;

    std::vector<std::string> formats;
    std::size_t misfits = 0;
    const std::size_t filled = rows_.data.size() - rows_.count_in(k, kind::empty);
    const std::size_t most_misfits = numeric ? filled / 4 : filled / 2;
    for (auto row = rows_.data.begin(); row != rows_.data.end() && misfits <= most_misfits; ++row) {
      const std::string text = joined_cells(row->cells, k, column.span);
      if (formats.empty()) formats = date_formats(text, given);
      if (!text.empty() && !narrow(formats, text) &&
          (formats.empty() || date_formats(text).empty()))
        ++misfits;
    }
    if (formats.empty() || misfits > most_misfits ||
        (numeric && filled < 3 && !named && given.empty())) {
      const double value = read_number(example).value;
      if (numeric && name.find("dat") == 0 && date_names.has(name) && value >= 1e4 && value < 1e8) {
        column.ambiguity = fmt::format(
            "'{}' may be a date; give --date-format excel for a spreadsheet's serial numbers, a "
            "form such as '%y%m%d', or none for plain numbers",
            printable(example));
      }
      return;
    }
    bool differ = !preview_.is_whole_file;
    for (auto line = lines_.begin(); line != lines_.end() && formats.size() > 1; ++line) {
      split_cells(line->text, preview_.dialect, cells_);
      const std::string text = joined_cells(cells_, k, column.span);
      differ |= narrow(formats, text) && !read_date(text);
    }
    has_dates_ = true;
    column.date_format = formats.front();
    if (formats.size() > 1 && differ) {
      column.ambiguity = fmt::format(
          "dates such as '{}' can be read in more than one way; give --date-format '{}'",
          printable(example), fmt::join(formats, "' or '"));
    } else if (numeric && formats.front() == "%Y%m" && !month_names.has(name) && given.empty()) {
      column.ambiguity = fmt::format(
          "'{}' may be a year and a month; give --date-format '%Y%m', or none for plain numbers",
          printable(example));
    } else if (const std::size_t next = k + column.span; given.empty() && next < file_.width) {
      const std::string zone = joined_cells(rows_.data[0].cells, next, 1);
      const std::string heading = bare_name(file_.name(next));
      const bool named_zone =
          heading.starts_with("tz") || heading == "timezone" ||
          (heading == "zone" && (zone.ends_with('T') || zone.find('/') < zone.size()));
      if (!named_zone || zone.empty() || example.find(':') == std::string::npos) return;
      column.ambiguity = fmt::format(
          "the time zone '{}' is unknown; write it as an offset such as +01:00; --date-format '{}' "
          "takes the times as UTC",
          printable(zone), formats.front());
    }
  }

 private:
  /// Keeps the formats that the text fits, unless it fits none. Returns whether it fits any.
  static bool narrow(std::vector<std::string>& formats, const std::string& text) {
    std::vector<std::string> fitting = formats;
    std::erase_if(fitting, [&](const std::string& format) { return !read_date(text, format); });
    if (!fitting.empty()) formats = fitting;
    return !fitting.empty();
  }

  const Preview& preview_;
  const PreviewRows& rows_;
  FileColumns& file_;
  std::span<const PreviewLine> lines_;  ///< of data, beyond the opening too
  std::vector<bool> has_value_;
  std::vector<Cell> cells_;
  bool has_dates_ = false;
};

}  // namespace

bool holds_row_numbers(const PreviewRows& rows, std::size_t column, bool in_order) {
  std::int64_t next = joined_cells(rows.data[0].cells, column, 1) == "0" ? 0 : 1;
  return std::ranges::all_of(rows.data, [&](const PreviewRow& row) {
    const std::string cell = joined_cells(row.cells, column, 1);
    return in_order ? cell == std::to_string(next++)
                    : !cell.empty() && cell.find_first_not_of("0123456789") == std::string::npos;
  });
}

void find_date_spans(const PreviewRow& row, char separator, const std::string& date_format,
                     FileColumns& file) {
  constexpr std::size_t longest = 7;  // Thu Mar 14 2024 8:00 AM EST
  file.columns.resize(file.width);
  if (row.count(kind::number) == row.pattern.size()) return;
  for (std::size_t k = 0; k < file.width; k += file.columns[k].span) {
    bool is_date = false;
    for (std::size_t span = 1;
         span <= longest && k + span <= std::min(file.width, row.pattern.size()); ++span) {
      // After a date, a number is a value unless it is written as an offset is: -0500.
      const std::string_view cell = row.cells[k + span - 1].text;
      const bool offset = cell.size() == 5 && (cell.starts_with('+') || cell.starts_with("-0")) &&
                          cell.find('.') > 4;
      if (is_date ? row.pattern[k + span - 1] == kind::number && !offset
                  : span > 1 && separator != blanks)
        break;
      if (date_formats(joined_cells(row.cells, k, span), date_format).empty()) continue;
      is_date = true;
      file.columns[k].span = span;
    }
    for (std::size_t more = 1; more < file.columns[k].span; ++more)
      file.columns[k + more].role = ColumnRole::time;
  }
}

void find_column_types(const Preview& preview, const PreviewRows& rows, const TableShape& shape,
                       const std::string& date_format, Layout& layout) {
  FileColumns& file = layout.columns;
  file.columns.resize(file.width);
  ColumnTyper typer(preview, rows, layout);
  for (std::size_t k = 0; k < file.width; ++k) {
    FileColumn& column = file.columns[k];
    if (column.role == ColumnRole::time) continue;
    if (column.role == ColumnRole::data) column.role = typer.role_of(k);
    const bool may_be_dates = !shape.is_matrix || rows.data[0].kind_at(k) != kind::number;
    if (may_be_dates && column.role != ColumnRole::identifier)
      typer.find_date_format(k, date_format);
    if (column.date_format.empty()) continue;
    if (column.role == ColumnRole::text) column.role = ColumnRole::data;
    if (shape.is_matrix) column = {.role = ColumnRole::row_label};
  }
  for (const PreviewRow& row : rows.data) layout.first_initials += initial_of(row.cells[0].text);
}

}  // namespace penta::io
