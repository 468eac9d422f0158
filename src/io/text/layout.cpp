#include "io/text/layout.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <string_view>
#include <utility>

#include <penta/error.hpp>

#include "io/dates.hpp"
#include "io/text/data_start.hpp"
#include "io/text/number.hpp"
#include "io/wording.hpp"

namespace penta::io {
namespace {

/// The `width` names in a line that was typed more freely than the data below it: with another
/// separator, after a label such as "Data:", or as phrases set apart by two or more spaces.
std::optional<Names> loose_names(std::string_view line, std::size_t width) {
  std::vector<Cell> cells;
  for (const Dialect dialect : {Dialect{';'}, {','}, {blanks}, {blanks, false}}) {
    split_cells(line, dialect, cells);
    if (cells.size() == width + 1 && cells[0].text.ends_with(':')) cells.erase(cells.begin());
    if (cells.size() == width && width > 1) return texts_of(cells);
  }
  Names names;
  for (line = trimmed(line); !line.empty();) {
    const std::size_t gap = std::min({line.find("  "), line.find('\t'), line.size()});
    names.emplace_back(trimmed(line.substr(0, gap)));
    line = trimmed(line.substr(gap));
  }
  return names.size() == width ? std::optional(names) : std::nullopt;
}

class LayoutFinder {
 public:
  LayoutFinder(const Preview& preview, const TableShape& shape, const Names& asked)
      : preview_(preview), shape_(shape), asked_(asked), rows_(split_at_data(preview, asked)) {}

  Layout find() {
    file_.source = preview_.source;
    layout_.first_row = first_.line - preview_.lines.data();
    layout_.single_row = rows_.data.size() == 1 && (preview_.is_whole_file || preview_.last_is_cut);
    measure_width();
    const std::size_t header_lines = rows_.above.empty() ? 0 : read_headers();
    layout_.title_lines = static_cast<std::int64_t>(rows_.above.size() - header_lines);
    file_.named = header_lines > 0;
    if (!file_.named) read_header_in_comment();
    warn_of_doubtful_lines(header_lines);
    for (std::size_t column = 0; column < width_; ++column) add_role(column);
    file_.commas_in_doubt =
        separator_ == ',' && !file_.named && width_ == 2 &&
        read_number(trimmed(first_.line->text), {Decimal::comma}).fault == Fault::none;
    return layout_;
  }

 private:
  /// The width is that of the commonest kind of row, so that the odd ones get the blame.
  void measure_width() {
    std::map<std::size_t, int> rows_with;
    for (const PreviewRow& row : rows_.data) ++rows_with[row.cells.size()];
    usual_ = &*std::ranges::max_element(
        rows_.data, {}, [&](const PreviewRow& row) { return rows_with[row.cells.size()]; });
    for (const PreviewRow& row : rows_.data) {
      if (row.cells.size() == usual_->cells.size()) width_ = std::max(width_, row.pattern.size());
    }
  }

  [[nodiscard]] std::size_t count_in(std::size_t column, char of_kind) const {
    return std::ranges::count(rows_.data, of_kind,
                              [&](const PreviewRow& row) { return row.kind_at(column); });
  }

  /// Whether the first column holds different whole numbers: in any order, or counting the rows.
  [[nodiscard]] bool has_row_numbers(bool in_order) const {
    std::set<std::string_view> seen;
    std::int64_t next = first_.cells[0].text == "0" ? 0 : 1;
    return std::ranges::all_of(rows_.data, [&](const PreviewRow& row) {
      const std::string_view cell = row.cells[0].text;
      return in_order ? cell == std::to_string(next++)
                      : cell.find_first_not_of("0123456789") == std::string_view::npos &&
                            !cell.empty() && seen.insert(cell).second;
    });
  }

  /// Unlike "Results,,", which is a title as a spreadsheet saves it.
  [[nodiscard]] bool names_each_column(const PreviewRow& row) const {
    if (row.cells.size() < width_ || row.pattern.size() > usual_->cells.size()) return false;
    const std::size_t last_value = rows_.pattern.find_last_of({kind::number, kind::date});
    return row.pattern.size() - row.count(kind::empty) > 1 ||
           row.kind_at(last_value) != kind::empty;
  }

