#include "io/wording.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace penta::io {

std::string escaped(std::string_view text) {
  const std::string in_quotes = fmt::format("{:?}", text);
  std::string shown;
  for (std::size_t at = 1; at + 1 < in_quotes.size(); ++at) {
    // Quotes and backslashes are harmless, and stay as they were written.
    if (in_quotes[at] == '\\' && (in_quotes[at + 1] == '"' || in_quotes[at + 1] == '\\')) ++at;
    shown += in_quotes[at];
  }
  return shown;
}

std::string printable(std::string_view text) {
  constexpr std::size_t longest = 60;
  return escaped(text.substr(0, longest)) + (text.size() > longest ? "..." : "");
}

std::string counted(std::int64_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

int digits_to_resolve(double size, double range, int least) {
  const double ratio = std::abs(size) / range;
  if (!(range > 0 && ratio > 0)) return least;
  return static_cast<int>(std::clamp<double>(std::ceil(std::log10(ratio)) + 3, least, 17));
}

}  // namespace penta::io
