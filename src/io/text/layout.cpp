#include "io/text/layout.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include <penta/error.hpp>

#include "io/text/loose_names.hpp"
#include "io/text/sample.hpp"
#include "io/wording.hpp"

namespace penta::io {
namespace {

class LayoutFinder {
 public:
  LayoutFinder(const Head& head, char separator, const Names& asked)
      : head_(head),
        separator_(separator),
        asked_(asked),
        sample_(split_sample(head, separator, asked)),
        first_(sample_.data.front()) {}

  Layout find() {
    outline().source = head_.source;
    measure_rows();
    const std::size_t header_lines = sample_.above.empty() ? 0 : read_headers();
    if (!outline().named) consider_missing_header();
    warn_of_numbers_in_titles(header_lines);
    assign_roles();
    outline().commas_in_doubt = separator_ == ',' && !outline().named &&
                                line_of(first_).text.find('.') == std::string::npos;
    layout_.first_row = first_.index;
    layout_.single_row = sample_.data.size() == 1 && (head_.is_whole_file || head_.last_is_cut);
    layout_.title_lines = static_cast<std::int64_t>(sample_.above.size() - header_lines);
    return layout_;
  }

 private:
  Outline& outline() { return layout_.outline; }
  [[nodiscard]] std::size_t width() const { return layout_.outline.width; }
  [[nodiscard]] const HeadLine& line_of(const SampleRow& row) const {
    return head_.lines[row.index];
  }

  template <class Test>
  [[nodiscard]] bool all_rows(Test test) const {
    return std::all_of(sample_.data.begin(), sample_.data.end(), test);
  }

  /// The width is that of the commonest kind of row, so that the odd ones get the blame.
  void measure_rows() {
    std::map<std::size_t, int> rows_with;
    for (const SampleRow& row : sample_.data) ++rows_with[row.cells.size()];
    usual_cells_ = first_.cells.size();
    for (const auto& [cells, rows] : rows_with) {
      if (rows > rows_with[usual_cells_]) usual_cells_ = cells;
    }
    for (const SampleRow& row : sample_.data) {
      if (row.cells.size() == usual_cells_) outline().width = std::max(width(), row.looks.size());
    }
  }

  [[nodiscard]] bool first_column_counts() const {
    std::int64_t next = first_.cells[0].text == "0" ? 0 : 1;
    return all_rows(
        [&](const SampleRow& row) { return row.cells[0].text == std::to_string(next++); });
  }

  [[nodiscard]] bool first_column_is_text() const {
    return all_rows([](const SampleRow& row) { return row.look_at(0) != look::number; });
  }

  /// Unlike "Results,,", which is a title as a spreadsheet saves it.
  [[nodiscard]] bool names_the_columns(const SampleRow& row) const {
    if (row.cells.size() < width() || row.looks.size() > usual_cells_) return false;
    const auto names =
        row.looks.size() - std::count(row.looks.begin(), row.looks.end(), look::empty);
    return names > 1 || row.look_at(sample_.typical.rfind(look::number)) != look::empty;
  }

  /// R writes a name before each row, and no heading above those.
  [[nodiscard]] bool lacks_heading_of_row_names(const SampleRow& row) const {
    if (row.cells.size() + 1 != width() || row.looks.size() != row.cells.size()) return false;
    if (row.cells[0].quoted && first_.cells[0].quoted && !first_.cells.back().quoted) return true;
    // Before a comma, 1, 2, 3 may be the start of a number; before a blank, data under a title.
    const bool counted_rows = separator_ != ',' && separator_ != blanks && first_column_counts();
    return width() > 2 && (counted_rows || first_column_is_text());
  }

  void add_header(Names names) {
    names.resize(width());
    outline().headers.push_back(std::move(names));
  }

  /// Returns how many of the lines above the data are headers.
  std::size_t read_headers() {
    const SampleRow& lower = sample_.above[0];
    const SampleRow* upper = sample_.above.size() > 1 ? &sample_.above[1] : nullptr;
    if (upper != nullptr && !is_plain_header(*upper)) upper = nullptr;

    if (names_the_columns(lower)) {
      outline().width = std::max(width(), lower.looks.size());
      add_header(names_in(lower.cells));
    } else if (lacks_heading_of_row_names(lower)) {
      Names names = names_in(lower.cells);
      names.insert(names.begin(), "");
      add_header(names);
      has_row_names_ = true;
    } else if (upper == nullptr) {
      return consider_as_title(lower);
    }
    outline().named = true;
    return upper == nullptr ? 1 : add_upper_header(*upper, lower);
  }

  [[nodiscard]] bool is_plain_header(const SampleRow& row) const {
    return row.looks.size() == width() && names_the_columns(row) &&
           row.looks.find(look::number) == std::string::npos &&
           row.looks.find(look::word) != std::string::npos;
  }

