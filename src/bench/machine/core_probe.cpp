#include "bench/machine/core_probe.hpp"

#include <algorithm>
#include <chrono>
#include <cstdint>

namespace penta {
namespace {

constexpr std::uint64_t probe_steps = 30'000;

/// An interrupt seldom hits more than one.
constexpr int probe_tries = 3;

[[gnu::noinline, gnu::aligned(64)]] void add_in_eight_chains() {
  std::uint64_t a = 0, b = 0, c = 0, d = 0, e = 0, f = 0, g = 0, h = 0;
#pragma GCC unroll 4
  for (std::uint64_t step = 0; step < probe_steps; ++step) {
    a += step, b ^= step, c += step, d ^= step, e += step, f ^= step, g += step, h ^= step;
    // Keeps the compiler from working the sums out, or joining them in a vector.
    asm volatile("" : "+r"(a), "+r"(b), "+r"(c), "+r"(d), "+r"(e), "+r"(f), "+r"(g), "+r"(h));
  }
}

}  // namespace

double time_core_probe() {
  using Clock = std::chrono::steady_clock;
  auto best = Clock::duration::max();
  for (int attempt = 0; attempt < probe_tries; ++attempt) {
    const Clock::time_point start = Clock::now();
    add_in_eight_chains();
    best = std::min(best, Clock::now() - start);
  }
  return std::chrono::duration<double>(best).count();
}

}  // namespace penta
