#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

#include "io/columns.hpp"

namespace penta::io {

/// The `width` names in a line that was typed more freely than the data below it.
std::optional<Names> loose_names(std::string_view line, std::size_t width);

}  // namespace penta::io
