#include "io/text/loose_names.hpp"

#include <algorithm>

#include "io/text/lines.hpp"

namespace penta::io {
namespace {

/// Names of several words, set apart by tabs or by two or more spaces.
Names widely_spaced_names(std::string_view line) {
  Names names;
  for (line = trimmed(line); !line.empty();) {
    const std::size_t gap = std::min({line.find("  "), line.find('\t'), line.size()});
    names.emplace_back(trimmed(line.substr(0, gap)));
    line = trimmed(line.substr(gap));
  }
  return names;
}

}  // namespace

std::optional<Names> loose_names(std::string_view line, std::size_t width) {
  std::vector<Cell> cells;
  for (const char separator : {';', ',', blanks}) {
    split_cells(line, separator, cells);
    if (cells.size() == width + 1 && cells[0].text.ends_with(':')) cells.erase(cells.begin());
    if (cells.size() == width && width > 1) return names_in(cells);
  }
  const Names names = widely_spaced_names(line);
  return names.size() == width ? std::optional(names) : std::nullopt;
}

}  // namespace penta::io
