#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>

namespace penta {

/// Base of everything that Pentathlon throws. what() is a message for the user.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Bad usage or bad input. The `penta` command exits with 2.
class InputError : public Error {
 public:
  using Error::Error;
};

/// The machine lacks something: memory, a GPU, disk space, a program. `penta` exits with 1.
class ResourceError : public Error {
 public:
  using Error::Error;
};

/// A factorisation without pivoting met a pivot that is not safely above zero, or one so small
/// that the elements after it grow.
class NotPositiveDefinite : public InputError {
 public:
  NotPositiveDefinite(const std::string& message, std::int64_t row, double pivot)
      : InputError(message), row_(row), pivot_(pivot) {}

  /// The first row, counted from 0, whose pivot was refused.
  [[nodiscard]] std::int64_t row() const { return row_; }
  /// That pivot, before any square root.
  [[nodiscard]] double pivot() const { return pivot_; }

 private:
  std::int64_t row_;
  double pivot_;
};

/// LU with pivoting found a column with no pivot but zero, an infinity or NaN.
class SingularMatrix : public InputError {
 public:
  SingularMatrix(const std::string& message, std::int64_t column)
      : InputError(message), column_(column) {}

  /// The first such column, counted from 0.
  [[nodiscard]] std::int64_t column() const { return column_; }

 private:
  std::int64_t column_;
};

}  // namespace penta
