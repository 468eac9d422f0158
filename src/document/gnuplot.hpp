#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace penta::gnuplot {

/// A string literal that gnuplot takes as text: no backquote, macro or line break in it acts.
/// Scripts also say `noenhanced` wherever they show users' text.
std::string quoted(std::string_view text);

/// Throws ResourceError, saying what to install, without gnuplot. Call it before the slow work.
void require();

/// Runs `script` in `folder`, where its data files are, and writes the picture whole or not at all.
/// The script sets neither terminal nor output.
void render_png(const std::string& script, const std::filesystem::path& folder,
                const std::filesystem::path& picture, int width, int height);

}  // namespace penta::gnuplot
