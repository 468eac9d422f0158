#pragma once

/// The one reader and writer of NumPy's .npy files.

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "core/host_array.hpp"
#include "core/precision.hpp"
#include "io/input.hpp"

namespace penta::io {

enum class NpyKind { boolean, signed_integer, unsigned_integer, real };

struct NpyHeader {
  NpyKind kind = NpyKind::real;
  int element_bytes = 8;
  bool big_endian = false;
  bool fortran_order = false;
  std::vector<std::int64_t> shape;  ///< empty for a scalar; no extent is zero

  [[nodiscard]] std::int64_t size() const;
  /// f32 for float16 and float32, f64 for float64, nothing for integers.
  [[nodiscard]] std::optional<Precision> precision() const;
  /// As NumPy prints them: "float32" and "(33, 17)".
  [[nodiscard]] std::string type_name() const;
  [[nodiscard]] std::string shape_name() const;
};

// npy_header.cpp
bool is_npy(Input& input);
/// Leaves the input at the first element. Throws as NpyReader's constructor does.
NpyHeader read_npy_header(Input& input);
/// For little-endian elements in row-major order.
std::string format_npy_header(const NpyHeader& header);

/// Reads in two steps, so that the caller can look at the shape before any memory is taken.
class NpyReader {
 public:
  /// Reads the header. Throws InputError for a file that is damaged, truncated, empty, of more
  /// than two dimensions, or not of plain numbers.
  explicit NpyReader(Input input);
  /// "-" is standard input.
  explicit NpyReader(const std::string& path) : NpyReader(Input(path)) {}

  [[nodiscard]] const std::string& name() const { return input_.name(); }
  [[nodiscard]] const NpyHeader& header() const { return header_; }

  /// Lets a single row count as a vector. Call it before reading.
  void take_row_as_vector();

  /// The elements in row-major order, whatever the file's. Call it once. T is float, double or
  /// std::int32_t. Throws InputError, with its index, for an element that is not finite or lies
  /// beyond T's range, and ResourceError if the array does not fit in memory.
  template <class T>
  HostArray<T> read();

  /// Instead of read(): the given columns (from 0) of a matrix, or column 0 of a vector, for the
  /// table reader. Values that are not finite are kept.
  std::vector<HostArray<double>> read_columns(const std::vector<std::size_t>& columns);

  /// After reading: the most that an integer past 2^53 in this column was moved by rounding.
  [[nodiscard]] double rounding(std::size_t column) const {
    return column < rounding_.size() ? rounding_[column] : 0;
  }

 private:
  Input input_;
  NpyHeader header_;
  std::vector<double> rounding_;
};

/// Writes row-major `values` whole or not at all. T is float, double, or a 32- or 64-bit integer.
template <class T>
void write_npy(const std::filesystem::path& path, const T* values,
               const std::vector<std::int64_t>& shape);

}  // namespace penta::io
