// Compiled without contraction: the sample's bytes depend on each float operation being rounded.

#include "workloads/quadreg/sample.hpp"

#include <fmt/compile.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <ostream>
#include <span>

#include "io/files.hpp"

namespace penta::quadreg {
namespace {

constexpr std::int64_t batch_rows = 2048;

/// The additive generator behind glibc's rand(): s[i] = s[i - 31] + s[i - 3].
class AdditiveRandom {
 public:
  explicit AdditiveRandom(std::uint64_t seed) {
    constexpr std::uint64_t modulus = 2147483647;
    constexpr int copied = 3;
    constexpr int discarded = 310;
    std::uint64_t value = seed % modulus == 0 ? modulus - 1 : seed % modulus;
    for (int i = 0; i < long_lag; ++i, value = value * 16807 % modulus) state_[i] = value;
    std::rotate(state_.begin(), state_.begin() + copied, state_.begin() + long_lag);
    next(discarded);
  }

  /// The next `count` states, of which a draw is the upper 31 bits.
  std::span<const std::uint32_t> next(std::int64_t count) {
    if (drawn_ > 0) std::copy_n(state_.begin() + drawn_, long_lag, state_.begin());
    for (std::int64_t i = long_lag; i < long_lag + count; ++i) {
      state_[i] = state_[i - long_lag] + state_[i - short_lag];
    }
    drawn_ = count;
    return std::span(state_).subspan(long_lag, count);
  }

 private:
  static constexpr int long_lag = 31;
  static constexpr int short_lag = 3;

  std::array<std::uint32_t, long_lag + 2 * batch_rows> state_{};
  std::int64_t drawn_ = 0;
};

float between(float low, float width, std::uint32_t state) {
  return low + static_cast<float>(static_cast<std::int32_t>(state >> 1U)) / 0x1p31F * width;
}

/// As printing and reading it back would. The product is exact, and ties go to even in both.
double to_two_decimals(float value) { return std::rint(100.0 * value) / 100; }

template <class Real>
void draw_batch(AdditiveRandom& random, std::int64_t rows, Real* xs, Real* ys) {
  const std::span<const std::uint32_t> states = random.next(2 * rows);
  for (std::int64_t row = 0; row < rows; ++row) {
    const float x = between(-1, 2, states[2 * row]);
    const float noise = between(-3, 6, states[2 * row + 1]);
    xs[row] = static_cast<Real>(to_two_decimals(x));
    ys[row] = static_cast<Real>(to_two_decimals(9 + 3.5F * x + 1.5F * x * x + noise));
  }
}

}  // namespace

Data make_sample(std::int64_t rows, std::uint64_t seed, Precision precision) {
  return with_real(precision, [&]<class Real>(Real /*precision*/) {
    Pairs<Real> pairs{HostArray<Real>(rows), HostArray<Real>(rows)};
    AdditiveRandom random(seed);
    for (std::int64_t first = 0; first < rows; first += batch_rows) {
      draw_batch(random, std::min(batch_rows, rows - first), &pairs.x[first], &pairs.y[first]);
    }
    return Data(std::move(pairs));
  });
}

void write_sample(const std::filesystem::path& path, std::int64_t rows) {
  write_file(path, [&](std::ostream& out) {
    AdditiveRandom random(1);
    std::array<double, batch_rows> x{};
    std::array<double, batch_rows> y{};
    fmt::memory_buffer lines;
    for (std::int64_t first = 0; first < rows && out; first += batch_rows) {
      const std::int64_t count = std::min(batch_rows, rows - first);
      draw_batch(random, count, x.data(), y.data());
      lines.clear();
      for (std::int64_t row = 0; row < count; ++row) {
        fmt::format_to(fmt::appender(lines), FMT_COMPILE("{:8.2f}  {:8.2f}\n"), x[row], y[row]);
      }
      out.write(lines.data(), static_cast<std::streamsize>(lines.size()));
    }
  });
}

}  // namespace penta::quadreg
