#pragma once

/// Turns a sweep's results into a document.

#include <filesystem>
#include <string>
#include <vector>

#include "bench/results/results.hpp"
#include "document/content.hpp"
#include "harness/registry.hpp"

namespace penta::report {

struct Report {
  Document document;
  Table cases;                        ///< every case, for cases.csv
  std::vector<std::string> warnings;  ///< the document holds them too
};

Report make_report(const Registry& registry, const Results& results);

struct Published {
  std::vector<std::filesystem::path> documents;
  std::vector<std::string> figure_faults;    ///< why figures were not drawn
  std::vector<std::string> document_faults;  ///< why a format was not written
};

/// Writes report.md, tables/ and figures/ into `folder`, then report.EXTENSION for each of
/// `formats`. A tool that is missing or fails costs only its own output.
Published publish(const Report& report, const std::filesystem::path& folder,
                  const std::vector<std::string>& formats = {});

}  // namespace penta::report
