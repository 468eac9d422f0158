#pragma once

/// One cell as a number, in the spellings that people, spreadsheets and Fortran use.

#include <string_view>

#include "io/table.hpp"

namespace penta::io {

enum class Fault {
  none,
  missing,
  not_a_number,
  not_finite,
  ambiguous,   ///< 1,234 or 1.234, where the file does not show which it is
  other_mark,  ///< a decimal mark that is not the file's
  too_few_cells,
  too_many_cells,
};

/// What a cell says by itself.
struct Number {
  Fault fault = Fault::none;
  double value = 0;
  Decimal mark = Decimal::unknown;  ///< the decimal mark that it shows or implies
  bool doubtful = false;            ///< that mark may instead set off thousands
  bool grouped = false;             ///< it surely has its thousands set off
};

/// How a file writes its numbers.
struct NumberStyle {
  Decimal mark = Decimal::point;
  bool grouped = false;  ///< the other mark is known to set off thousands
};

/// `cell` has no padding.
Number read_number(std::string_view cell);

/// The value of a cell in a file of this style.
Fault read_value(std::string_view cell, NumberStyle style, double& value);

}  // namespace penta::io
