#pragma once

#include <charconv>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace penta {

/// ASCII letters in lower case.
std::string lower_case(std::string_view text);

/// Nothing unless the whole text is a number that T can hold.
template <class T>
std::optional<T> parse_exactly(std::string_view text) {
  T value{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc{} || end != text.data() + text.size()) return {};
  return value;
}

/// In quotes, where a shell needs them.
std::string shell_word(const std::string& text);

/// "a", "a or b", "a, b or c".
std::string join_words(const std::vector<std::string>& words, std::string_view last = "or");

/// Three digits and a unit: "1.50 GiB", "12.3 ms".
std::string format_bytes(double bytes);
std::string format_seconds(double seconds);

}  // namespace penta
