#include "io/npy.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <limits>
#include <ostream>
#include <span>
#include <type_traits>
#include <utility>

#include <penta/error.hpp>

#include "core/memory.hpp"
#include "io/files.hpp"
#include "io/text/number.hpp"

namespace penta::io {
namespace {

static_assert(std::endian::native == std::endian::little);

template <class T>
constexpr NpyKind npy_kind_of = std::is_floating_point_v<T> ? NpyKind::real
                                : std::is_signed_v<T>       ? NpyKind::signed_integer
                                                            : NpyKind::unsigned_integer;

template <class T>
NpyHeader npy_header_of(const std::vector<std::int64_t>& shape) {
  return {.kind = npy_kind_of<T>, .element_bytes = sizeof(T), .shape = shape};
}

/// IEEE 754 binary16: a sign, five bits of exponent and ten of fraction.
struct Half {
  std::uint16_t bits;

  explicit operator double() const {
    const int exponent = (bits >> 10) & 31;
    const int fraction = bits & 1023;
    double magnitude = std::ldexp(exponent == 0 ? 2 * fraction : 1024 + fraction, exponent - 25);
    if (exponent == 31) magnitude = fraction == 0 ? HUGE_VAL : std::nan("");
    return (bits >> 15) != 0 ? -magnitude : magnitude;
  }
};

template <class Stored>
Stored element_at(const char* bytes, std::size_t i) {
  Stored stored;
  std::memcpy(&stored, bytes + i * sizeof(Stored), sizeof(Stored));
  return stored;
}

template <class Stored, class... Others>
void widen_as(int size, const char* bytes, std::span<double> values) {
  if constexpr (sizeof...(Others) > 0) {
    if (size != sizeof(Stored)) return widen_as<Others...>(size, bytes, values);
  }
  for (std::size_t i = 0; i < values.size(); ++i)
    values[i] = static_cast<double>(element_at<Stored>(bytes, i));
}

void widen(const NpyHeader& header, char* bytes, std::span<double> values) {
  const int size = header.element_bytes;
  for (std::size_t i = 0; header.big_endian && i < values.size(); ++i) {
    std::reverse(bytes + i * size, bytes + (i + 1) * size);
  }
  if (header.kind == NpyKind::real) {
    widen_as<Half, float, double>(size, bytes, values);
  } else if (header.kind == NpyKind::signed_integer) {
    widen_as<std::int8_t, std::int16_t, std::int32_t, std::int64_t>(size, bytes, values);
  } else {
    widen_as<std::uint8_t, std::uint16_t, std::uint32_t, std::uint64_t>(size, bytes, values);
  }
}

std::int64_t column_count(const NpyHeader& header) {
  return header.shape.size() == 2 ? header.shape[1] : 1;
}

/// Calls `take(row, column, value)` for every element, in the file's order. Returns the most
/// that becoming a double moved an element of each column, or nothing for a type that it cannot.
template <class Take>
std::vector<double> for_each_element(Input& input, const NpyHeader& header, Take take) {
  constexpr std::int64_t batch = 16384;
  const std::int64_t size = header.size();
  const std::int64_t columns = column_count(header);
  const bool by_column = header.fortran_order || columns == 1;
  const std::int64_t run = by_column ? size / columns : columns;
  std::vector<double> values;
  std::vector<char> bytes;
  const bool may_round = header.kind != NpyKind::real && header.element_bytes == 8;
  std::vector<double> most_rounding(may_round ? columns : 0);
  std::int64_t outer = 0;
  std::int64_t inner = 0;
  for (std::int64_t done = 0; done < size; done += batch) {
    values.resize(std::min(batch, size - done));
    bytes.resize(values.size() * header.element_bytes);
    if (input.read(bytes.data(), bytes.size()) < bytes.size()) {
      throw InputError(fmt::format("{} is truncated: it ends before its {} of shape {} does",
                                   input.name(), header.type_name(), header.shape_name()));
    }
    widen(header, bytes.data(), values);
    for (std::size_t i = 0; i < values.size(); ++i) {
      const std::int64_t column = by_column ? outer : inner;
      take(by_column ? inner : outer, column, values[i]);
      if (may_round && std::abs(values[i]) >= 0x1p53) {
        const double moved = values[i] < 0
                                 ? rounding_of(element_at<std::int64_t>(bytes.data(), i))
                                 : rounding_of(element_at<std::uint64_t>(bytes.data(), i));
        most_rounding[column] = std::max(most_rounding[column], moved);
      }
      if (++inner == run) {
        inner = 0;
        ++outer;
      }
    }
  }
  return most_rounding;
}

template <class T>
bool type_holds(double value) {
  const bool in_range =
      value >= std::numeric_limits<T>::lowest() && value <= std::numeric_limits<T>::max();
  return in_range && (std::is_floating_point_v<T> || static_cast<T>(value) == value);
}

[[noreturn]] void refuse_element(const NpyReader& reader, std::int64_t row, std::int64_t column,
                                 double value, const NpyHeader& wanted) {
  const std::string index =
      reader.header().shape.size() == 2 ? fmt::format("{}, {}", row, column) : std::to_string(row);
  throw InputError(fmt::format(
      "{}, element [{}]: {} {}", reader.name(), index, value,
      std::isfinite(value) ? "does not fit in " + wanted.type_name() : "is not a finite number"));
}

}  // namespace

NpyReader::NpyReader(Input input) : input_(std::move(input)), header_(read_npy_header(input_)) {}

void NpyReader::take_row_as_vector() {
  if (header_.size() == column_count(header_)) header_.shape = {header_.size()};
}

template <class T>
HostArray<T> NpyReader::read() {
  require_host_memory(static_cast<double>(header_.size()) * sizeof(T), name());
  HostArray<T> elements(header_.size());
  const std::int64_t columns = column_count(header_);
  double largest = 0;
  rounding_ =
      for_each_element(input_, header_, [&](std::int64_t row, std::int64_t column, double value) {
        if (!type_holds<T>(value)) refuse_element(*this, row, column, value, npy_header_of<T>({}));
        elements[row * columns + column] = static_cast<T>(value);
        largest = std::max(largest, std::abs(value));
      });
  if (std::is_same_v<T, float> && header_.element_bytes == 8 && largest > 0 &&
      largest < std::numeric_limits<float>::min()) {
    throw InputError(name() + " holds only values that are too small for f32; use --precision f64");
  }
  return elements;
}

std::vector<HostArray<double>> NpyReader::read_columns(const std::vector<std::size_t>& columns) {
  const std::int64_t rows = header_.size() / column_count(header_);
  require_host_memory(static_cast<double>(rows) * columns.size() * sizeof(double), name());
  std::vector<HostArray<double>> read(columns.size());
  std::vector<double*> targets;
  for (std::size_t k = 0; k < columns.size(); ++k) {
    read[k].resize(rows);
    targets.resize(std::max(targets.size(), columns[k] + 1));
    targets[columns[k]] = read[k].data();
  }
  rounding_ =
      for_each_element(input_, header_, [&](std::int64_t row, std::size_t column, double value) {
        if (column < targets.size() && targets[column] != nullptr) targets[column][row] = value;
      });
  return read;
}

template <class T>
void write_npy(const std::filesystem::path& path, const T* values,
               const std::vector<std::int64_t>& shape) {
  const NpyHeader header = npy_header_of<T>(shape);
  write_file(path, [&](std::ostream& out) {
    out << format_npy_header(header);
    out.write(reinterpret_cast<const char*>(values), header.size() * header.element_bytes);
  });
}

template HostArray<float> NpyReader::read();
template HostArray<double> NpyReader::read();
template HostArray<std::int32_t> NpyReader::read();

using Extents = std::vector<std::int64_t>;
template void write_npy(const std::filesystem::path&, const float*, const Extents&);
template void write_npy(const std::filesystem::path&, const double*, const Extents&);
template void write_npy(const std::filesystem::path&, const std::int32_t*, const Extents&);
template void write_npy(const std::filesystem::path&, const std::uint32_t*, const Extents&);
template void write_npy(const std::filesystem::path&, const std::int64_t*, const Extents&);
template void write_npy(const std::filesystem::path&, const std::uint64_t*, const Extents&);

}  // namespace penta::io
