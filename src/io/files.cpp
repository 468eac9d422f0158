#include "io/files.hpp"

#include <fcntl.h>
#include <fmt/format.h>

#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <random>
#include <sstream>

#include <penta/error.hpp>

#include "io/descriptor.hpp"
#include "io/wording.hpp"

namespace penta {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void refuse_write(const fs::path& path, int error) {
  throw ResourceError(fmt::format("cannot write {}: {}", io::escaped(path.string()),
                                  std::strerror(error != 0 ? error : EIO)));
}

/// Random rather than by process id, as jobs on several hosts may share the folder.
fs::path temporary_beside(const fs::path& target, const fs::path& extension) {
  std::random_device random;
  return target.parent_path() /
         fmt::format(".penta-{:08x}{:08x}{}", random(), random(), extension.string());
}

void move_into_place(const fs::path& temporary, const fs::path& target) {
  const Descriptor file(open(temporary.c_str(), O_RDONLY | O_CLOEXEC));
  if (file.number() < 0 || fsync(file.number()) != 0) refuse_write(target, errno);
  std::error_code error;
  if (const fs::file_status old = fs::status(target, error); fs::exists(old)) {
    fs::permissions(temporary, old.permissions(), error);
  }
  fs::rename(temporary, target, error);
  if (error) refuse_write(target, error.value());
}

}  // namespace

std::string read_file(const fs::path& path) {
  std::error_code ignored;
  const bool folder = fs::is_directory(path, ignored);
  const std::ifstream file(path, std::ios::binary);
  if (folder || !file) {
    throw InputError(fmt::format("cannot read {}: {}", io::escaped(path.string()),
                                 std::strerror(folder ? EISDIR : errno)));
  }
  std::ostringstream contents;
  contents << file.rdbuf();
  return std::move(contents).str();
}

void replace_file(const fs::path& path, const std::function<void(const fs::path&)>& produce) {
  std::error_code error;
  const fs::file_status status = fs::status(path, error);
  if (fs::is_other(status)) return produce(path);

  // Writing to a symbolic link replaces the file behind it.
  const fs::path target = fs::exists(status) ? fs::canonical(path) : path;
  const fs::path temporary = temporary_beside(target, path.extension());
  try {
    produce(temporary);
    move_into_place(temporary, target);
  } catch (...) {
    fs::remove(temporary, error);
    throw;
  }
}

void write_file(const fs::path& path, const std::function<void(std::ostream&)>& write) {
  replace_file(path, [&](const fs::path& temporary) {
    std::ofstream file(temporary, std::ios::binary);
    if (!file) refuse_write(path, errno);
    write(file);
    file.close();
    if (!file) refuse_write(path, errno);
  });
}

void write_file(const fs::path& path, std::string_view contents) {
  write_file(path, [contents](std::ostream& file) { file << contents; });
}

TemporaryFolder::TemporaryFolder() {
  std::error_code error;
  std::string name = (fs::temp_directory_path(error) / "penta-XXXXXX").string();
  if (error || mkdtemp(name.data()) == nullptr) {
    throw ResourceError(fmt::format("cannot make a temporary folder: {}; set TMPDIR to another",
                                    std::strerror(error ? error.value() : errno)));
  }
  path_ = fs::absolute(name);
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

}  // namespace penta
