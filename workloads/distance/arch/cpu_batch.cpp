#include "workloads/distance/arch/cpu_batch.hpp"

#include <array>

#ifdef __AVX2__
#include <immintrin.h>
#endif

namespace penta::distance {
namespace {

/// Two sums with no carry: that of the squares, which may wrap, and that of their upper halves,
/// which cannot, and so tells how often the first one did.
struct WrappingSums {
  std::uint64_t squares = 0;
  std::uint64_t upper_halves = 0;
};

#ifdef __AVX2__
/// The compiler's own vectors for the plain loop below are too slow to keep up with memory.
WrappingSums sum_integers(const std::int32_t* p, const std::int32_t* q) {
  using Vector [[gnu::vector_size(32)]] = std::uint64_t;
  const auto load = [](const std::int32_t* from) {
    return _mm256_loadu_si256(reinterpret_cast<const __m256i*>(from));
  };
  Vector squares{};
  Vector upper_halves{};
  for (int i = 0; i < cpu_batch; i += 8) {
    const __m256i gaps = _mm256_sub_epi32(_mm256_max_epi32(load(p + i), load(q + i)),
                                          _mm256_min_epi32(load(p + i), load(q + i)));
    for (const __m256i every_other : {gaps, _mm256_srli_epi64(gaps, 32)}) {
      const auto square = reinterpret_cast<Vector>(_mm256_mul_epu32(every_other, every_other));
      squares += square;
      upper_halves += square >> 32U;
    }
  }
  const auto total = [](Vector lanes) { return lanes[0] + lanes[1] + lanes[2] + lanes[3]; };
  return {total(squares), total(upper_halves)};
}
#else
WrappingSums sum_integers(const std::int32_t* p, const std::int32_t* q) {
  WrappingSums sums;
  for (int i = 0; i < cpu_batch; ++i) {
    const std::uint64_t square = squared_difference(p[i], q[i], 1);
    sums.squares += square;
    sums.upper_halves += square >> 32U;
  }
  return sums;
}
#endif

}  // namespace

ExactSum sum_batch(const std::int32_t* p, const std::int32_t* q, double /*scale*/) {
  const auto [squares, upper_halves] = sum_integers(p, q);
  ExactSum sum{.low = upper_halves << 32U, .high = upper_halves >> 32U};
  sum += squares - sum.low;
  return sum;
}

/// Each lane adds only a few terms, so plain addition loses no more than a few last bits.
template <class Real>
double sum_batch(const Real* p, const Real* q, double scale) {
  constexpr int width = 16;
  std::array<double, width> lanes{};
  for (int i = 0; i < cpu_batch; i += width) {
    for (int k = 0; k < width; ++k) lanes[k] += squared_difference(p[i + k], q[i + k], scale);
  }
  for (int half = width / 2; half > 0; half /= 2) {
    for (int k = 0; k < half; ++k) lanes[k] += lanes[k + half];
  }
  return lanes[0];
}

template double sum_batch(const float*, const float*, double);
template double sum_batch(const double*, const double*, double);

}  // namespace penta::distance
