#pragma once

/// The GPU inner kernel for devices without FP64 tensor cores: plain fused multiply-adds. It also
/// shows what the other inner kernels compute.

#include "linalg/arch/gpu_warp_tile.hpp"

namespace penta::linalg::gpu {

template <class T>
struct Portable {
  using Element = T;  ///< in memory and in scratch
  using Real = T;     ///< of the sums
  static constexpr const char* name = "portable FMA";
  static constexpr int step = 1;               ///< the depth of one multiply
  static constexpr bool copies_async = false;  ///< a V100 cannot

  /// This lane's operands for one step of C += A Bᵀ.
  template <int Rows, int Cols>
  struct Operands {
    T a[Rows / 8];
    T b[Cols / 4];

    /// left(row, k) and right(column, k) give elements.
    template <class Left, class Right>
    PENTA_DEVICE void load(Left left, Right right, int k, Lane lane) {
#pragma unroll
      for (int i = 0; i < Rows / 8; ++i) a[i] = left(8 * i + lane.quad, k);
#pragma unroll
      for (int j = 0; j < Cols / 4; ++j) b[j] = right(j / 2 * 8 + 2 * lane.place + j % 2, k);
    }

    PENTA_DEVICE void multiply_into(WarpTile<Real, Rows, Cols>& sums) const {
#pragma unroll
      for (int i = 0; i < Rows / 8; ++i) {
#pragma unroll
        for (int j = 0; j < Cols / 4; ++j) {
          sums.block[i / 2][j / 2][i % 2 * 2 + j % 2] += a[i] * b[j];
        }
      }
    }
  };

  /// A 16 x 8 block X of a WarpTile, made ready for C -= X Bᵀ with several B of 8 x 8.
  class Eliminator {
   public:
    PENTA_DEVICE Eliminator(const Real (&x)[4], Lane lane) : lane_(lane) {
#pragma unroll
      for (int k = 0; k < 8; ++k) {
        rows_[0][k] = lane.from_place(x[k % 2], k / 2);
        rows_[1][k] = lane.from_place(x[2 + k % 2], k / 2);
      }
    }

    /// pair_of(row, k) gives B's elements k and k + 1.
    template <class PairOf>
    PENTA_DEVICE void subtract_from(Real (&c)[4], PairOf pair_of) const {
#pragma unroll
      for (int k = 0; k < 8; k += 2) {
#pragma unroll
        for (int e = 0; e < 4; ++e) {
          const auto b = pair_of(2 * lane_.place + e % 2, k);
          c[e] -= rows_[e / 2][k] * b.first;
          c[e] -= rows_[e / 2][k + 1] * b.second;
        }
      }
    }

   private:
    Real rows_[2][8];
    Lane lane_;
  };
};

}  // namespace penta::linalg::gpu
