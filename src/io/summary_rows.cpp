#include "io/summary_rows.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <span>
#include <unordered_map>

#include <penta/error.hpp>

#include "core/text.hpp"
#include "io/text/cells.hpp"
#include "io/wording.hpp"

namespace penta::io {
namespace {

using Match = SummaryLabel::Match;

/// In lower case, and without spaces or punctuation.
constexpr std::string_view certain_statistics =
    "total totals grandtotal subtotal sum all mean means average avg median std stdev stddev "
    "standarddeviation stderr standarderror variance summe gesamt gesamtergebnis "
    "gesamtsumme insgesamt mittelwert durchschnitt standardabweichung somme moyenne totalgénéral "
    "écarttype Écarttype totale totalgeneral suma promedio totaal eindtotaal gemiddelde summa "
    "razem итого Итого Среднее 合计 总计 合計 総計 平均 平均值";
constexpr std::string_view possible_statistics =
    "sd se sem cv rsd n count min max minimum maximum range var mode iqr q1 q3 25% 50% 75% margin "
    "overall dev deviation stabw anzahl media média soma";

std::optional<Match> names_statistic(std::string_view word) {
  static const auto matches = [] {
    std::unordered_map<std::string_view, Match> words;
    std::vector<Cell> cells;
    for (const bool certain : {false, true}) {
      split_cells(certain ? certain_statistics : possible_statistics, {}, cells);
      for (const Cell& cell : cells) words[cell.text] = certain ? Match::certain : Match::possible;
    }
    return words;
  }();
  const auto found = matches.find(word);
  return found == matches.end() ? std::nullopt : std::optional(found->second);
}

/// Whether a row holds the sum, or the mean, of the rows above it in every column.
bool sums_up(const Table& table, std::int64_t row) {
  const bool one_column = table.columns.size() == 1;  // where chance would do it too often
  const auto holds_sum_over = [&](double divisor) {
    return std::ranges::all_of(table.columns, [&](const HostArray<double>& column) {
      const auto above = std::span(column).first(row);
      const auto [low, high] = std::ranges::minmax(above);
      const double sum = std::reduce(above.begin(), above.end());
      return std::abs(column[row] - sum / divisor) < 1e-6 * (high - low) && column[row] != 0;
    });
  };
  if (row < (one_column ? 5 : 3)) return false;
  return holds_sum_over(1) || (!one_column && holds_sum_over(static_cast<double>(row)));
}

void drop_rows_from(Table& table, std::int64_t first) {
  for (std::int64_t& gap : table.gaps) gap = std::min(gap, first);
  table.gaps.insert(table.gaps.end(), table.rows() - first, first);
  for (HostArray<double>& column : table.columns) column.resize(first);
  for (TextColumn& column : table.labels) column.cells.resize(first);
}

[[noreturn]] void refuse_summary(const Table& table, std::span<const SummaryLabel> run) {
  std::vector<std::string> names;
  for (const SummaryLabel& label : run.first(std::min<std::size_t>(run.size(), 10))) {
    names.push_back("'" + printable(label.text) + "'");
  }
  const bool one = run.size() == 1;
  throw InputError(fmt::format(
      "{}: the last {} labelled {}, so {} to sum up the others; --drop-invalid leaves {} out",
      table.place_of(run.front().row), one ? "row is" : counted(std::ssize(run), "row") + " are",
      join_words(names, "and"), one ? "it seems" : "they seem", one ? "it" : "them"));
}

/// Spreadsheets are where sums get no label, or one in any language, and their tables are short.
void warn_of_unlabelled_summary(Table& table) {
  constexpr std::int64_t most_rows = 100'000;
  constexpr std::int64_t longest_run = 8;
  if (table.rows() > most_rows) return;
  for (std::int64_t row = std::max<std::int64_t>(table.rows() - longest_run, 0); row < table.rows();
       ++row) {
    if (!sums_up(table, row)) continue;
    table.warnings.push_back(table.place_of(row) +
                             " holds the sum or mean of the rows above it, but was read as data; "
                             "delete it if it is a summary");
    return;
  }
}

}  // namespace

std::optional<SummaryLabel> summary_label(std::string_view cell, std::int64_t row) {
  constexpr std::size_t longest = 40;
  const std::string label = lower_case(cell.substr(0, std::min(cell.find(':'), cell.find('('))));
  if (label.size() > longest) return std::nullopt;
  std::string joined;
  bool possible = false;
  for (std::size_t start = 0; start < label.size();) {
    const std::size_t end = std::min(label.find_first_of(" ._-", start), label.size());
    const std::string_view word = std::string_view(label).substr(start, end - start);
    possible = possible || (word.size() > 2 && names_statistic(word).has_value());
    joined += word;
    start = end + 1;
  }
  const std::optional<Match> whole = names_statistic(joined);
  if (!whole && !possible) return std::nullopt;
  return SummaryLabel{.row = row, .text = std::string(cell), .match = whole.value_or(Match::word)};
}

void check_summary_rows(Table& table, const std::vector<SummaryLabel>& labels, bool drop) {
  const auto is_certain = [](const SummaryLabel& label) { return label.match == Match::certain; };
  const auto is_whole = [](const SummaryLabel& label) { return label.match != Match::word; };
  if (std::ranges::count_if(labels, is_whole) == table.rows()) return;  // a table of statistics
  auto run = labels.end();
  while (run != labels.begin() && (run - 1)->row == table.rows() - 1 - (labels.end() - run)) --run;
  // A label that rows further up have too is a category, as N is beside Y.
  const auto is_new = [&](const SummaryLabel& label) {
    return std::none_of(labels.begin(), run,
                        [&](const SummaryLabel& other) { return other.text == label.text; });
  };

  auto end = labels.end();
  if (const auto certain = std::find_if(run, end, is_certain); certain != end && is_new(*certain)) {
    // Max above a total that includes him is a name.
    auto first = certain;
    if (!sums_up(table, certain->row)) {
      while (first != run && is_whole(first[-1]) && is_new(first[-1])) --first;
    }
    run = first;
    if (!drop) refuse_summary(table, {run, end});
    drop_rows_from(table, run->row);
    end = run;
  }
  auto suspect = std::find_if(labels.begin(), end, is_certain);
  if (suspect == end && run != end && run->row > 0 && is_new(labels.back())) suspect = end - 1;
  if (suspect == end) return warn_of_unlabelled_summary(table);
  table.warnings.push_back(
      fmt::format("{} is labelled '{}', but was read as data; delete the rows that sum up others",
                  table.place_of(suspect->row), printable(suspect->text)));
}

}  // namespace penta::io
