#include "io/text/layout.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <optional>
#include <set>
#include <string_view>
#include <utility>

#include <penta/error.hpp>

#include "core/text.hpp"
#include "core/word_set.hpp"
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

/// Whether a header line holds units, or the like, and not names. One that has gaps, or repeats
/// itself, names nothing. A single letter or `min` may be a name, so those count only together.
bool holds_units(const PreviewRow& row) {
  static const WordSet units(
      "% ° °c °f deg degc degf degree degrees celsius kelvin mm cm km nm um µm ft ms us ns sec "
      "secs seconds minutes hours days years kg mg ml mol hz khz mhz pa hpa kpa mbar psi ppm ppb "
      "mv ma kw mw kwh volts amps ohm rad rpm db metres meters feet percent utc ts rn unit units - "
      "--");
  static const WordSet short_units("m s g l k v a w j n c f h d in min hr day yr year");
  std::set<std::string> seen;
  bool all_short = true;
  for (const Cell& cell : row.cells) {
    const std::string text = lower_case(cell.text);
    const std::string first = text.substr(0, text.find_first_of(" _/^*23", 1));
    const bool ratio = short_units.has(first) && text.find_first_of("/^*") != std::string::npos;
    if (text.empty() && seen.size() >= row.pattern.size()) break;
    if (text.empty() || text.find_first_of("([") == 0 || units.has(first) || ratio ||
        !seen.emplace(cell.text).second)
      return true;
    all_short = all_short && short_units.has(text);
  }
  return all_short;
}

class LayoutFinder {
 public:
  LayoutFinder(const Preview& preview, const TableShape& shape, const TableOptions& options)
      : preview_(preview),
        shape_(shape),
        options_(options),
        rows_(split_at_data(preview, options)) {}

  Layout find() {
    file_.source = preview_.source;
    layout_.first_row = first_.line - preview_.lines.data();
    layout_.single_row = rows_.data.size() == 1 && (preview_.is_whole_file || preview_.last_is_cut);
    measure_width();
    find_date_spans(*usual_, separator_, options_.date_format, file_);
    const bool may_have_header = options_.header != false;
    const std::size_t header_lines = may_have_header && !rows_.above.empty() ? read_headers() : 0;
    if (const auto titles = static_cast<std::int64_t>(rows_.above.size() - header_lines);
        titles > 0) {
      layout_.notes.push_back("passed over " + counted(titles, "line") + " of title");
    }
    if (header_lines > 1)
      layout_.notes.push_back(fmt::format("a header of {} lines", header_lines));
    file_.named = header_lines > 0;
    if (may_have_header && !file_.named) read_header_in_comment();
    find_column_types(preview_, rows_, shape_, options_.date_format, layout_);
    file_.commas_in_doubt =
        separator_ == ',' && !file_.named && width_ == 2 &&
        read_number(trimmed(first_.line->text), {Decimal::comma}).fault == Fault::none;
    return std::move(layout_);
  }

 private:
  /// The width is that of the commonest kind of row, so that the odd ones get the blame.
  void measure_width() {
    std::map<std::size_t, int> rows_with;
    for (const PreviewRow& row : rows_.data) ++rows_with[row.cells.size()];
    usual_ = &*std::ranges::max_element(rows_.data, {}, [&](const PreviewRow& row) {
      return std::pair(rows_with[row.cells.size()], row.pattern == rows_.pattern);
    });
    for (const PreviewRow& row : rows_.data) {
      if (row.cells.size() == usual_->cells.size()) width_ = std::max(width_, row.pattern.size());
    }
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
    return row.pattern == std::string(width_ + 1, kind::word) &&
           rows_.count_in(width_, kind::word) > 0;
  }

  /// R writes a name before each row, and no heading above those.
  [[nodiscard]] bool names_all_but_row_names(const PreviewRow& row) {
    if (row.cells.size() + 1 != width_ || row.pattern.size() != row.cells.size()) return false;
    if (row.cells[0].quoted && first_.cells[0].quoted && !first_.cells.back().quoted) return true;
    if (width_ > 2 && rows_.count_in(0, kind::number) == 0) return true;
    // Before a comma, a whole number may be the start of a longer one.
    if (separator_ == ',' || !holds_row_numbers(rows_, 0, false)) return false;
    const bool words = row.count(kind::word) == row.cells.size();
    if (separator_ != blanks && width_ > 2) return words || holds_row_numbers(rows_, 0, true);
    // The line may as well be a title. It is a header if the file could not be read otherwise.
    if (options_.header || row.has_any_name(options_.columns) ||
        row.has_any_name(shape_.expected_names))
      return true;
    if (!options_.columns.empty() || layout_.single_row || !words) return false;
    if (width_ > shape_.max_columns) return true;
    const auto repeats = [](const PreviewRow& a, const PreviewRow& b) {
      return a.cells[0].text == b.cells[0].text;
    };
    if (width_ == 2 || std::ranges::adjacent_find(rows_.data, repeats) != rows_.data.end())
      return false;
    refuse(row,
           "may be a title, or a header above R's row names; --header takes it as a header; "
           "--no-header takes it as a title");
  }

