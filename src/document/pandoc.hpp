#pragma once

#include <filesystem>
#include <string>

#include "document/content.hpp"

namespace penta::report {

/// Turns Markdown in pandoc's dialect into `file`, whose extension is .html, .pdf or .docx and
/// whose folder holds the figures. Throws ResourceError, saying what to install, without the tools.
void convert(const std::string& markdown, const FrontMatter& front,
             const std::filesystem::path& file);

}  // namespace penta::report
