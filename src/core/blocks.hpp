#pragma once

#include <cstdint>

namespace penta {

/// The most threads in a team on any CUDA device. Host back ends keep the same limit, so that a
/// command or plan that runs on one back end runs on all.
inline constexpr int max_block = 1024;

/// How many blocks of `size` cover `count` items.
constexpr std::int64_t blocks_to_cover(std::int64_t count, std::int64_t size) {
  return (count + size - 1) / size;
}

/// The least multiple of `unit` that is not below `count`.
constexpr std::int64_t round_up(std::int64_t count, std::int64_t unit) {
  return blocks_to_cover(count, unit) * unit;
}

}  // namespace penta
