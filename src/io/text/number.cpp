#include "io/text/number.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstdlib>
#include <string>

namespace penta::io {
namespace {

constexpr std::string_view decimal_digits = "0123456789";

bool take_prefix(std::string_view& text, std::string_view prefix) {
  if (!text.starts_with(prefix)) return false;
  text.remove_prefix(prefix.size());
  return true;
}

std::string_view take_digits(std::string_view& text) {
  const auto* end =
      std::find_if(text.begin(), text.end(), [](char c) { return c < '0' || c > '9'; });
  const std::string_view digits = text.substr(0, end - text.begin());
  text.remove_prefix(digits.size());
  return digits;
}

/// Word processors turn the hyphen into a minus sign or an en dash.
std::string_view take_sign(std::string_view& text) {
  for (const std::string_view minus : {"-", "\u2212", "\u2013"}) {
    if (take_prefix(text, minus)) return "-";
  }
  take_prefix(text, "+");
  return "";
}

/// Takes `mark` and exactly three digits, as often as they follow. Returns how often.
int take_groups(std::string_view& text, std::string_view mark, std::string& plain) {
  for (int groups = 0;; ++groups) {
    std::string_view rest = text;
    if (!take_prefix(rest, mark)) return groups;
    const std::string_view digits = take_digits(rest);
    if (digits.size() != 3) return groups;
    plain += digits;
    text = rest;
  }
}

/// After one to three leading digits, takes the thousands that follow, if they surely are that.
void take_thousands(std::string_view& text, std::string& plain, Number& number) {
  for (const std::string_view mark : {",", ".", " ", "'", "\u00a0", "\u202f", "\u2009", "\u2019"}) {
    std::string_view rest = text;
    std::string digits;
    const int groups = take_groups(rest, mark, digits);
    if (groups == 0) continue;
    if (mark == "," || mark == ".") {
      if (groups == 1 && rest.find_first_of(",.") != 0) {
        number.doubtful = rest.empty();
        return;
      }
      number.mark = mark == "," ? Decimal::point : Decimal::comma;
    }
    number.grouped = true;
    plain += digits;
    text = rest;
    return;
  }
}

/// Respells a number for std::from_chars, noting its marks. Empty if it is none.
std::string respell(std::string_view text, Number& number) {
  std::string plain(take_sign(text));
  if (text.find_first_of("nNiI") == 0) return plain.append(text);

  const std::string_view whole = take_digits(text);
  plain += whole;
  if (!whole.empty() && whole.size() <= 3 && whole[0] != '0') take_thousands(text, plain, number);
  if (text.find_first_of(",.") == 0) {
    const Decimal mark = text[0] == ',' ? Decimal::comma : Decimal::point;
    if (number.mark != Decimal::unknown && number.mark != mark) return {};
    number.mark = mark;
    text.remove_prefix(1);
    plain.append(".").append(take_digits(text));
  }
  if (text.find_first_of("eEdD") == 0) {
    text.remove_prefix(1);
    plain.append("e").append(take_sign(text));
    if (text.find_first_not_of(decimal_digits) != std::string_view::npos) return {};
    return plain.append(text);
  }
  return text.empty() ? plain : std::string();
}

}  // namespace

Number read_number(std::string_view cell) {
  if (cell.empty()) return {.fault = Fault::missing};
  Number number;
  const std::string plain = respell(cell, number);
  const char* end = plain.data() + plain.size();
  const auto [stop, error] = std::from_chars(plain.data(), end, number.value);
  if (error == std::errc::invalid_argument || stop != end) return {.fault = Fault::not_a_number};
  // std::from_chars does not tell a value that rounds to zero from one that is too large.
  if (error != std::errc{}) number.value = std::strtod(plain.c_str(), nullptr);
  if (!std::isfinite(number.value)) number.fault = Fault::not_finite;
  return number;
}

Fault read_value(std::string_view cell, NumberStyle style, double& value) {
  if (style.mark == Decimal::point) {
    const char* end = cell.data() + cell.size();
    const auto [stop, error] = std::from_chars(cell.data(), end, value);
    if (error == std::errc{} && stop == end && std::isfinite(value)) return Fault::none;
  }
  const Number number = read_number(cell);
  value = number.value;
  if (number.fault != Fault::none) return number.fault;
  if (number.mark == Decimal::unknown || number.mark == style.mark) return Fault::none;
  if (!number.doubtful) return style.mark == Decimal::unknown ? Fault::none : Fault::other_mark;
  if (style.mark == Decimal::unknown || !style.grouped) return Fault::ambiguous;
  value = std::round(value * 1000);
  return Fault::none;
}

}  // namespace penta::io
