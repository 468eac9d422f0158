#include "io/text/blocks.hpp"

#include <algorithm>

#include "io/text/lines.hpp"

namespace penta::io {
namespace {

/// The length of the lines that are sure to be whole, whatever follows `text`.
std::size_t whole_lines_in(std::string_view text) {
  if (text.find('"') == std::string_view::npos) {
    if (text.ends_with('\r')) text.remove_suffix(1);
    return text.find_last_of("\r\n") + 1;
  }
  // Only a walk from the start can tell the line breaks inside quoted cells.
  for (std::size_t length = 0;;) {
    const std::size_t next = line_at(text, length).next;
    if (next + quoted_cell_limit >= text.size()) return length;
    length = next;
  }
}

}  // namespace

bool BlockReader::next(TextBlock& block) {
  if (ended_) return false;
  std::vector<char>& buffer = block.buffer;
  std::size_t size = unfinished_.size();
  std::size_t length = 0;
  for (bool fresh = true; length == 0 && !ended_; fresh = false) {
    buffer.resize(std::max(buffer.size(), size + block_bytes + block_padding + 1));
    if (fresh) unfinished_.copy(buffer.data(), size);
    const std::size_t got = input_.read(buffer.data() + size, block_bytes);
    size += got;
    if (got < block_bytes) {
      ended_ = true;
      if (size == 0) return false;
      if (!is_line_end(buffer[size - 1])) buffer[size++] = '\n';
      length = size;
    } else {
      length = whole_lines_in({buffer.data(), size});
      ended_ = length == 0 && size > line_limit + quoted_cell_limit;
    }
  }
  unfinished_.assign(buffer.data() + length, size - length);
  std::fill_n(buffer.data() + length, block_padding, '\0');
  block.text = {buffer.data(), length};
  return true;
}

}  // namespace penta::io
