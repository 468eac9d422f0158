#include "io/text/head.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include <penta/error.hpp>

#include "core/text.hpp"
#include "io/text/lines.hpp"
#include "io/wording.hpp"

namespace penta::io {
namespace {

using namespace std::string_view_literals;

constexpr std::size_t usual_head_bytes = std::size_t{256} << 10U;
constexpr std::size_t most_head_bytes = 4 * line_limit;
constexpr std::size_t sampled_rows = 200;

struct Signature {
  std::string_view start;
  std::string_view verdict;
};

constexpr std::string_view utf16_verdict = "is UTF-16 text; save it as UTF-8";
constexpr std::array signatures{
    Signature{"\xff\xfe\0\0"sv, "is UTF-32 text; save it as UTF-8"},
    Signature{"\xff\xfe", utf16_verdict},
    Signature{"\xfe\xff", utf16_verdict},
    Signature{"PK\3\4", "is a binary zip archive, such as .xlsx or .npz; save it as CSV or .npy"},
    Signature{"\xd0\xcf\x11\xe0", "is a binary Excel workbook; save it as CSV"},
    Signature{"\x1f\x8b", "is binary, compressed by gzip; unpack it, or pipe zcat into -"},
};

void require_text(Input& input) {
  const std::string_view start = input.peek(4096);
  const auto refuse = [&](std::string_view verdict) {
    throw InputError(fmt::format("{} {}", input.name(), verdict));
  };
  if (start.empty()) refuse("is empty");
  for (const Signature& signature : signatures) {
    if (start.starts_with(signature.start)) refuse(signature.verdict);
  }
  const auto zeros = static_cast<std::size_t>(std::count(start.begin(), start.end(), '\0'));
  if (3 * zeros > start.size() && start.find("\0\0"sv) == std::string_view::npos) {
    refuse(utf16_verdict);
  }
  const auto controls =
      static_cast<std::size_t>(std::count_if(start.begin(), start.end(), [](unsigned char c) {
        return c < '\t' || (c > '\r' && c < ' ');
      }));
  if (zeros > 0 || 20 * controls > start.size()) {
    refuse("is a binary file, neither a text table nor .npy");
  }
}

/// Excel's way to state the separator.
std::optional<char> stated_separator(std::string_view line) {
  if (line.starts_with('"')) line.remove_prefix(1);
  if (line.size() < 5 || lower_case(line.substr(0, 4)) != "sep=") return std::nullopt;
  if (",;\t| "sv.find(line[4]) == std::string_view::npos) return std::nullopt;
  return line[4];
}

Head look_ahead(Input& input, std::size_t bytes, std::int64_t first_number) {
  const std::string_view text = input.peek(bytes);
  Head head{.source = input.name(), .is_whole_file = text.size() < bytes};
  std::size_t rows = 0;
  std::string_view comment;
  std::int64_t number = first_number;
  for (std::size_t at = 0; at < text.size() && !head.last_is_cut;) {
    Line line = line_at(text, at);
    if (line.text.size() > line_limit && !is_comment(line.text)) {
      line.text = line.text.substr(0, line.text.find_last_of(" \t;,|", usual_head_bytes));
      head.last_is_cut = true;
    } else if (!head.is_whole_file && line.next + quoted_cell_limit > text.size()) {
      break;
    }
    if (is_comment(line.text)) {
      comment = line.text;
    } else if (head.lines.empty() && stated_separator(line.text)) {
      head.separator = stated_separator(line.text);
    } else if (!trimmed(line.text).empty()) {
      head.lines.push_back({.text = line.text, .offset = at, .number = number, .comment = comment});
      comment = {};
      if (rows < sampled_rows) {
        head.sample_size = head.lines.size();
        if (line.text.find_first_of("0123456789") != std::string_view::npos) ++rows;
      }
    }
    number += line.height;
    at = line.next;
  }
  return head;
}

}  // namespace

std::int64_t skip_lines(Input& input, std::int64_t count) {
  std::int64_t skipped = 0;
  while (skipped < count) {
    const std::string_view text = input.peek(usual_head_bytes);
    if (text.empty()) break;
    const bool more = text.size() == usual_head_bytes;
    std::size_t at = 0;
    while (skipped < count && at < text.size()) {
      const std::size_t next = raw_line_at(text, at).next;
      if (more && next == text.size()) {
        at = next - 1;  // the line, or its CRLF, may go on
        break;
      }
      at = next;
      ++skipped;
    }
    input.skip(at);
  }
  return skipped;
}

Head read_head(Input& input, std::int64_t skip_rows) {
  require_text(input);
  constexpr std::string_view byte_order_mark = "\ufeff";
  if (input.peek(byte_order_mark.size()) == byte_order_mark) input.skip(byte_order_mark.size());

  const std::int64_t skipped = skip_lines(input, skip_rows);
  if (skip_rows > 0 && input.peek(1).empty()) {
    throw InputError(fmt::format("{} has only {}, so --skip-rows {} leaves nothing", input.name(),
                                 counted(skipped, "line"), skip_rows));
  }
  Head head = look_ahead(input, usual_head_bytes, skipped + 1);
  if (!head.is_whole_file && head.sample_size == head.lines.size()) {
    head = look_ahead(input, most_head_bytes, skipped + 1);
  }
  if (!head.lines.empty()) return head;
  throw InputError(
      head.is_whole_file
          ? input.name() + " is empty, apart from blank lines and comments"
          : fmt::format("{} has no rows in its first {}; pass over them with --skip-rows",
                        input.name(), format_bytes(most_head_bytes)));
}

}  // namespace penta::io
