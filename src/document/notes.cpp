#include "document/notes.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <sstream>
#include <utility>

#include <penta/error.hpp>

namespace penta::report {
namespace {

bool is_utf8(const std::string& text) {
  try {
    return !nlohmann::json(text).dump().empty();
  } catch (const nlohmann::json::type_error&) {
    return false;
  }
}

}  // namespace

void require_text(const std::string& text, const std::string& source) {
  if (is_utf8(text) && text.find('\0') == std::string::npos) return;
  throw InputError(source + " is not plain text in UTF-8; save or type it in that encoding");
}

Document parse_notes(std::string_view text) {
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  if (text.starts_with(byte_order_mark)) text.remove_prefix(byte_order_mark.size());
  std::istringstream lines{std::string(text)};
  const char line_end = text.find('\n') == std::string_view::npos ? '\r' : '\n';

  Document document;
  // The lines of one paragraph, list or block are gathered at a time.
  Paragraph paragraph;
  Bullets list;
  Commands block;
  const auto end_block = [&] {
    document.add(std::exchange(paragraph, {}));
    document.add(std::exchange(list, {}));
    document.add(std::exchange(block, {}));
  };
  bool in_fence = false;
  for (std::string line; std::getline(lines, line, line_end);) {
    line.erase(line.find_last_not_of(" \t\r") + 1);
    const std::string words = line.substr(std::min(line.find_first_not_of(" \t"), line.size()));
    const std::size_t hashes = std::min(words.find_first_not_of('#'), words.size());
    if (words.starts_with("```")) {
      end_block();
      in_fence = !in_fence;
    } else if (in_fence) {
      block.lines.push_back(line);
    } else if (words.empty()) {
      end_block();
    } else if (hashes > 0 && words.substr(hashes).starts_with(' ')) {
      end_block();
      // Document::heading() would drop a heading that has nothing under it.
      document.add(Heading{hashes == 1 ? 1 : 2, words.substr(hashes + 1)});
    } else if (words.starts_with("- ") || words.starts_with("* ")) {
      list.items.push_back(words.substr(2));
    } else {
      std::string& running = list.items.empty() ? paragraph.text : list.items.back();
      running += (running.empty() ? "" : " ") + words;
    }
  }
  end_block();
  return document;
}

}  // namespace penta::report
