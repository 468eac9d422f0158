#pragma once

#include <filesystem>
#include <functional>
#include <iosfwd>
#include <string>
#include <string_view>

namespace penta {

/// The whole of a small file. Throws InputError if it cannot be read.
std::string read_file(const std::filesystem::path& path);

/// Has `produce` make a temporary file beside `path`, with the same extension, then syncs it and
/// renames it into place. Whatever fails, `path` is whole or as it was. The temporary's name
/// starts with a dot. A device or pipe, such as /dev/stdout, is written directly.
void replace_file(const std::filesystem::path& path,
                  const std::function<void(const std::filesystem::path& temporary)>& produce);

/// Writes through replace_file(). Throws ResourceError if the disk refuses.
void write_file(const std::filesystem::path& path, const std::function<void(std::ostream&)>& write);
void write_file(const std::filesystem::path& path, std::string_view contents);

/// A fresh folder in the system's temporary one, removed with its contents at the end.
class TemporaryFolder {
 public:
  TemporaryFolder();
  ~TemporaryFolder();
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_;
};

}  // namespace penta
