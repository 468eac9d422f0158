#include "io/input.hpp"

#include <fmt/format.h>
#include <sys/stat.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstring>
#include <utility>

#include <penta/error.hpp>

#include "io/wording.hpp"

namespace penta::io {
namespace {

using namespace std::string_view_literals;

/// What is wrong with a file that starts so, or nothing if it is text.
std::string_view why_not_text(std::string_view start) {
  constexpr std::string_view utf16 = "is UTF-16 text; save it as UTF-8";
  constexpr std::array<std::pair<std::string_view, std::string_view>, 6> signatures{
      {{"\xff\xfe\0\0"sv, "is UTF-32 text; save it as UTF-8"},
       {"\xff\xfe", utf16},
       {"\xfe\xff", utf16},
       {"PK\3\4", "is a binary zip archive, such as .xlsx or .npz; save it as CSV or .npy"},
       {"\xd0\xcf\x11\xe0", "is a binary Excel workbook; save it as CSV"},
       {"\x1f\x8b", "is binary, compressed by gzip; unpack it, or pipe zcat into -"}}};
  if (start.empty()) return "is empty";
  for (const auto& [signature, reason] : signatures) {
    if (start.starts_with(signature)) return reason;
  }
  const auto zeros = std::ranges::count(start, '\0');
  if (3 * zeros > std::ssize(start) && start.find("\0\0"sv) == std::string_view::npos) return utf16;
  const auto controls = std::ranges::count_if(
      start, [](unsigned char c) { return c < '\t' || (c > '\r' && c < ' '); });
  const bool binary = zeros > 0 || 20 * controls > std::ssize(start);
  return binary ? "is a binary file, neither a text table nor .npy" : "";
}

}  // namespace

Input::Input(const std::string& path) : name_(path == "-" ? "standard input" : escaped(path)) {
  if (path == "-") {
    file_.reset(stdin, [](std::FILE* /*borrowed*/) {});
  } else {
    std::FILE* file = std::fopen(path.c_str(), "rbe");
    if (file == nullptr) {
      throw InputError(fmt::format("cannot open {}: {}", name_, std::strerror(errno)));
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

void Input::require_text() {
  const std::string_view reason = why_not_text(peek(4096));
  if (!reason.empty()) throw InputError(fmt::format("{} {}", name_, reason));
}

void Input::put_back(std::string_view bytes) {
  if (bytes.size() <= peeked_start_) {
    peeked_start_ -= bytes.size();
    bytes.copy(peeked_.data() + peeked_start_, bytes.size());
  } else {
    peeked_.replace(0, std::exchange(peeked_start_, 0), bytes);
  }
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
