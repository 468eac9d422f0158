#include "document/value.hpp"

#include <fmt/args.h>
#include <fmt/format.h>

#include "core/text.hpp"

namespace penta::report {
namespace {

std::string with_commas(double value) {
  std::string digits = fmt::format("{:.0f}", std::abs(value));
  for (auto place = std::ssize(digits) - 3; place > 0; place -= 3) digits.insert(place, ",");
  return value < 0 ? "-" + digits : digits;
}

std::string three_digits(double value) {
  const double magnitude = std::abs(value);
  if (magnitude == 0) return "0";
  if (magnitude < 1e-4 || magnitude >= 1e9) return fmt::format("{:.2e}", value);
  if (magnitude >= 99.95) return with_commas(value);
  return fmt::format("{:#.3g}", value);
}

std::string digits_of(Format format, double value) {
  switch (format) {
    case Format::count:
      return value == std::floor(value) ? with_commas(value) : fmt::format("{}", value);
    case Format::precise:
      return fmt::format("{:.12g}", value);
    case Format::seconds:
      return format_seconds(value);
    case Format::ratio:
      return three_digits(value) + "×";
    case Format::share:
      return value < 0.01 ? fmt::format("{:.2g}%", 100 * value)
                          : fmt::format("{:.1f}%", 100 * value);
    default:
      return three_digits(value);
  }
}

}  // namespace

std::string Marks::signs() const { return std::string(doubtful ? "†" : "") + (cached ? "‡" : ""); }

std::string Marks::footnote() const {
  return joined({doubtful ? "† Doubtful: from a flagged case, or above the peak." : "",
                 cached ? "‡ Few flops a byte, on data that fits in cache." : ""},
                " ");
}

std::string format_as(Format format, Value value) {
  return value.known() ? digits_of(format, value.number) + value.marks.signs() : "–";
}

std::string counted(double count, const std::string& noun) {
  return fmt::format("{} {}{}", format_as(Format::count, count), noun, count == 1 ? "" : "s");
}

std::string joined(const std::vector<std::string>& parts, const std::string& separator) {
  std::string text;
  for (const std::string& part : parts) {
    if (!text.empty() && !part.empty()) text += separator;
    text += part;
  }
  return text;
}

std::string sentence(std::string_view pattern, Quotes quotes) {
  fmt::dynamic_format_arg_store<fmt::format_context> texts;
  for (const Quote& quote : quotes) {
    if (!quote.value.trusted()) return {};
    texts.push_back(quote.text);
  }
  return fmt::vformat(pattern, texts);
}

}  // namespace penta::report
