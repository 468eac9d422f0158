#include "io/missing.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <map>

#include "core/text.hpp"
#include "io/text/cells.hpp"
#include "io/text/number.hpp"

namespace penta::io {
namespace {

std::string shortest_text(double value, std::optional<Precision> precision) {
  return precision == Precision::f32 ? fmt::format("{}", static_cast<float>(value))
                                     : fmt::format("{}", value);
}

/// 4 for -99.99, 2 for 9.9e37, and 0 for a number with any other digit.
std::int64_t count_nines(double value, std::optional<Precision> precision) {
  const std::string text = shortest_text(std::abs(value), precision);
  const std::string digits = text.substr(0, text.find("e+"));
  const bool only_nines =
      digits.find_first_not_of("9.", digits.starts_with("0.") ? 2 : 0) == std::string::npos;
  return only_nines ? std::ranges::count(digits, '9') : 0;
}

/// The least and the greatest value, found in independent lanes so that the loop is vectorised.
std::array<double, 2> extremes(std::span<const double> values) {
  constexpr std::size_t lanes = 16;
  std::array<double, lanes> low{};
  low.fill(values.front());
  std::array<double, lanes> high = low;
  for (; !values.empty(); values = values.subspan(std::min(lanes, values.size()))) {
    for (std::size_t i = 0; i < std::min(lanes, values.size()); ++i) {
      low[i] = values[i] < low[i] ? values[i] : low[i];
      high[i] = values[i] > high[i] ? values[i] : high[i];
    }
  }
  return {std::ranges::min(low), std::ranges::max(high)};
}

}  // namespace

MissingValues::MissingValues(const std::vector<std::string>& codes,
                             std::optional<Precision> precision) {
  for (const std::string& code : codes) {
    words_.push_back(lower_case(trimmed(code)));
    const Number number = read_number(words_.back());
    if (number.fault != Fault::none && number.fault != Fault::not_finite) continue;
    numbers_.push_back(precision == Precision::f32 ? static_cast<float>(number.value)
                                                   : number.value);
  }
}

bool MissingValues::has(std::string_view cell) const {
  return !words_.empty() && std::ranges::count(words_, lower_case(cell)) > 0;
}

std::vector<std::string> likely_missing_codes(std::span<const double> column,
                                              std::optional<Precision> precision) {
  const auto nines = [&](double value) { return count_nines(value, precision); };
  if (std::ranges::none_of(extremes(column), nines)) return {};

  std::map<double, std::int64_t> counts;
  double low = HUGE_VAL;
  double high = -HUGE_VAL;
  for (const double value : column) {
    if (value >= low && value <= high) continue;
    if (counts.contains(value) || nines(value) > 0) {
      ++counts[value];
    } else {
      low = std::min(low, value);
      high = std::max(high, value);
    }
  }
  std::vector<std::string> codes;
  for (const auto& [value, count] : counts) {
    const double gap = std::max(low - value, value - high);
    if (low > high || gap < 0.1 * std::abs(value)) continue;
    const bool lone_negative = value < 0 && low >= 0;
    const bool far = gap > (high - low) / 2;
    const bool repeated =
        count > 1 && (nines(value) > 1 ? far || lone_negative : far && lone_negative);
    // The likes of -9999 are so rarely measured that one is enough.
    const bool unmistakable = value < -99 && nines(value) > 2 && (far || lone_negative);
    if (repeated || unmistakable) codes.push_back(shortest_text(value, precision));
  }
  return codes;
}

}  // namespace penta::io
