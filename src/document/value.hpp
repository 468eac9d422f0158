#pragma once

/// Numbers that remember whether they can be trusted, and the sentences that quote them.

#include <cmath>
#include <compare>
#include <initializer_list>
#include <limits>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace penta::report {

inline constexpr double unknown = std::numeric_limits<double>::quiet_NaN();

/// The reasons to take a number with care.
struct Marks {
  bool doubtful = false;  ///< †: the measurement may be wrong
  bool cached = false;    ///< ‡: it is right, but says nothing about memory

  friend Marks operator|(Marks a, Marks b) {
    return {a.doubtful || b.doubtful, a.cached || b.cached};
  }

  [[nodiscard]] std::string signs() const;
  /// What the signs mean, for the end of a caption. Empty without any.
  [[nodiscard]] std::string footnote() const;
};

/// Arithmetic passes the marks on, so whatever is computed from a flagged case is marked too.
struct Value {
  Value(double value = unknown, Marks its_marks = {}) : number(value), marks(its_marks) {}

  [[nodiscard]] bool known() const { return std::isfinite(number); }
  [[nodiscard]] bool trusted() const { return known() && !marks.doubtful; }

  friend Value operator+(Value a, Value b) { return {a.number + b.number, a.marks | b.marks}; }
  friend Value operator-(Value a, Value b) { return {a.number - b.number, a.marks | b.marks}; }
  friend Value operator*(Value a, Value b) { return {a.number * b.number, a.marks | b.marks}; }
  friend Value operator/(Value a, Value b) { return {a.number / b.number, a.marks | b.marks}; }
  friend bool operator==(Value a, Value b) { return a.number == b.number; }
  friend std::partial_ordering operator<=>(Value a, Value b) { return a.number <=> b.number; }

  double number;
  Marks marks;
};

enum class Format {
  text,
  count,    ///< 4,194,304
  number,   ///< three significant digits
  precise,  ///< twelve
  seconds,  ///< 12.3 ms
  ratio,    ///< 1.05×
  share,    ///< 0.853 as 85.3%
};

/// With the signs of its marks; a dash for a value that is not known.
std::string format_as(Format format, Value value);

/// "1 thread", "16 threads".
std::string counted(double count, const std::string& noun);

/// The parts that are not empty.
std::string joined(const std::vector<std::string>& parts, const std::string& separator = ", ");

/// What stands for one {} of a sentence: words, or a value.
struct Quote {
  Quote(std::string words) : text(std::move(words)) {}
  Quote(const char* words) : text(words) {}
  Quote(Format format, Value quoted) : text(format_as(format, quoted)), value(quoted) {}

  std::string text;
  Value value = 0;
};
using Quotes = std::initializer_list<Quote>;

inline Quote as_count(Value value) { return {Format::count, value}; }
inline Quote as_number(Value value) { return {Format::number, value}; }
inline Quote as_precise(Value value) { return {Format::precise, value}; }
inline Quote as_time(Value value) { return {Format::seconds, value}; }
inline Quote as_ratio(Value value) { return {Format::ratio, value}; }
inline Quote as_share(Value value) { return {Format::share, value}; }

/// The pattern with its {} filled in, or nothing if it would quote an unknown or doubtful value.
std::string sentence(std::string_view pattern, Quotes quotes);

}  // namespace penta::report