  /// Between blanks, one name may stand above all the cells of a date, or one above its day and
  /// one above its time.
  [[nodiscard]] std::optional<Names> spread_over_dates(Names names) const {
    const auto extra = static_cast<std::size_t>(
        std::ranges::count(file_.columns, ColumnRole::time, &FileColumn::role));
    if (separator_ != blanks || names.size() >= width_ || names.size() + extra < width_) return {};
    for (std::size_t k = 0; k < width_ && names.size() < width_; ++k) {
      const std::size_t lacking = std::min(file_.columns[k].span - 1, width_ - names.size());
      if (lacking > 0)
        names.insert(names.begin() + static_cast<std::ptrdiff_t>(k + 1), lacking, "");
    }
    return names;
  }

  /// Returns how many of the lines above the data are headers.
  std::size_t read_headers() {
    PreviewRow lower = rows_.above[0];
    // In a header that needs it to fit, a # starts no comment.
    const PreviewRow uncut(*lower.line, {separator_, false});
    if (lower.cells.size() < width_ && uncut.cells.size() == width_) lower = uncut;
    const auto is_upper_header = [&](std::size_t i) {
      return i < rows_.above.size() && rows_.above[i].pattern.size() == width_ &&
             names_each_column(rows_.above[i]) && rows_.above[i].count(kind::number) == 0 &&
             rows_.above[i].count(kind::word) > 0;
    };
    Names names = texts_of(lower.cells);
    if (names_each_column(lower) || names_remarks_too(lower)) {
      width_ = std::max(width_, lower.pattern.size());
    } else if (const auto spread = spread_over_dates(names)) {
      names = *spread;
    } else if (names_all_but_row_names(lower)) {
      names.insert(names.begin(), "");
      file_.columns[0].role = ColumnRole::row_label;
    } else if (!is_upper_header(1)) {
      return read_loose_header(lower) ? 1 : 0;
    }
    add_header(names);

    // The names are in the lowest line that does not hold units. A column answers to every line.
    std::size_t count = 1;
    for (bool found = names_each_column(lower) && !holds_units(lower); is_upper_header(count);
         ++count) {
      const PreviewRow& upper = rows_.above[count];
      const bool letters =
          std::ranges::all_of(upper.cells, [](const Cell& cell) { return cell.text.size() < 2; });
      if (found && count > 1) break;
      add_header(texts_of(upper.cells));
      const bool has_gaps = upper.count(kind::empty) > (upper.kind_at(0) == kind::empty ? 1 : 0);
      if (!has_gaps && (!found || letters)) std::swap(file_.headers.front(), file_.headers.back());
      found = found || !holds_units(upper);
    }
    return count;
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
    if (file_.headers.empty() && usual_->has_comment && !options_.comments &&
        row.cells.size() == PreviewRow(*usual_->line, {separator_, false}).cells.size()) {
      refuse(row,
             "names columns that a # in the rows would hide; --no-comments reads # as text; "
             "--comments takes the line as a title");
    }
    return !file_.headers.empty();
  }

  /// numpy.savetxt writes its header as a comment. The # may also start the first column's name.
  void read_header_in_comment() {
    const std::string_view comment = trimmed(first_.line->comment);
    const std::size_t start = std::min(comment.find_first_not_of("#%/"), comment.size());
    if (const auto names = loose_names(comment.substr(start), width_)) add_header(*names);
    if (options_.columns.empty()) return;
    if (const auto names = loose_names(comment, width_)) add_header(*names);
  }

  void add_header(Names names) {
    names.resize(width_);
    file_.headers.push_back(std::move(names));
  }

  [[noreturn]] void refuse(const PreviewRow& row, std::string_view why) const {
    throw InputError(fmt::format("{}, line {}: '{}' {}", file_.source, row.line->start.line,
                                 printable(row.line->text), why));
  }

  const Preview& preview_;
  const TableShape& shape_;
  const TableOptions& options_;
  PreviewRows rows_;
  Layout layout_;
  FileColumns& file_ = layout_.columns;
  std::size_t& width_ = file_.width;
  char separator_ = preview_.dialect.separator;
  const PreviewRow& first_ = rows_.data.front();
  const PreviewRow* usual_ = nullptr;  ///< the first row with the commonest number of cells
};

}  // namespace

Layout find_layout(const Preview& preview, const TableShape& shape, const TableOptions& options) {
  return LayoutFinder(preview, shape, options).find();
}

}  // namespace penta::io
