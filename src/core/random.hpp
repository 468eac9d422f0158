#pragma once

#include <cstdint>

namespace penta {

/// Random numbers as a pure function of a counter, so that any thread on any back end can draw
/// number i and get the same bits. It is the SplitMix64 generator, started at a hash of the seed.
class CounterRandom {
 public:
  /// Streams of one seed are unrelated: use one for each array.
  constexpr CounterRandom(std::uint64_t seed, std::uint64_t stream)
      : start_(mix(mix(seed + increment) + stream)) {}

  [[nodiscard]] constexpr std::uint64_t bits(std::uint64_t counter) const {
    return mix(start_ + (counter + 1) * increment);
  }

  /// Uniform in [0, 1).
  [[nodiscard]] constexpr double unit(std::uint64_t counter) const {
    return static_cast<double>(bits(counter) >> 11U) * 0x1p-53;
  }

  /// Uniform in [-1, 1). Exact, so fusing its multiply and add changes nothing.
  [[nodiscard]] constexpr double symmetric(std::uint64_t counter) const {
    return 2 * unit(counter) - 1;
  }

 private:
  static constexpr std::uint64_t increment = 0x9e3779b97f4a7c15;

  static constexpr std::uint64_t mix(std::uint64_t z) {
    z = (z ^ (z >> 30U)) * 0xbf58476d1ce4e5b9;
    z = (z ^ (z >> 27U)) * 0x94d049bb133111eb;
    return z ^ (z >> 31U);
  }

  std::uint64_t start_;
};

}  // namespace penta
