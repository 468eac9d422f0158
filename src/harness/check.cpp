#include "harness/check.hpp"

#include <fmt/format.h>

#include <cmath>
#include <stdexcept>
#include <utility>

namespace penta {
namespace {

std::pair<int, double> severity(const Check& check) {
  if (!check.passed()) return {check.mismatch ? 3 : 2, 0};
  return {check.inconclusive ? 1 : 0, check.tolerance > 0 ? check.error / check.tolerance : 0};
}

}  // namespace

void Check::add(double element_error, std::string_view name, std::optional<std::int64_t> index,
                double expected, double found) {
  if (std::isnan(element_error) || element_error > error) error = element_error;
  if (mismatch || element_error <= tolerance) return;
  mismatch = Mismatch{index ? fmt::format("{}[{}]", name, *index) : std::string(name),
                      fmt::to_string(expected), fmt::to_string(found)};
}

std::string_view Check::status() const {
  if (!passed()) return "failed";
  return inconclusive ? "inconclusive" : "passed";
}

std::string Check::text() const {
  std::string line = fmt::format("{}, error {:.2g}, tolerance {:.2g}", method, error, tolerance);
  if (passed() || !mismatch) return line;
  return fmt::format("{}; {} is {}, expected {}", line, mismatch->element, mismatch->found,
                     mismatch->expected);
}

Check worst_of(const std::vector<Check>& checks) {
  if (checks.empty()) throw std::logic_error("every run needs a check");
  const Check* worst = &checks.front();
  for (const Check& check : checks) {
    const bool names_an_element = !check.passed() && check.mismatch;
    if (names_an_element || severity(check) > severity(*worst)) worst = &check;
  }
  return *worst;
}

}  // namespace penta
