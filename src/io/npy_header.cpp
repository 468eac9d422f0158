#include "io/npy_header.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <set>

#include <penta/error.hpp>

#include "io/wording.hpp"

namespace penta::io {
namespace {

constexpr std::string_view npy_magic = "\x93NUMPY";
constexpr std::string_view kind_letters = "biuf";  ///< in the order of NpyKind
constexpr std::size_t longest_dictionary = 65535;
constexpr std::int64_t most_elements = std::int64_t{1} << 56;

/// Reads the dictionary, such as {'descr': '<f8', 'fortran_order': False, 'shape': (2, 3), }.
class DictionaryParser {
 public:
  DictionaryParser(std::string_view text, std::string_view file) : rest_(text), file_(file) {}

  NpyHeader parse() {
    std::set<std::string_view> keys;
    expect("{");
    while (!accept("}")) {
      const std::string_view key = string();
      if (!keys.insert(key).second) damaged();
      expect(":");
      value_of(key);
      if (!accept(",") && !rest_.starts_with('}')) damaged();
    }
    if (keys.size() != 3) damaged();
    return header_;
  }

 private:
  [[noreturn]] void damaged() const {
    throw InputError(fmt::format("{} has a damaged .npy header, at '{}'", file_,
                                 printable(rest_.substr(0, 20))));
  }

  void skip_space() {
    rest_.remove_prefix(std::min(rest_.find_first_not_of(" \t\n"), rest_.size()));
  }

  bool accept(std::string_view word) {
    skip_space();
    if (!rest_.starts_with(word)) return false;
    rest_.remove_prefix(word.size());
    return true;
  }

  void expect(std::string_view word) {
    if (!accept(word)) damaged();
  }

  std::string_view string() {
    const char quote = accept("\"") ? '"' : '\'';
    if (quote == '\'') expect("'");
    const std::string_view text = rest_.substr(0, rest_.find(quote));
    if (text.size() == rest_.size()) damaged();
    rest_.remove_prefix(text.size() + 1);
    return text;
  }

  void value_of(std::string_view key) {
    if (key == "descr") {
      element_type();
    } else if (key == "shape") {
      shape();
    } else if (key == "fortran_order") {
      header_.fortran_order = accept("True");
      if (!header_.fortran_order) expect("False");
    } else {
      damaged();
    }
  }

  void element_type() {
    if (accept("[")) refuse_type("records with named fields");
    const std::string_view descr = string();
    std::string_view code = descr;
    if (code.find_first_of("<>|=") == 0) code.remove_prefix(1);
    constexpr std::array known{"b1", "i1", "i2", "i4", "i8", "u1",
                               "u2", "u4", "u8", "f2", "f4", "f8"};
    if (std::find(known.begin(), known.end(), code) == known.end()) {
      if (code.starts_with('c')) refuse_type("complex numbers");
      if (code.starts_with('O')) refuse_type("Python objects");
      if (code.find_first_of("US") == 0) refuse_type("text");
      refuse_type(fmt::format("elements of type '{}'", printable(descr)));
    }
    header_.big_endian = descr.starts_with('>');
    header_.kind = static_cast<NpyKind>(kind_letters.find(code[0]));
    header_.element_bytes = code[1] - '0';
  }

  [[noreturn]] void refuse_type(std::string_view what) const {
    throw InputError(fmt::format(
        "{} holds {}; save an array of integers, or of floats of up to 64 bits", file_, what));
  }

  void shape() {
    expect("(");
    while (!accept(")")) {
      std::int64_t extent = 0;
      const auto [end, error] = std::from_chars(rest_.data(), rest_.data() + rest_.size(), extent);
      if (error == std::errc::invalid_argument) damaged();
      if (error != std::errc{} || extent < 0) {
        throw InputError(fmt::format("{} claims an impossible shape, with an extent of {}", file_,
                                     printable(rest_.substr(0, end - rest_.data()))));
      }
      rest_.remove_prefix(end - rest_.data());
      accept("L");  // as Python 2 wrote it
      header_.shape.push_back(extent);
      if (!accept(",") && !rest_.starts_with(')')) damaged();
    }
  }