  /// Remarks in a last column may be left off most rows, separator and all.
  [[nodiscard]] bool names_remarks_too(const PreviewRow& row) const {
    return row.pattern == std::string(width_ + 1, kind::word) && count_in(width_, kind::word) > 0;
  }

  /// R writes a name before each row, and no heading above those.
  [[nodiscard]] bool names_all_but_row_names(const PreviewRow& row) {
    if (row.cells.size() + 1 != width_ || row.pattern.size() != row.cells.size()) return false;
    if (row.cells[0].quoted && first_.cells[0].quoted && !first_.cells.back().quoted) return true;
    if (width_ > 2 && count_in(0, kind::number) == 0) return true;
    // Before a comma, a whole number may be the start of a longer one.
    if (separator_ == ',' || !has_row_numbers(false)) return false;
    const bool words = row.count(kind::word) == row.cells.size();
    if (separator_ != blanks && width_ > 2) return words || has_row_numbers(true);
    // The line may as well be a title. It is a header if the file could not be read otherwise.
    if (row.has_any_name(asked_) || row.has_any_name(shape_.expected_names)) return true;
    if (!asked_.empty() || layout_.single_row || !words) return false;
    if (width_ > shape_.max_columns) return true;
    if (width_ > 2) {
      warn(row,
           "as a title, and column 1 as data; if that only numbers the rows, as R's row "
           "names do, choose the others with --columns");
    }
    return false;
  }

  /// Returns how many of the lines above the data are headers.
  std::size_t read_headers() {
    PreviewRow lower = rows_.above[0];
    // In a header that needs it to fit, a # starts no comment.
    const PreviewRow uncut(*lower.line, {separator_, false});
    if (lower.cells.size() < width_ && uncut.cells.size() == width_) lower = uncut;
    const PreviewRow* upper = rows_.above.size() > 1 ? &rows_.above[1] : nullptr;
    const bool two_lines = upper != nullptr && upper->pattern.size() == width_ &&
                           names_each_column(*upper) && upper->count(kind::number) == 0 &&
                           upper->count(kind::word) > 0;
    Names names = texts_of(lower.cells);
    if (names_each_column(lower) || names_remarks_too(lower)) {
      width_ = std::max(width_, lower.pattern.size());
      add_header(names);
    } else if (names_all_but_row_names(lower)) {
      names.insert(names.begin(), "");
      add_header(names);
      has_row_names_ = true;
    } else if (!two_lines) {
      return read_loose_header(lower) ? 1 : 0;
    }
    if (!two_lines) return 1;

    // The lower line may hold units, or be a row of data with no number in it.
    const bool units = lower.line->text.find_first_of("([") <= 1;
    const bool letters =
        std::ranges::all_of(upper->cells, [](const Cell& cell) { return cell.text.size() < 2; });
    add_header(texts_of(upper->cells));
    if (units || letters) std::swap(file_.headers.front(), file_.headers.back());
    if (!units)
      warn(lower, "as a header, not as data, though the line above it looks like one too");
    return 2;
  }

  /// A line that does not split as the rows do is their header all the same, a title, or an error.
  bool read_loose_header(const PreviewRow& row) {
    const std::string as_in_prose{separator_, ' '};
    const bool prose = row.line->text.find(as_in_prose) != std::string::npos &&
                       first_.line->text.find(as_in_prose) == std::string::npos;
    if (separator_ != blanks && row.count(kind::word) > 1 && !prose) {
      const bool split_numbers = separator_ == ',' && width_ > row.pattern.size();
      throw InputError(fmt::format(
          "{0}, line {1}: {2}, but the header in line {3} names {4}; {5}if that is a title, give "
          "--skip-rows {3}",
          file_.source, usual_->line->start.line,
          counted(static_cast<std::int64_t>(width_), "cell"), row.line->start.line,
          row.pattern.size(),
          split_numbers ? "a number with a comma in it needs quotes, and row names a heading; "
                        : ""));
    }
    const auto names = loose_names(row.line->text, width_);
    if (names && (separator_ == blanks || separator_ == '\t')) add_header(*names);
    if (file_.headers.empty() && row.cells.size() > width_ && first_.has_comment) {
      warn(row, "as a title, and # in the rows as a comment; --no-comments reads it as text");
    }
    return !file_.headers.empty();
  }

