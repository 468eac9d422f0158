#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "document/content.hpp"

namespace penta::report {

/// The text with a space for each control character.
std::string on_one_line(std::string_view text);

/// In characters, not bytes.
std::size_t width_of(const std::string& text);

using Grid = std::vector<std::vector<std::string>>;

/// The headings and rows as text, each cell padded to its column's width, up to `widest`.
Grid grid_of(const Table& table, std::string (*escape)(std::string_view), std::size_t widest);

/// For pandoc: marks the cells that the style sheet keeps on one line, as far as a page has room,
/// and returns the columns' shares of the page, in letters.
std::vector<std::size_t> fit_to_page(Grid& grid);

/// A table in aligned columns, for a terminal, and what its marks mean.
std::string to_plain_text(const Table& table);

/// Numbers are unrounded, times in seconds and shares in percent. If any is marked, a last column
/// names the marked ones of each row.
std::string to_csv(const Table& table);

}  // namespace penta::report