  /// Of two headers the lower may hold units, or be a row of data with no number in it.
  std::size_t add_upper_header(const SampleRow& upper, const SampleRow& lower) {
    const bool units = line_of(lower).text.find_first_of("([") <= 1;
    const bool terse = std::all_of(upper.cells.begin(), upper.cells.end(),
                                   [](const Cell& cell) { return cell.text.size() < 2; });
    add_header(names_in(upper.cells));
    if (units || terse) std::swap(outline().headers.front(), outline().headers.back());
    if (!units)
      warn(lower, "as a header, not as data, though the line above it looks like one too");
    return 2;
  }

  /// Returns 1 if the line, which does not split as the rows do, is their header all the same.
  std::size_t consider_as_title(const SampleRow& row) {
    const HeadLine& line = line_of(row);
    const std::string separator_and_space{separator_, ' '};
    const bool prose = line.text.find(separator_and_space) != std::string::npos &&
                       line_of(first_).text.find(separator_and_space) == std::string::npos;
    const auto words = std::count(row.looks.begin(), row.looks.end(), look::word);
    if (separator_ != blanks && words > 1 && !prose) refuse_header(row);
    if (separator_ == blanks || separator_ == '\t') {
      if (const auto names = loose_names(line.text, width())) {
        add_header(*names);
        outline().named = true;
        return 1;
      }
    }
    if (asked_.empty() && width() > 2 && row.cells.size() + 1 == width() && first_column_counts()) {
      warn(row, "as a title, and column 1 as data; if that only numbers the rows, give --columns");
    }
    return 0;
  }

  [[noreturn]] void refuse_header(const SampleRow& header) const {
    const auto odd =
        std::find_if(sample_.data.begin(), sample_.data.end(),
                     [&](const SampleRow& row) { return row.cells.size() == usual_cells_; });
    const bool split_numbers = separator_ == ',' && width() > header.looks.size();
    throw InputError(fmt::format(
        "{}, line {}: {}, but the header in line {} names {}; {}if that is a title, give "
        "--skip-rows {}",
        head_.source, line_of(*odd).number, counted(static_cast<std::int64_t>(width()), "cell"),
        line_of(header).number, header.looks.size(),
        split_numbers ? "a number with a comma in it needs quotes; " : "", line_of(header).number));
  }

  void consider_missing_header() {
    // numpy.savetxt writes its header as a comment.
    std::string_view comment = trimmed(line_of(first_).comment);
    comment.remove_prefix(std::min(comment.find_first_not_of("#%/"), comment.size()));
    if (const auto names = loose_names(comment, width())) add_header(*names);

    const auto has_fractions = [&](const SampleRow& row) {
      return &row == &first_ ||
             std::all_of(row.cells.begin(), row.cells.end(),
                         [](const Cell& cell) { return cell.text.find('.') != std::string::npos; });
    };
    if (separator_ == ',' && sample_.above.empty() && sample_.data.size() > 2 &&
        counts_columns(first_, 0) && all_rows(has_fractions)) {
      warn(first_, fmt::format("as data; if it numbers the columns, give --skip-rows {}",
                               line_of(first_).number));
    }
  }

  /// A line with numbers may be a row, if it is as wide as one or has no header below it.
  void warn_of_numbers_in_titles(std::size_t header_lines) {
    for (std::size_t i = header_lines; i < sample_.above.size(); ++i) {
      const SampleRow& row = sample_.above[i];
      if (row.looks.find(look::number) != std::string::npos &&
          (i == 0 || row.cells.size() == width())) {
        return warn(row, "as a title, though it holds a number");
      }
    }
  }

  void assign_roles() {
    for (std::size_t column = 0; column < width(); ++column) {
      const std::string name = outline().named ? outline().headers.front()[column] : "";
      ColumnRole role = ColumnRole::data;
      if (name.empty() &&
          all_rows([&](const SampleRow& row) { return row.look_at(column) == look::empty; })) {
        role = ColumnRole::empty;
      } else if (column == 0 && outline().named && (name.empty() || name == "Unnamed: 0")) {
        const bool labels = has_row_names_ || first_.cells[0].quoted || first_column_counts() ||
                            first_column_is_text();
        role = labels ? ColumnRole::row_label : ColumnRole::unnamed;
      }
      outline().roles.push_back(role);
    }
  }

  void warn(const SampleRow& row, std::string_view how) {
    layout_.warnings.push_back(
        fmt::format("took line {} of {} {}", line_of(row).number, head_.source, how));
  }

  const Head& head_;
  char separator_;
  const Names& asked_;
  Sample sample_;
  const SampleRow& first_;
  std::size_t usual_cells_ = 0;
  bool has_row_names_ = false;
  Layout layout_;
};

}  // namespace

Layout find_layout(const Head& head, char separator, const Names& asked) {
  return LayoutFinder(head, separator, asked).find();
}

}  // namespace penta::io
