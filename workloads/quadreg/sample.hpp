#pragma once

/// The built-in sample: y = 1.5x² + 3.5x + 9 with noise in ±3, for x in [-1, 1], to two decimals.
/// With seed 1, its first sample_rows lines are the data set p6.data of Oregon State's CS 475/575.

#include <cstdint>
#include <filesystem>

#include "workloads/quadreg/pairs.hpp"

namespace penta::quadreg {

inline constexpr std::int64_t sample_rows = 4194304;

/// The numbers that the text holds.
Data make_sample(std::int64_t rows, std::uint64_t seed, Precision precision);

/// Writes the first `rows` lines, whole or not at all.
void write_sample(const std::filesystem::path& path, std::int64_t rows);

}  // namespace penta::quadreg
