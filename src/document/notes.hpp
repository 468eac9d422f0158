#pragma once

/// A user's own words for a document.

#include <string>
#include <string_view>

#include "document/content.hpp"

namespace penta::report {

/// Throws InputError, naming `source`, for anything but UTF-8 text.
void require_text(const std::string& text, const std::string& source);

/// Empty lines part paragraphs. As in Markdown, "# " opens a heading, "- " or "* " an item, and
/// ``` a block that keeps its lines. Everything else is text, and is shown as it was typed.
Document parse_notes(std::string_view text);

}  // namespace penta::report
