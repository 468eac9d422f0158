#pragma once

/// Loops that do nothing but keep one part of a core busy.

#include <cstddef>
#include <cstdint>

namespace penta::peaks {

/// Independent sums: more than an FMA's latency times the FMA units, fewer than the registers.
inline constexpr int simd_chains = 12;

/// read() takes a multiple of this many bytes.
inline constexpr std::size_t read_granule = 4096;

struct SimdLoops {
  const char* isa;
  int vector_bytes;
  /// `steps` times simd_chains fused multiply-adds of whole vectors.
  void (*fma_f64)(std::int64_t steps);
  void (*fma_f32)(std::int64_t steps);
  /// Loads every byte once. The data is aligned to a page.
  void (*read)(const std::byte* data, std::size_t bytes);
};

/// For the widest vectors of the processor that is running.
SimdLoops widest_simd_loops();

}  // namespace penta::peaks
