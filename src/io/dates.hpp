#pragma once

/// Dates as numbers: 1970 plus years of 365.2425 days, in UTC.

#include <optional>
#include <string>
#include <string_view>

namespace penta::io {

/// Doubles near the year 2000 lie 7 microseconds apart, so reading moves a date by up to this.
inline constexpr double date_rounding = 0x1p-43;

/// Reads ISO 8601: 2024-01, 2024-01-31, 2024-01-31T12:30 or 2024-01-31 12:30:15.5, then perhaps Z,
/// UTC or an offset such as +01:00.
std::optional<double> read_date(std::string_view text);

/// A date and its time of day, from two cells.
inline std::optional<double> read_date(std::string_view day, std::string_view time) {
  return read_date(std::string(day).append("T").append(time));
}

/// The way back, to the millisecond and with no time at midnight. Beyond the years 0 to 9999, the
/// plain number.
std::string format_date(double years);

/// For a date or time that read_date() does not take, what is wrong: "is a date, but ...".
std::optional<std::string> date_problem(std::string_view text);

/// Whether a number reads as year, month and day, as 20240131 does.
bool is_compact_date(double number);

}  // namespace penta::io
