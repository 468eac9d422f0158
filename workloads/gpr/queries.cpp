/// The points to predict at: `--at`, and the columns of `--query` that match the data's.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <optional>
#include <span>
#include <utility>

#include <penta/error.hpp>

#include "core/text.hpp"
#include "core/word_set.hpp"
#include "gp/fit/copies.hpp"
#include "harness/table_options.hpp"
#include "io/dates.hpp"
#include "io/wording.hpp"
#include "workloads/gpr/input.hpp"

namespace penta::gpr {
namespace {

using Columns = std::vector<std::size_t>;

std::span<const std::string> coordinate_names(const Input& input) {
  return std::span(input.names).first(input.sample.points.dimensions);
}

InputError wrong_dimension(const std::string& what, std::size_t count, const Input& input,
                           const std::string& remedy = {}) {
  return InputError(fmt::format("{} has {}, but the data has {} ({}){}", what,
                                io::counted(count, "coordinate"), input.sample.points.dimensions,
                                fmt::join(coordinate_names(input), ", "), remedy));
}

bool is_word(std::string_view text) {
  return std::ranges::all_of(text, [](char c) { return c >= 'a' && c <= 'z'; });
}

/// Whether the words of a comment are prose, such as "test points", rather than names.
bool is_prose(const io::Names& words) {
  return std::ranges::all_of(
      words, [](const std::string& word) { return word.size() > 3 && is_word(lower_case(word)); });
}

/// The name that the data's file gives a column of Input::aliases, or else that of Input::names.
std::string own_name(const Input& input, std::size_t column) {
  if (column < input.aliases.size() && !input.aliases[column].empty())
    return input.aliases[column].front();
  return column < input.names.size() ? input.names[column] : "";
}

/// The one column with this name in some header line or, if `abbreviated`, one whose name starts
/// the same: lat and latitude.
std::optional<std::size_t> column_called(const io::FileColumns& file, const std::string& name,
                                         bool abbreviated) {
  for (const io::Names& header : file.headers) {
    Columns found = name.empty() ? Columns() : io::columns_named(header, name);
    for (std::size_t column = 0; abbreviated && column < header.size(); ++column) {
      const auto [brief, full] = std::ranges::minmax({lower_case(name), lower_case(header[column])},
                                                     {}, &std::string::size);
      if (brief.size() >= 3 && full.size() > brief.size() && full.starts_with(brief) &&
          is_word(full))
        found.push_back(column);
    }
    if (found.size() == 1) return found.front();
  }
  return std::nullopt;
}

/// The columns that have these names, as far as they are found.
Columns columns_called(const io::FileColumns& file, const io::Names& names) {
  Columns columns;
  for (const std::string& name : names) {
    auto column = column_called(file, name, false);
    if (!column) column = column_called(file, name, true);
    if (column && std::ranges::count(columns, *column) == 0) columns.push_back(*column);
  }
  return columns;
}

/// The columns of a query file that hold the coordinates: by name, or in order if either file has
/// no names. `numeric` are those that hold numbers or dates.
Columns coordinate_columns(const io::FileColumns& file, const Columns& numeric,
                           const io::Names& names, const Input& input) {
  const bool data_named = input.grid == 0 && !input.aliases.front().empty() &&
                          (!input.table.names.back().empty() || !is_prose(names));
  Columns matched = columns_called(file, names);
  if (matched.empty() && !data_named && names.size() <= 3) {
    const io::Names axes{"x", "y", "z"};
    matched = columns_called(file, {axes.begin(), axes.begin() + std::ssize(names)});
  }
  if (matched.size() == names.size()) return matched;
  const bool query_named = file.named || (!file.headers.empty() && !is_prose(file.headers.front()));
  const bool displaced = matched.size() > numeric.size() ||
                         !std::equal(matched.begin(), matched.end(), numeric.begin());
  if ((data_named && query_named) || (displaced && numeric.size() == names.size())) {
    io::Names shown;
    for (const std::size_t column : numeric) shown.push_back(io::printable(file.name(column)));
    throw InputError(
        fmt::format("the columns of {} are {}, but the data's coordinates are {}; name those that "
                    "match, in that order, with --columns",
                    file.source, shown.empty() ? "text" : fmt::to_string(fmt::join(shown, ", ")),
                    fmt::join(names, ", ")));
  }
  if (numeric.size() == names.size()) return numeric;
  throw wrong_dimension(
      file.source, numeric.size(), input,
      numeric.size() > names.size() ? "; choose with --columns, any true values last" : "");
}

/// Reads the coordinates, then any true values, then any standard errors of those. They are the
/// columns of `--query-columns`, or else those that are named as the data's are. All other columns
/// are labels.
io::Table read_query_table(const Arguments& arguments, const Input& input) {
  const std::string prefix = "query-";
  const auto dimensions = static_cast<std::size_t>(input.sample.points.dimensions);
  const std::size_t most_columns = dimensions + (input.sample.variances.empty() ? 1 : 2);
  io::TableOptions options = table_options(arguments, prefix);
  if (options.date_format.empty()) options.date_format = arguments.text("date-format");
  // A file that is both the data and the queries is read the same way twice.
  std::error_code absent;
  const bool same_file =
      std::filesystem::equivalent(arguments.text("query"), arguments.text("data"), absent);
  const auto is_given = [&](const Option& option) { return arguments.given(option.name); };
  if (same_file && std::ranges::none_of(with_table_options({}, "query", prefix), is_given)) {
    options = table_options(arguments);
    options.columns.clear();
    for (const std::size_t column : input.table.positions)
      options.columns.push_back(std::to_string(column + 1));
  }
  io::TableShape shape{
      .min_columns = dimensions, .meaning = "the coordinates of the queries", .keep_labels = true};
  for (std::size_t axis = 0; axis < dimensions; ++axis)
    shape.expected_names.push_back(own_name(input, axis));
  shape.assign_roles = [&](const io::FileColumns& file, io::Selection& selection) {
    Columns& columns = selection.columns;
    if (options.columns.empty()) {
      columns = coordinate_columns(file, columns, shape.expected_names, input);
      while (columns.size() < most_columns) {
        const auto column = column_called(file, own_name(input, columns.size()), false);
        if (!column || std::ranges::count(columns, *column) > 0) break;
        columns.push_back(*column);
      }
    } else if (columns.size() < dimensions || columns.size() > most_columns) {
      throw wrong_dimension(file.source, columns.size(), input,
                            "; choose with --columns, any true values last");
    }
    selection.required = dimensions;
    selection.labels.clear();
    for (std::size_t column = 0; column < file.columns.size(); ++column) {
      const io::ColumnRole role = file.columns[column].role;
      static const WordSet outputs("mean variance sd lower upper");
      const bool is_output = outputs.has(file.name(column));
      if (role == io::ColumnRole::empty || is_output || std::ranges::count(columns, column) > 0)
        continue;
      if (role != io::ColumnRole::time) selection.labels.push_back(column);
    }
  };
  try {
    return read_checked_table(io::Input(arguments.text("query")), shape, options);
  } catch (const InputError& error) {
    throw InputError(with_option_prefix(error.what(), prefix));
  }
}

/// A row that is one of the observations is not held out, so it is not scored. If the file is the
/// data with its gaps, only the gaps are predicted.
void set_aside_observations(io::Table& table, const Input& input) {
  const gp::Observations& sample = input.sample;
  const Index dimensions = sample.points.dimensions;
  HostArray<double>& truth = table.columns[dimensions];
  gp::Points rows{.dimensions = dimensions + 1};  // with their values
  add_points(table, rows);
  gp::PointIndex index(rows);
  for (Index row = 0; row < table.rows(); ++row) {
    if (!std::isnan(truth[row])) index.insert(row);
  }
  std::vector<bool> is_observed(table.rows());
  std::vector<double> observation(dimensions + 1);
  for (Index i = 0; i < sample.size(); ++i) {
    *std::ranges::copy(sample.points[i], observation.begin()).out = sample.values[i];
    if (const Index first = index.find(observation); first >= 0) is_observed[first] = true;
  }
  const auto gaps = std::ranges::count_if(truth, [](double value) { return std::isnan(value); });
  for (Index row = 0; row < table.rows(); ++row) {
    is_observed[row] = !std::isnan(truth[row]) && is_observed[index.find(rows[row])];
    if (is_observed[row]) truth[row] = std::nan("");
  }
  const auto count = std::count(is_observed.begin(), is_observed.end(), true);
  if (count == 0) return;
  if (gaps == 0 || count + gaps < table.rows()) {
    table.notes.push_back(
        fmt::format("not scored, for being in the data: {}", io::counted(count, "row")));
    return;
  }
  const std::vector<std::int64_t> invalid = table.gaps;
  table.drop_rows([&](Index row) { return is_observed[row]; });
  table.gaps = invalid;
  table.notes.push_back(fmt::format(
      "the queries are the rows with a missing value; the other {} are the data", count));
}

void read_query_file(const Arguments& arguments, Input& input) {
  io::Table table = read_query_table(arguments, input);
  const Index dimensions = input.queries.dimensions;
  for (Index axis = 0; axis < dimensions; ++axis) {
    for (Index row = 0; row < table.rows() && input.is_date(axis) && !table.is_date[axis]; ++row) {
      double& number = table.columns[axis][row];
      number = as_date(number, table.place_of(row), arguments.text("date-format"));
    }
    const double middle = input.sample.points.extent(axis).middle();
    if (table.is_date[axis] && !input.is_date(axis) && (middle < 1000 || middle >= 10000)) {
      throw InputError(
          fmt::format("{} has dates for {}, but the data has numbers that are not years; write "
                      "both alike, or give --query-date-format none for plain numbers",
                      table.source, input.names[axis]));
    }
  }
  if (std::ssize(table.columns) > dimensions && input.grid == 0)
    set_aside_observations(table, input);
  remark_on_table(table, "queries", input.remarks);
  input.labels = std::move(table.labels);
  for (io::TextColumn& column : input.labels) {
    column.cells.insert(column.cells.begin(), input.queries.count(), "");
  }
  add_points(table, input.queries);
  const auto column_at = [&](Index k) {
    const auto is_nan = [](double value) { return std::isnan(value); };
    const bool known =
        k < std::ssize(table.columns) && !std::ranges::all_of(table.columns[k], is_nan);
    return known ? std::vector<double>(table.columns[k].begin(), table.columns[k].end())
                 : std::vector<double>();
  };
  input.true_values = column_at(dimensions);
  input.query_variances = column_at(dimensions + 1);
  for (double& error : input.query_variances) error *= error;
}

}  // namespace

void read_queries(const Arguments& arguments, Input& input) {
  const Index dimensions = input.sample.points.dimensions;
  const std::string& date_format = arguments.text("date-format");
  input.queries.dimensions = dimensions;
  for (const std::string& text : arguments.texts("at")) {
    std::vector<double> point = parse_coordinates(text, "at", date_format);
    if (std::ssize(point) != dimensions) throw wrong_dimension("--at " + text, point.size(), input);
    for (Index axis = 0; axis < dimensions; ++axis) {
      if (input.is_date(axis)) point[axis] = as_date(point[axis], "--at " + text, date_format);
    }
    input.queries.add(point);
  }
  if (arguments.given("query")) read_query_file(arguments, input);
}

std::string Input::query_name(Index query) const {
  std::vector<std::string> texts;
  for (Index axis = 0; axis < queries.dimensions; ++axis) {
    const double value = queries[query][axis];
    texts.push_back(is_date(axis) ? io::format_date(value) : fmt::to_string(value));
  }
  const std::string label = labels.empty() ? "" : io::printable(labels.front().cells[query]);
  return fmt::format("{}{}({})", label, label.empty() ? "" : " ", fmt::join(texts, ", "));
}

}  // namespace penta::gpr
