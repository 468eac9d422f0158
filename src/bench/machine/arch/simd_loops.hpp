#pragma once

/// Loops that do nothing but keep one part of a core busy.

#include <cstddef>
#include <cstdint>

namespace penta::peaks {

/// Independent sums: more than an FMA's latency times the FMA units, fewer than the registers.
inline constexpr int simd_chains = 12;

/// read() takes a multiple of this many bytes.
inline constexpr std::size_t read_granule = 16 * 4096;

/// A way to walk through memory. Which one is fastest differs from one processor to the next.
struct ReadPattern {
  std::size_t streams = 1;       ///< places that are read in turn: 1, 2, 4, 8 or 16
  std::size_t lead_bytes = 0;    ///< how far ahead it prefetches; 0 leaves that to the hardware
  bool to_second_level = false;  ///< whether a prefetch stops short of the first-level cache
};

struct SimdLoops {
  const char* isa;
  int vector_bytes;
  /// `steps` times simd_chains fused multiply-adds of whole vectors.
  void (*fma_f64)(std::int64_t steps);
  void (*fma_f32)(std::int64_t steps);
  /// Loads every byte once. The data is aligned to a page.
  void (*read)(const std::byte* data, std::size_t bytes, ReadPattern pattern);
};

/// For the widest vectors of the processor that is running.
SimdLoops widest_simd_loops();

}  // namespace penta::peaks
