#pragma once

/// Codes that stand for a missing value, such as -9999.

#include <cmath>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/precision.hpp"

namespace penta::io {

/// The values of --missing. Numbers match by value, and words whatever their letter case.
class MissingValues {
 public:
  MissingValues() = default;
  /// `precision` is that of the numbers that the file stores.
  explicit MissingValues(const std::vector<std::string>& codes,
                         std::optional<Precision> precision = {});

  [[nodiscard]] bool has_numbers() const { return !numbers_.empty(); }
  [[nodiscard]] bool has(double value) const {
    for (const double code : numbers_) {
      if (code == value || (std::isnan(code) && std::isnan(value))) return true;
    }
    return false;
  }
  [[nodiscard]] bool has(std::string_view cell) const;

 private:
  std::vector<double> numbers_;
  std::vector<std::string> words_;
};

/// The values of a column that are made of nines, repeat, and lie far from its other values.
std::vector<std::string> likely_missing_codes(std::span<const double> column,
                                              std::optional<Precision> precision);

}  // namespace penta::io
