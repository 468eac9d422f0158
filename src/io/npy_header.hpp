#pragma once

/// The opening of a .npy file: magic, version, length, and a Python dictionary.

#include <string>

#include "io/npy.hpp"

namespace penta::io {

/// Leaves `input` at the first element.
NpyHeader read_npy_header(Input& input);

/// The bytes before the first element, in version 1.0.
std::string format_npy_header(const NpyHeader& header);

}  // namespace penta::io
