#pragma once

/// The GPU inner kernel for long float products. A TF32 tensor core reads 11 of a float's 24 bits,
/// so each operand is split into a head of 11 bits and a tail:
///
///   a b = head(a) head(b) + [tail(a) head(b) + a tail(b)]
///
/// The bracket is 2000 times smaller than the first term, so bfloat16's 8 bits are enough for it,
/// and one bfloat16 product of twice the depth does both of its terms.
///
/// Tensor cores round their sums toward zero, an error that would grow with the depth. So each step
/// starts from zero, and an ordinary addition takes it into the running sum.

#include "linalg/arch/gpu_tensor_f64.hpp"

namespace penta::linalg::gpu {

struct TensorSplit {
  using Element = float;
  using Real = float;
  static constexpr const char* name = "TF32 tensor cores with split floats";
  static constexpr int step = 16;
  static constexpr bool copies_async = true;

  /// The split costs a relative error of 6e-7, whatever the depth. From here on, that is less than
  /// a plain sum of floats loses.
  static constexpr Index least_depth = 2048;

  /// The tail of a smaller number would lose bits to underflow.
  static constexpr float smallest = 0x1p-112F;

  template <int Rows, int Cols>
  struct Operands : TensorOperands<float, Rows, Cols, step> {
    PENTA_DEVICE void multiply_into(WarpTile<Real, Rows, Cols>& sums) const {
#pragma unroll
      for (int i = 0; i < Rows / 16; ++i) {
        float product[Cols / 8][4] = {};
        add_to(product, this->a[i], correction);
        add_to(product, this->a[i], heads);
#pragma unroll
        for (int j = 0; j < Cols / 8; ++j) {
#pragma unroll
          for (int e = 0; e < 4; ++e) sums.block[i][j][e] += product[j][e];
        }
      }
    }

   private:
    template <class Term>
    PENTA_DEVICE void add_to(float (&product)[Cols / 8][4], const float* a, Term term) const {
#pragma unroll
      for (int k = 0; k < step / 8; ++k) {
#pragma unroll
        for (int j = 0; j < Cols / 8; ++j) term(product[j], a + 4 * k, this->b[j] + 2 * k);
      }
    }
  };

 private:
  static PENTA_DEVICE float head(float x) {
    constexpr unsigned kept_bits = 0xffffe000U;
    constexpr unsigned half_of_last = 0x1000U;
    return __uint_as_float((__float_as_uint(x) + half_of_last) & kept_bits);
  }

  static PENTA_DEVICE void heads(float (&c)[4], const float* a, const float* b) {
    mma_tf32(c, {head(a[0]), head(a[1]), head(a[2]), head(a[3])}, {head(b[0]), head(b[1])});
  }

  static PENTA_DEVICE void correction(float (&c)[4], const float* a, const float* b) {
    const auto of_a = [](float x) { return bf16_pair(x - head(x), x); };
    const auto of_b = [](float x) { return bf16_pair(head(x), x - head(x)); };
    mma_bf16(c, {of_a(a[0]), of_a(a[1]), of_a(a[2]), of_a(a[3])}, {of_b(b[0]), of_b(b[1])});
  }
};

}  // namespace penta::linalg::gpu
