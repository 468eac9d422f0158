/// Each loop is written once in the compiler's generic vectors, and inlined into a function for
/// each instruction set.

#include "bench/machine/arch/simd_loops.hpp"

namespace penta::peaks {
namespace {

template <class T, int Bytes>
[[gnu::always_inline]] inline void fma_loop(std::int64_t steps) {
  using Vector [[gnu::vector_size(Bytes)]] = T;
  volatile T opaque = 0.75;  // keeps the compiler from working the loop out, or dropping it
  const Vector factor = Vector{} + T{opaque};
  const Vector term = Vector{} + T{opaque};
  Vector chains[simd_chains];
  for (Vector& chain : chains) chain = Vector{} + T{opaque};
  for (std::int64_t step = 0; step < steps; ++step) {
#pragma GCC unroll 16
    for (Vector& chain : chains) chain = chain * factor + term;
  }
  Vector sum{};
  for (const Vector& chain : chains) sum += chain;
  for (std::size_t lane = 0; lane < Bytes / sizeof(T); ++lane) opaque = sum[lane];
}

/// A core's prefetchers fetch more when it reads at several places at once. They stop at the end of
/// each page, which prefetch instructions do not.
template <int Bytes, class T = std::uint64_t>
[[gnu::always_inline]] inline void read_loop(const std::byte* data, std::size_t bytes,
                                             ReadPattern pattern) {
  using Vector [[gnu::vector_size(Bytes), gnu::may_alias]] = T;
  constexpr std::size_t line_bytes = 64;
  constexpr std::size_t turn_bytes = 2 * line_bytes;
  const std::size_t length = bytes / pattern.streams;
  Vector sum{};
  for (std::size_t offset = 0; offset < length; offset += turn_bytes) {
    for (std::size_t stream = 0; stream < pattern.streams; ++stream) {
      const std::byte* turn = data + stream * length + offset;
      for (std::size_t line = 0; line < turn_bytes; line += line_bytes) {
        const auto* ahead = reinterpret_cast<const void*>(reinterpret_cast<std::uintptr_t>(turn) +
                                                          line + pattern.lead_bytes);
        if (pattern.to_second_level) {
          __builtin_prefetch(ahead, 0, 2);
        } else if (pattern.lead_bytes != 0) {
          __builtin_prefetch(ahead, 0, 3);
        }
      }
      const auto* vectors = reinterpret_cast<const Vector*>(turn);
      for (std::size_t i = 0; i < turn_bytes / Bytes; ++i) sum += vectors[i];
    }
  }
  [[maybe_unused]] volatile T kept = 0;
  for (std::size_t lane = 0; lane < Bytes / sizeof(T); ++lane) kept = sum[lane];
}

template <class T>
void fma_baseline(std::int64_t steps) {
  fma_loop<T, 16>(steps);
}

void read_baseline(const std::byte* data, std::size_t bytes, ReadPattern pattern) {
  read_loop<16>(data, bytes, pattern);
}

#ifdef __x86_64__

template <class T>
[[gnu::target("avx2,fma")]] void fma_avx2(std::int64_t steps) {
  fma_loop<T, 32>(steps);
}

template <class T>
[[gnu::target("avx512f")]] void fma_avx512(std::int64_t steps) {
  fma_loop<T, 64>(steps);
}

[[gnu::target("avx2")]] void read_avx2(const std::byte* data, std::size_t bytes,
                                       ReadPattern pattern) {
  read_loop<32>(data, bytes, pattern);
}

[[gnu::target("avx512f")]] void read_avx512(const std::byte* data, std::size_t bytes,
                                            ReadPattern pattern) {
  read_loop<64>(data, bytes, pattern);
}

#endif

}  // namespace

SimdLoops widest_simd_loops() {
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx512f")) {
    return {"avx512", 64, fma_avx512<double>, fma_avx512<float>, read_avx512};
  }
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma")) {
    return {"avx2", 32, fma_avx2<double>, fma_avx2<float>, read_avx2};
  }
#endif
  return {"baseline", 16, fma_baseline<double>, fma_baseline<float>, read_baseline};
}

}  // namespace penta::peaks