  std::string_view rest_;
  std::string_view file_;
  NpyHeader header_;
};

std::string take_header_bytes(Input& input, std::size_t count) {
  std::string bytes(count, '\0');
  if (input.read(bytes.data(), count) < count) {
    throw InputError(input.name() + " is truncated: it ends inside its .npy header");
  }
  return bytes;
}

void require_npy_magic(Input& input) {
  if (is_npy(input)) return;
  if (input.peek(1).empty()) throw InputError(input.name() + " is empty");
  if (input.peek(4) == "PK\3\4") {
    throw InputError(input.name() +
                     " is a zip archive, such as .npz; save each array by numpy.save");
  }
  throw InputError(input.name() + " is not a .npy file; numpy.save writes one");
}

void require_sound_shape(const NpyHeader& header, const Input& input) {
  const auto refuse = [&](const std::string& why) {
    throw InputError(fmt::format("{} {}", input.name(), why));
  };
  if (header.shape.size() > 2) {
    refuse(fmt::format("has {} dimensions, but at most two can be read", header.shape.size()));
  }
  std::int64_t size = 1;
  for (const std::int64_t extent : header.shape) {
    if (extent == 0) refuse("is empty: its shape is " + header.shape_name());
    if (extent > most_elements / size) refuse("claims an impossible shape, " + header.shape_name());
    size *= extent;
  }
  const auto needed = static_cast<std::uint64_t>(size * header.element_bytes);
  const std::uint64_t there = input.remaining().value_or(needed);
  if (there != needed) {
    refuse(fmt::format("{}: {} of shape {} takes {} bytes, but {} follow the header",
                       there < needed ? "is truncated" : "holds more than one array, or is damaged",
                       header.type_name(), header.shape_name(), needed, there));
  }
}

}  // namespace

std::int64_t NpyHeader::size() const {
  std::int64_t size = 1;
  for (const std::int64_t extent : shape) size *= extent;
  return size;
}

std::optional<Precision> NpyHeader::precision() const {
  if (kind != NpyKind::real) return std::nullopt;
  return element_bytes == 8 ? Precision::f64 : Precision::f32;
}

std::string NpyHeader::type_name() const {
  if (kind == NpyKind::boolean) return "bool";
  constexpr std::array stems{"", "int", "uint", "float"};
  return fmt::format("{}{}", stems[static_cast<std::size_t>(kind)], element_bytes * 8);
}

std::string NpyHeader::shape_name() const {
  return fmt::format("({}{})", fmt::join(shape, ", "), shape.size() == 1 ? "," : "");
}

bool is_npy(Input& input) { return input.peek(npy_magic.size()) == npy_magic; }

NpyHeader read_npy_header(Input& input) {
  require_npy_magic(input);
  const int version = static_cast<unsigned char>(take_header_bytes(input, 8)[npy_magic.size()]);
  if (version < 1 || version > 3) {
    throw InputError(
        fmt::format("{} is in .npy version {}, but only 1 to 3 are known", input.name(), version));
  }
  const std::string length_bytes = take_header_bytes(input, version == 1 ? 2 : 4);
  std::size_t length = 0;
  for (auto byte = length_bytes.rbegin(); byte != length_bytes.rend(); ++byte) {
    length = length * 256 + static_cast<unsigned char>(*byte);
  }
  if (length > longest_dictionary) {
    throw InputError(
        fmt::format("{} has a damaged .npy header, of {} bytes", input.name(), length));
  }
  NpyHeader header = DictionaryParser(take_header_bytes(input, length), input.name()).parse();
  require_sound_shape(header, input);
  return header;
}

std::string format_npy_header(const NpyHeader& header) {
  constexpr std::size_t alignment = 64;
  constexpr std::size_t preamble = npy_magic.size() + 4;
  std::string dictionary = fmt::format(
      "{{'descr': '{}{}{}', 'fortran_order': {}, 'shape': {}, }}", header.big_endian ? '>' : '<',
      kind_letters[static_cast<std::size_t>(header.kind)], header.element_bytes,
      header.fortran_order ? "True" : "False", header.shape_name());
  dictionary.append(alignment - 1 - (preamble + dictionary.size()) % alignment, ' ');
  dictionary += '\n';
  std::string bytes(npy_magic);
  bytes += {1, 0, static_cast<char>(dictionary.size() % 256),
            static_cast<char>(dictionary.size() / 256)};
  return bytes + dictionary;
}

}  // namespace penta::io
