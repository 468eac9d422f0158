#include "io/wording.hpp"

#include <fmt/format.h>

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

}  // namespace penta::io
