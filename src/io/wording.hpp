#pragma once

/// Pieces of messages about files and their numbers.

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

/// The significant digits, from `least` to 17, that show a number of this size to a thousandth of
/// `range`, the spread of the values that it must be told from.
int digits_to_resolve(double size, double range, int least);

}  // namespace penta::io