  /// numpy.savetxt writes its header as a comment. The # may also start the first column's name.
  void read_header_in_comment() {
    const std::string_view comment = trimmed(first_.line->comment);
    const std::size_t start = std::min(comment.find_first_not_of("#%/"), comment.size());
    if (const auto names = loose_names(comment.substr(start), width_)) add_header(*names);
    if (asked_.empty()) return;
    if (const auto names = loose_names(comment, width_)) add_header(*names);
  }

  void add_header(Names names) {
    names.resize(width_);
    file_.headers.push_back(std::move(names));
  }

  void warn_of_doubtful_lines(std::size_t header_lines) {
    const auto has_fractions = [](const PreviewRow& row) {
      return std::ranges::all_of(
          row.cells, [](const Cell& cell) { return cell.text.find('.') != std::string::npos; });
    };
    if (separator_ == ',' && rows_.above.empty() && rows_.data.size() > 2 &&
        first_.counts_columns(0) &&
        std::all_of(rows_.data.begin() + 1, rows_.data.end(), has_fractions)) {
      warn(first_, fmt::format("as data; if it numbers the columns, give --skip-rows {}",
                               first_.line->start.line));
    }
    // A title with numbers may be a row, if it is as wide as one or has no header below it.
    for (std::size_t i = header_lines; i < rows_.above.size(); ++i) {
      const PreviewRow& row = rows_.above[i];
      if (row.count(kind::number) > 0 && (i == 0 || row.cells.size() == width_)) {
        return warn(row, "as a title, though it holds a number");
      }
    }
  }

  /// Dates in another spelling are not text: they are kept, to be refused as what they are.
  [[nodiscard]] bool is_text(std::size_t column) const {
    const auto word = std::ranges::find(rows_.data, kind::word,
                                        [&](const PreviewRow& row) { return row.kind_at(column); });
    if (word == rows_.data.end() || date_problem(word->cells[column].text)) return false;
    std::vector<Cell> cells;
    return std::ranges::none_of(std::span(preview_.lines).subspan(layout_.first_row),
                                [&](const PreviewLine& line) {
                                  split_cells(line.text, preview_.dialect, cells);
                                  return cells.size() >= width_ && filled_width(cells) <= width_ &&
                                         is_value(cells[column].text);
                                });
  }

  void add_role(std::size_t column) {
    constexpr std::array index_names{"", "Unnamed: 0", "rownames", "row.names", "...1"};
    const std::string name = file_.named ? file_.headers.front()[column] : "";
    ColumnRole role = is_text(column) ? ColumnRole::text : ColumnRole::data;
    const bool all_seen = preview_.is_whole_file && preview_.opening_size == preview_.lines.size();
    if (count_in(column, kind::empty) == rows_.data.size() &&
        (name.empty() || (all_seen && rows_.data.size() > 1))) {
      role = ColumnRole::empty;
    } else if (column == 0 && file_.named && std::ranges::count(index_names, name) > 0) {
      const bool labels = has_row_names_ || first_.cells[0].quoted || name.starts_with("row") ||
                          has_row_numbers(true) || count_in(0, kind::number) == 0;
      role = labels ? ColumnRole::row_label : ColumnRole::unnamed;
    }
    if (column > 0 && file_.is_date.back() && column < usual_->cells.size() &&
        read_date(usual_->cells[column - 1].text, usual_->cells[column].text)) {
      role = ColumnRole::time;
    }
    file_.roles.push_back(role);
    file_.is_date.push_back(count_in(column, kind::date) > count_in(column, kind::number));
  }

  void warn(const PreviewRow& row, std::string_view how) {
    layout_.warnings.push_back(
        fmt::format("took line {} of {} {}", row.line->start.line, file_.source, how));
  }

  const Preview& preview_;
  const TableShape& shape_;
  const Names& asked_;
  PreviewRows rows_;
  Layout layout_;
  FileColumns& file_ = layout_.columns;
  std::size_t& width_ = file_.width;
  char separator_ = preview_.dialect.separator;
  const PreviewRow& first_ = rows_.data.front();
  const PreviewRow* usual_ = nullptr;  ///< the first row with the commonest number of cells
  bool has_row_names_ = false;
};

}  // namespace

Layout find_layout(const Preview& preview, const TableShape& shape, const Names& asked) {
  return LayoutFinder(preview, shape, asked).find();
}

}  // namespace penta::io
