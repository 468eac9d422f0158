#pragma once

#include <string>
#include <string_view>

namespace penta {

/// ASCII letters in lower case.
std::string lower_case(std::string_view text);

/// Three digits and a unit: "1.50 GiB", "12.3 ms".
std::string format_bytes(double bytes);
std::string format_seconds(double seconds);

}  // namespace penta
