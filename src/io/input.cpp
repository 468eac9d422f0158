#include "io/input.hpp"

#include <fmt/format.h>
#include <sys/stat.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <utility>

#include <penta/error.hpp>

namespace penta::io {

Input::Input(const std::string& path) : name_(path == "-" ? "standard input" : path) {
  if (path == "-") {
    file_.reset(stdin, [](std::FILE* /*borrowed*/) {});
  } else {
    std::FILE* file = std::fopen(path.c_str(), "rbe");
    if (file == nullptr) {
      throw InputError(fmt::format("cannot open {}: {}", path, std::strerror(errno)));
    }
    file_.reset(file, [](std::FILE* owned) { std::fclose(owned); });
  }
  struct stat status {};
  if (fstat(fileno(file_.get()), &status) != 0) return;
  if (S_ISDIR(status.st_mode)) throw InputError(name_ + " is a folder, not a file");
  if (S_ISREG(status.st_mode)) {
    left_in_file_ = std::max<off_t>(status.st_size - ftello(file_.get()), 0);
  }
}

Input::Input(std::string name, std::string bytes)
    : name_(std::move(name)), left_in_file_(0), peeked_(std::move(bytes)) {}

std::optional<std::uint64_t> Input::remaining() const {
  if (!left_in_file_) return std::nullopt;
  return *left_in_file_ + (peeked_.size() - peeked_start_);
}

std::string_view Input::peek(std::size_t count) {
  const std::size_t held = peeked_.size() - peeked_start_;
  if (held < count && file_) {
    peeked_.erase(0, std::exchange(peeked_start_, 0));
    peeked_.resize(count);
    peeked_.resize(held + read_from_file(peeked_.data() + held, count - held));
  }
  return std::string_view(peeked_).substr(peeked_start_, count);
}

std::size_t Input::read(char* bytes, std::size_t count) {
  const std::size_t held = peeked_.copy(bytes, count, peeked_start_);
  peeked_start_ += held;
  return held + read_from_file(bytes + held, count - held);
}

void Input::skip(std::size_t count) {
  const std::size_t there = peek(count).size();
  peeked_start_ += there;
}

std::size_t Input::read_from_file(char* bytes, std::size_t count) {
  if (!file_ || count == 0) return 0;
  const std::size_t got = std::fread(bytes, 1, count, file_.get());
  if (std::ferror(file_.get()) != 0) {
    throw ResourceError(fmt::format("cannot read {}: {}", name_, std::strerror(errno)));
  }
  if (left_in_file_) *left_in_file_ -= std::min<std::uint64_t>(got, *left_in_file_);
  if (got < count) file_.reset();
  return got;
}

}  // namespace penta::io
