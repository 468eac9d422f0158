#include "io/dates.hpp"

#include <date/date.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <cstdint>
#include <sstream>

namespace penta::io {
namespace {

constexpr double seconds_per_year = 365.2425 * 86400;

bool starts_with_year(std::string_view text) {
  return text.size() >= 7 && text.find_first_not_of("0123456789") == 4 && text[4] == '-';
}

/// Whether two digits follow each colon and sign. On seconds or an offset without digits, the
/// library computes with a value that it never read.
bool has_whole_fields(std::string_view time) {
  for (std::size_t at = 0; (at = time.find_first_of(":+-", at)) != std::string_view::npos;) {
    const std::string_view field = time.substr(++at, 2);
    if (field.size() < 2 || field.find_first_not_of("0123456789") < 2) return false;
  }
  return true;
}

bool starts_with_format(std::string_view text, const char* format) {
  std::istringstream stream{std::string(text)};
  date::fields<std::chrono::microseconds> fields;
  return !date::from_stream(stream, format, fields).fail();
}

}  // namespace

std::optional<double> read_date(std::string_view text) {
  if (!starts_with_year(text)) return std::nullopt;
  for (const std::string_view utc : {"Z", " UTC", " GMT"}) {
    if (text.ends_with(utc)) text.remove_suffix(utc.size());
  }
  std::string format = "%F";
  if (const std::size_t time = text.find_first_of("T "); time != std::string_view::npos) {
    if (!has_whole_fields(text.substr(time))) return std::nullopt;
    const std::size_t offset = std::min(text.find_first_of("+-", time), text.size());
    format += {text[time], '%', 'R'};
    if (std::ranges::count(text.substr(0, offset), ':') > 1) format += ":%12S";
    if (offset < text.size()) format += text.find(':', offset) < text.size() ? " %Ez" : " %z";
  }
  std::istringstream stream(std::string(text) + (text.size() == 7 ? "-01" : ""));
  date::sys_time<std::chrono::microseconds> time;
  if (date::from_stream(stream, format.c_str(), time).fail() ||
      stream.peek() != std::istringstream::traits_type::eof()) {
    return std::nullopt;
  }
  return 1970 + std::chrono::duration<double>(time.time_since_epoch()).count() / seconds_per_year;
}

std::string format_date(double years) {
  if (!(years >= 0 && years < 10000)) return fmt::format("{}", years);
  const std::int64_t milliseconds = std::llround((years - 1970) * seconds_per_year * 1000);
  std::string text = date::format(
      "%FT%T", date::sys_time<std::chrono::milliseconds>(std::chrono::milliseconds(milliseconds)));
  for (const std::string_view zero : {".000", "T00:00:00"}) {
    if (text.ends_with(zero)) text.resize(text.size() - zero.size());
  }
  return text;
}

std::optional<std::string> date_problem(std::string_view text) {
  constexpr std::array other_formats{"%d/%m/%y",  "%m/%d/%y", "%Y/%m/%d", "%d.%m.%y", "%Y.%m.%d",
                                     "%d-%m-%y",  "%m-%d-%y", "%d-%b",    "%d %b",    "%d. %b",
                                     "%d%b%y",    "%b %d",    "%b-%y",    "%a %b %d", "%a, %d %b",
                                     "%a, %b %d", "%m/%4Y"};
  const auto fits = [&](const char* format) { return starts_with_format(text, format); };
  if (read_date(text)) return std::nullopt;
  if (starts_with_year(text)) {
    return "is not a valid date; write dates as 2024-01-31 or 2024-01-31T12:30:00";
  }
  if (text.size() > 5 && std::ranges::any_of(other_formats, fits)) {
    return "is a date, but only ISO dates are read; write it as 2024-01-31 or 2024-01-31T12:30:00";
  }
  if (text.size() > 3 && fits("%R")) {
    return "is a time of day, which needs its date before it, as in 2024-01-31T12:30:00";
  }
  return std::nullopt;
}

bool is_compact_date(double number) {
  if (number < 1800'00'00 || number > 2200'00'00 || number != std::trunc(number)) return false;
  const auto digits = static_cast<int>(number);
  return (date::year(digits / 10000) / (digits / 100 % 100) / (digits % 100)).ok();
}

}  // namespace penta::io
