#pragma once

/// What must hold for any bytes at all. These throw std::logic_error where it does not, and let any
/// exception but InputError through. The fuzz targets and the property tests call them.

#include <cstdint>
#include <string>

namespace penta::io {

/// The bits of `settings` choose the options.
void check_table_reader(const std::string& bytes, std::uint8_t settings);

void check_npy_reader(const std::string& bytes);

}  // namespace penta::io
