#pragma once

/// Pieces of the readers' messages.

#include <cstdint>
#include <string>
#include <string_view>

namespace penta::io {

/// Text from a file, made safe to show: control characters and bytes that are not UTF-8 are
/// escaped.
std::string escaped(std::string_view text);

/// The same, with a long text cut short.
std::string printable(std::string_view text);

/// "1 row", "2 rows".
std::string counted(std::int64_t count, std::string_view noun);

}  // namespace penta::io
