#include "workloads/matmul/matrix_file.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <string_view>
#include <utility>

#include <penta/error.hpp>

#include "harness/table_options.hpp"

namespace penta::matmul_workload {
namespace {

/// These would take rows or columns out of a matrix.
constexpr std::array<std::string_view, 3> options_left_out{"columns", "drop-invalid", "missing"};

/// A message of the table reader, less its clauses about options that matmul lacks.
std::string without_other_options(std::string message) {
  for (const std::string_view option : options_left_out) {
    const std::size_t at = message.find(fmt::format(" --{}", option));
    const std::size_t start = message.rfind(';', at);
    if (at != std::string::npos && start != std::string::npos) {
      message.erase(start, message.find(';', at) - start);
    }
  }
  return message;
}

/// 0, 1, 2 and so on, above a row that does not count on.
bool starts_with_column_numbers(const io::Table& table) {
  const auto width = static_cast<double>(table.columns.size());
  double next = 0;
  return width > 2 && table.rows() > 1 && table.names[0].empty() && table.columns[0][1] != width &&
         std::ranges::all_of(table.columns,
                             [&](const auto& column) { return column[0] == next++; });
}

io::Table read_text_matrix(io::Input input, const Arguments& arguments) {
  io::TableShape shape;
  shape.max_columns = std::numeric_limits<int>::max();
  shape.axes_by_name = false;
  try {
    io::Table table = io::read_table(std::move(input), shape, table_options(arguments));
    for (std::string& warning : table.warnings) warning = without_other_options(warning);
    if (table.warnings.empty() && starts_with_column_numbers(table)) {
      table.warnings.push_back(table.place_of(0) +
                               " was read as data; if it numbers the columns, as pandas does, give "
                               "--skip-rows 1");
    }
    return table;
  } catch (const InputError& error) {
    throw InputError(without_other_options(error.what()));
  }
}

}  // namespace

std::vector<Option> with_matrix_options(std::vector<Option> options) {
  options = with_table_options(std::move(options), "a");
  std::erase_if(options, [](const Option& option) {
    return std::ranges::count(options_left_out, option.name) > 0;
  });
  return options;
}

MatrixFile::MatrixFile(const Arguments& arguments, const std::string& option, Remarks& remarks) {
  io::Input input(arguments.text(option));
  if (io::is_npy(input)) {
    extents_ = array_.emplace(std::move(input)).header().shape;
    if (extents_.empty()) {
      throw InputError(array_->name() + " holds a single number, not a matrix or a vector");
    }
  } else {
    table_ = read_text_matrix(std::move(input), arguments);
    extents_ = {table_.rows(), std::ssize(table_.columns)};
    remark_on_table(table_, option, remarks);
  }
}

std::string MatrixFile::name_and_shape() const {
  return array_ ? array_->name() + " " + array_->header().shape_name()
                : fmt::format("{} ({})", table_.source, fmt::join(extents_, ", "));
}

std::optional<Precision> MatrixFile::precision() const {
  return array_ ? array_->header().precision() : std::nullopt;
}

void MatrixFile::take_as_vector_of(std::int64_t length) {
  if (!array_ && std::ranges::min(extents_) == 1 && std::ranges::max(extents_) == length) {
    extents_ = {length};
  }
}

template <class T>
HostArray<T> MatrixFile::read() {
  if (array_) return array_->read<T>();
  const std::vector<HostArray<double>> columns = std::move(table_.columns);
  HostArray<T> elements(columns.size() * columns.front().size());
  for (std::size_t i = 0; i < elements.size(); ++i) {
    const std::size_t row = i / columns.size();
    const double value = columns[i % columns.size()][row];
    if (std::abs(value) > std::numeric_limits<T>::max()) {
      throw InputError(fmt::format("{}: {} is beyond the range of f32; use --precision f64",
                                   table_.place_of(static_cast<std::int64_t>(row)), value));
    }
    elements[i] = static_cast<T>(value);
  }
  return elements;
}

template HostArray<float> MatrixFile::read();
template HostArray<double> MatrixFile::read();

}  // namespace penta::matmul_workload
