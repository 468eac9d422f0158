#include "document/gnuplot.hpp"

#include <fmt/format.h>

#include <penta/error.hpp>

#include "io/files.hpp"
#include "io/process.hpp"

namespace penta::gnuplot {
namespace {

/// Gnuplot ends its complaint with the reason, after the offending line and a caret.
std::string last_line(std::string text) {
  text.erase(text.find_last_not_of(" \n") + 1);
  return text.substr(text.find_last_of('\n') + 1);
}

}  // namespace

std::string quoted(std::string_view text) {
  constexpr std::string_view active = "\"'`@\\";
  std::string literal = "\"";
  for (const char character : text) {
    const auto code = static_cast<unsigned char>(character);
    if (active.find(character) != std::string_view::npos) {
      literal += fmt::format("\\{:04o}", code);  // after a zero, gnuplot reads four octal digits
    } else {
      literal += code < ' ' ? ' ' : character;
    }
  }
  return literal + '"';
}

void require() {
  if (is_installed("gnuplot")) return;
  throw ResourceError(
      "pictures need gnuplot, which is not on the PATH; install it with "
      "`apt install gnuplot-nox` or `conda install -c conda-forge gnuplot`");
}

void render_png(const std::string& script, const std::filesystem::path& folder,
                const std::filesystem::path& picture, int width, int height) {
  require();
  const Finished finished =
      run_command({.arguments = {"gnuplot", "--default-settings"},
                   .folder = folder,
                   .input = fmt::format("set encoding utf8\nset terminal pngcairo size {},{}\n{}\n",
                                        width, height, script)});
  if (finished.status != 0 || finished.out.empty()) {
    throw ResourceError(
        fmt::format("gnuplot could not draw {}: {}", picture.string(), last_line(finished.err)));
  }
  write_file(picture, finished.out);
}

}  // namespace penta::gnuplot
