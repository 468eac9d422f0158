#pragma once

/// Writes a document's files.

#include <filesystem>
#include <string>
#include <vector>

#include "document/content.hpp"

namespace penta::report {

struct Published {
  std::vector<std::filesystem::path> documents;
  std::vector<std::string> figure_errors;         ///< why figures were not drawn
  std::vector<std::string> document_errors = {};  ///< why a format was not written
};

/// Writes report.md, tables/ and figures/ into `folder`, then report.EXTENSION for each of
/// `formats`. A tool that is missing or fails costs only its own output.
Published publish(const FrontMatter& front, const Document& document,
                  const std::filesystem::path& folder,
                  const std::vector<std::string>& formats = {});

}  // namespace penta::report
