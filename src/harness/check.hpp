#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace penta {

/// The first wrong element of an answer. Values are text, which holds NaN and 128-bit integers.
struct Mismatch {
  std::string element;  ///< such as "C[3][4]"
  std::string expected;
  std::string found;
};

struct Check {
  double error = 0;
  double tolerance = 0;
  std::string method;                     ///< such as "residual of the solve"
  std::optional<Mismatch> mismatch = {};  ///< read only if the check failed
  bool inconclusive = false;              ///< the tolerance is too wide to catch a wrong answer

  /// Takes in the error of `name[index]`, or of plain `name` without an index. It keeps the largest
  /// error, and the first element that is beyond the tolerance.
  void add(double element_error, std::string_view name, std::optional<std::int64_t> index,
           double expected, double found);

  /// Whether it found no fault, which holds for an inconclusive check too. NaN is a fault.
  [[nodiscard]] bool passed() const { return error <= tolerance; }

  /// "passed", "inconclusive" or "failed".
  [[nodiscard]] std::string_view status() const;

  /// The method, error and tolerance, and the wrong element if there is one.
  [[nodiscard]] std::string text() const;
};

/// The check that speaks for a run: a failed one, preferably the last that names an element; else
/// an inconclusive one; else the one nearest to failing.
Check worst_of(const std::vector<Check>& checks);

}  // namespace penta
