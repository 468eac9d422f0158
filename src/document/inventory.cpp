#include "document/inventory.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <fstream>

#include "io/files.hpp"

namespace penta::report {

void Inventory::add(const std::filesystem::path& file) {
  names_.insert((file.parent_path().filename() / file.filename()).string());
}

void Inventory::replace_earlier() const {
  const std::filesystem::path list = folder_ / ".report-files";
  std::ifstream earlier(list);
  for (std::string name; std::getline(earlier, name);) {
    const std::filesystem::path subfolder = std::filesystem::path(name).parent_path();
    if (names_.contains(name) || (subfolder != "tables" && subfolder != "figures")) continue;
    std::error_code ignored;
    std::filesystem::remove(folder_ / name, ignored);
  }
  write_file(list, fmt::format("{}\n", fmt::join(names_, "\n")));
}

}  // namespace penta::report
