#pragma once

#include <filesystem>
#include <set>
#include <string>
#include <utility>

namespace penta::report {

/// The tables and figures that a report wrote. The list is kept in its folder, so that the next
/// report there can remove those that it no longer has, and leave the user's own files alone.
class Inventory {
 public:
  explicit Inventory(std::filesystem::path folder) : folder_(std::move(folder)) {}

  /// A file in one of the folder's subfolders.
  void add(const std::filesystem::path& file);

  /// Removes the earlier report's files that were not added, and stores this list for its own.
  void replace_earlier() const;

 private:
  std::filesystem::path folder_;
  std::set<std::string> names_;
};

}  // namespace penta::report
