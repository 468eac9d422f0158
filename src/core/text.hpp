#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace penta {

/// ASCII letters in lower case.
std::string lower_case(std::string_view text);

/// "a", "a or b", "a, b or c".
std::string join_words(const std::vector<std::string>& words, std::string_view last = "or");

/// Three digits and a unit: "1.50 GiB", "12.3 ms".
std::string format_bytes(double bytes);
std::string format_seconds(double seconds);

}  // namespace penta
