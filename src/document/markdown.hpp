#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "document/content.hpp"

namespace penta::report {

enum class Dialect {
  github,  ///< report.md
  pandoc,  ///< the same with true captions, for pandoc to read
};

/// Text that any Markdown reader shows as it is, on one line.
std::string escape_markdown(std::string_view text);

/// Figures and pictures are figures/NAME.png. One whose name is not in `drawn` gets a note instead.
std::string to_markdown(const std::vector<Content>& contents, const std::set<std::string>& drawn,
                        Dialect dialect);

}  // namespace penta::report
