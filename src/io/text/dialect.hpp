#pragma once

/// Works out a file's separator and decimal mark from its opening lines.

#include <cstddef>
#include <span>
#include <vector>

#include "io/text/head.hpp"
#include "io/text/number.hpp"

namespace penta::io {

/// `stated` is the decimal mark that the user gave, if any.
char find_separator(const Head& head, Decimal stated);

/// Judges by the given columns of these lines of data.
NumberStyle find_number_style(std::span<const HeadLine> lines, char separator,
                              const std::vector<std::size_t>& columns, Decimal stated);

}  // namespace penta::io
