#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace penta::io {

/// The bytes of a file, a pipe or a string, read once from front to back.
class Input {
 public:
  /// "-" is standard input. Throws InputError if the file cannot be opened.
  explicit Input(const std::string& path);
  Input(std::string name, std::string bytes);

  /// What messages call it, with control characters escaped.
  [[nodiscard]] const std::string& name() const { return name_; }

  /// The bytes not yet read; nothing for a pipe.
  [[nodiscard]] std::optional<std::uint64_t> remaining() const;

  /// The next `count` bytes, or fewer at the end, left unread. Valid until the next call.
  std::string_view peek(std::size_t count);

  /// Returns how many bytes it read, which is `count` except at the end.
  std::size_t read(char* bytes, std::size_t count);
  void skip(std::size_t count);

  /// Throws InputError, naming what it is, unless the unread bytes start like text.
  void require_text();

  /// Makes these bytes the next to be read.
  void put_back(std::string_view bytes);

 private:
  std::size_t read_from_file(char* bytes, std::size_t count);

  std::string name_;
  std::shared_ptr<std::FILE> file_;
  std::optional<std::uint64_t> left_in_file_;
  std::string peeked_;
  std::size_t peeked_start_ = 0;
};

}  // namespace penta::io
