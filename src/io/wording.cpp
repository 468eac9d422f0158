#include "io/wording.hpp"

#include <fmt/format.h>

namespace penta::io {

std::string printable(std::string_view text) {
  constexpr std::size_t longest = 60;
  const std::string in_quotes = fmt::format("{:?}", text.substr(0, longest));
  return in_quotes.substr(1, in_quotes.size() - 2) + (text.size() > longest ? "..." : "");
}

std::string counted(std::int64_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

}  // namespace penta::io
