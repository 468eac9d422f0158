#pragma once

/// The GPU inner kernel for long float products. A TF32 tensor core reads 11 of a float's 24 bits,
/// so each operand is split into a head and a tail, and three products stand for one:
///
///   a b ≈ tail(a) head(b) + head(a) tail(b) + head(a) head(b)
///
/// Tensor cores round their sums toward zero, an error that would grow with the depth. So each step
/// starts from zero, and an ordinary addition takes it into the running sum.

#include "linalg/arch/gpu_tensor_f64.hpp"

namespace penta::linalg::gpu {

struct TensorSplitTf32 {
  using Element = float;
  using Real = float;
  static constexpr const char* name = "3 x TF32 tensor cores";
  static constexpr int step = 8;
  static constexpr bool copies_async = true;

  /// The split costs a few ε, whatever the depth. From here on that is less than what a sum of
  /// floats loses anyway.
  static constexpr Index least_depth = 512;

  template <int Rows, int Cols>
  struct Operands : TensorOperands<float, Rows, Cols, step> {
    PENTA_DEVICE void multiply_into(WarpTile<Real, Rows, Cols>& sums) const {
#pragma unroll
      for (int i = 0; i < Rows / 16; ++i) {
        const float(&a)[4] = this->a[i];
        const float a_tail[4] = {tail(a[0]), tail(a[1]), tail(a[2]), tail(a[3])};
#pragma unroll
        for (int j = 0; j < Cols / 8; ++j) {
          const float(&b)[2] = this->b[j];
          const float b_tail[2] = {tail(b[0]), tail(b[1])};
          float product[4] = {};
          mma_tf32(product, a_tail, b);
          mma_tf32(product, a, b_tail);
          mma_tf32(product, a, b);
#pragma unroll
          for (int e = 0; e < 4; ++e) sums.block[i][j][e] += product[e];
        }
      }
    }
  };

 private:
  static PENTA_DEVICE float tail(float x) {
    constexpr unsigned head_bits = 0xffffe000U;
    return x - __uint_as_float(__float_as_uint(x) & head_bits);
  }
};

}  // namespace penta::linalg::gpu
