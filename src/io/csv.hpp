#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace penta::io {

/// A cell that a spreadsheet shows as this text: quoted where needed, and never run as a formula.
std::string csv_text(std::string_view text);

struct CsvColumn {
  std::string name;
  std::span<const double> values;
};

/// Writes a header and columns of one length, whole or not at all. Numbers read back exactly.
void write_csv(const std::filesystem::path& path, const std::vector<CsvColumn>& columns);

}  // namespace penta::io
