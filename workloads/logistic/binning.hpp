#pragma once

#include <bit>
#include <cmath>
#include <cstdint>
#include <cstring>

#include "workloads/logistic/problem.hpp"

namespace penta::logistic {

/// Finds the bin of x with one fused multiply-add and no conversion to an integer, which takes a
/// GPU four times as long. Adding a power of two above the number of bins fixes the exponent of
/// the sum, so the leading bits of its mantissa are the whole part of (x + 2) * bins / 4.
///
/// That gives a slot: bin b is slot b + 1, and x = 2 has a slot of its own after the last bin's.
/// No x has slot 0, which leaves it for iterates that are not to be counted.
class Binning {
 public:
  explicit Binning(int bins)
      : bins_(bins),
        shift_(mantissa_bits - slot_bits(bins)),
        mask_((1U << slot_bits(bins)) - 1),
        scale_(bins / (2 * bound)),
        offset_(std::ldexp(1.0, slot_bits(bins)) + 1 + bins / 2.0) {}

  [[nodiscard]] PENTA_HOST_DEVICE int slots() const { return bins_ + 2; }
  [[nodiscard]] PENTA_HOST_DEVICE std::uint32_t mask() const { return mask_; }

  /// The slot times 2^StrideBits, among other bits that `mask() << StrideBits` removes. The one
  /// shift thus also turns the slot into an offset.
  template <int StrideBits = 0>
  [[nodiscard]] PENTA_HOST_DEVICE std::uint64_t unmasked_slot(double x) const {
    const double sum = std::fma(x, scale_, offset_);
    std::uint64_t bits = 0;
    std::memcpy(&bits, &sum, sizeof bits);
    return bits >> (shift_ - StrideBits);
  }

  [[nodiscard]] PENTA_HOST_DEVICE int bin_of_slot(int slot) const {
    return (slot < bins_ ? slot : bins_) - 1;
  }

  [[nodiscard]] PENTA_HOST_DEVICE int bin(double x) const {
    return bin_of_slot(static_cast<int>(unmasked_slot(x) & mask_));
  }

 private:
  static constexpr int mantissa_bits = 52;

  static int slot_bits(int bins) {
    return static_cast<int>(std::bit_width(static_cast<unsigned>(bins) + 1));
  }

  int bins_;
  int shift_;
  std::uint32_t mask_;
  double scale_;
  double offset_;
};

}  // namespace penta::logistic
