#include "io/npy.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <numeric>

#include <penta/error.hpp>

#include "io/wording.hpp"

namespace penta::io {
namespace {

constexpr std::string_view npy_magic = "\x93NUMPY";
constexpr std::string_view kind_letters = "biuf";  ///< in the order of NpyKind
constexpr std::size_t longest_dictionary = 65535;
constexpr std::int64_t most_elements = std::int64_t{1} << 56;

[[noreturn]] void refuse_dictionary(const Input& input, std::string_view at) {
  throw InputError(fmt::format("{} has a damaged .npy header, at '{}'", input.name(),
                               printable(at.substr(0, 20))));
}

void read_element_type(std::string_view value, const Input& input, NpyHeader& header) {
  if (value.find_first_of("'[") != 0) refuse_dictionary(input, value);
  const std::string_view descr = value.substr(1, value.find('\'', 1) - 1);
  const std::string_view code = descr.substr(descr.find_first_of("<>|=") == 0 ? 1 : 0);
  constexpr std::array known{"b1", "i1", "i2", "i4", "i8", "u1",
                             "u2", "u4", "u8", "f2", "f4", "f8"};
  if (value.starts_with('[') || std::ranges::count(known, code) == 0) {
    std::string what = fmt::format("elements of type '{}'", printable(descr));
    if (code.starts_with('c')) what = "complex numbers";
    if (code.starts_with('O')) what = "Python objects";
    if (code.find_first_of("US") == 0) what = "text";
    if (value.starts_with('[')) what = "records with named fields";
    throw InputError(
        fmt::format("{} holds {}; save an array of integers, or of floats of up to 64 bits",
                    input.name(), what));
  }
  header.big_endian = descr.starts_with('>');
  header.kind = static_cast<NpyKind>(kind_letters.find(code[0]));
  header.element_bytes = code[1] - '0';
}

/// Reads {'descr': '<f8', 'fortran_order': False, 'shape': (2, 3), }, with its keys in any order.
NpyHeader parse_dictionary(std::string text, const Input& input) {
  std::ranges::replace(text, '"', '\'');
  std::erase_if(text, [](char c) { return c == ' ' || c == '\t' || c == '\n'; });
  const auto value_of = [&](std::string_view key) {
    const std::size_t at = text.find(key);
    if (at == std::string::npos || at != text.rfind(key) || !text.ends_with('}'))
      refuse_dictionary(input, text);
    return std::string_view(text).substr(at + key.size());
  };
  NpyHeader header;
  read_element_type(value_of("'descr':"), input, header);
  const std::string_view order = value_of("'fortran_order':");
  header.fortran_order = order.starts_with("True");
  if (!header.fortran_order && !order.starts_with("False")) refuse_dictionary(input, order);
  for (std::string_view rest = value_of("'shape':("); !rest.starts_with(')');) {
    std::int64_t& extent = header.shape.emplace_back(-1);  // it stays so if the number is too long
    const char* end = std::from_chars(rest.data(), rest.data() + rest.size(), extent).ptr;
    if (end == rest.data()) refuse_dictionary(input, rest);
    rest.remove_prefix(end - rest.data() + (*end == 'L' ? 1 : 0));  // Python 2 wrote 3L
    if (rest.find_first_of(",)") != 0) refuse_dictionary(input, rest);
    if (rest.starts_with(',')) rest.remove_prefix(1);
  }
  return header;
}

std::string take_header_bytes(Input& input, std::size_t count) {
  std::string bytes(count, '\0');
  if (input.read(bytes.data(), count) < count) {
    throw InputError(input.name() + " is truncated: it ends inside its .npy header");
  }
  return bytes;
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
    if (extent < 0 || extent > most_elements / size)
      refuse("claims an impossible shape, " + header.shape_name());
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
  return std::reduce(shape.begin(), shape.end(), std::int64_t{1}, std::multiplies());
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
  if (!is_npy(input)) {
    input.require_text();  // this names an empty file or an archive
    throw InputError(input.name() + " is not a .npy file; numpy.save writes one");
  }
  const int version = static_cast<unsigned char>(take_header_bytes(input, 8)[npy_magic.size()]);
  if (version < 1 || version > 3) {
    throw InputError(
        fmt::format("{} is in .npy version {}, but only 1 to 3 are known", input.name(), version));
  }
  std::uint32_t length = 0;  // little-endian, like the host
  take_header_bytes(input, version == 1 ? 2 : 4)
      .copy(reinterpret_cast<char*>(&length), sizeof length);
  if (length > longest_dictionary) {
    throw InputError(
        fmt::format("{} has a damaged .npy header, of {} bytes", input.name(), length));
  }
  NpyHeader header = parse_dictionary(take_header_bytes(input, length), input);
  require_sound_shape(header, input);
  return header;
}

std::string format_npy_header(const NpyHeader& header) {
  constexpr std::size_t alignment = 64;
  constexpr std::size_t preamble = npy_magic.size() + 4;
  std::string dictionary =
      fmt::format("{{'descr': '<{}{}', 'fortran_order': False, 'shape': {}, }}",
                  kind_letters[static_cast<std::size_t>(header.kind)], header.element_bytes,
                  header.shape_name());
  dictionary.append(alignment - 1 - (preamble + dictionary.size()) % alignment, ' ');
  dictionary += '\n';
  std::string bytes(npy_magic);
  bytes += {1, 0, static_cast<char>(dictionary.size() % 256),
            static_cast<char>(dictionary.size() / 256)};
  return bytes + dictionary;
}

}  // namespace penta::io
