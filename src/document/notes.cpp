#include "document/notes.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <sstream>
#include <utility>

#include <penta/error.hpp>

namespace penta::report {
namespace {

/// Gathers the lines of one paragraph, list or block at a time.
class NotesParser {
 public:
  void add_line(const std::string& line) {
    const std::string text = line.substr(std::min(line.find_first_not_of(" \t"), line.size()));
    const std::size_t hashes = std::min(text.find_first_not_of('#'), text.size());
    if (text.starts_with("```")) {
      end_block();
      in_fence_ = !in_fence_;
    } else if (in_fence_) {
      block_.lines.push_back(line);
    } else if (text.empty()) {
      end_block();
    } else if (hashes > 0 && text.substr(hashes).starts_with(' ')) {
      end_block();
      // Document::heading() would drop a heading that has nothing under it.
      document_.add(Heading{hashes == 1 ? 1 : 2, text.substr(hashes + 1)});
    } else if (text.starts_with("- ") || text.starts_with("* ")) {
      list_.items.push_back(text.substr(2));
    } else {
      std::string& running = list_.items.empty() ? paragraph_.text : list_.items.back();
      running += (running.empty() ? "" : " ") + text;
    }
  }

  Document finish() && {
    end_block();
    return std::move(document_);
  }

 private:
  void end_block() {
    document_.add(std::exchange(paragraph_, {}));
    document_.add(std::exchange(list_, {}));
    document_.add(std::exchange(block_, {}));
  }

  Document document_;
  Paragraph paragraph_;
  Bullets list_;
  Commands block_;
  bool in_fence_ = false;
};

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
  NotesParser parser;
  for (std::string line; std::getline(lines, line, line_end);) {
    line.erase(line.find_last_not_of(" \t\r") + 1);
    parser.add_line(line);
  }
  return std::move(parser).finish();
}

}  // namespace penta::report
