/// A product so small that packing B would cost as much as multiplying. The register tile is like
/// that of cpu_simd_tile.hpp, but it reads both operands where they lie, and masks the last vector
/// of a row.
///
/// cpu_simd.cpp includes this once for each instruction set, so it has no include guard.

#include <hwy/highway.h>

#include <algorithm>
#include <array>

#include "linalg/arch/cpu_kernels.hpp"

HWY_BEFORE_NAMESPACE();
namespace penta::linalg::cpu::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

/// A tile has at most `Sums` vectors, and at most `Vectors` of them in a row.
template <class T, int Sums, int Vectors>
struct SmallProduct {
  using Tag = hn::ScalableTag<T>;
  using Vector = hn::Vec<Tag>;
  static constexpr Index lanes = hn::MaxLanes(Tag());

  static void multiply(const MatrixRef<const T>& a, const MatrixRef<const T>& b,
                       const MatrixRef<T>& c, Update<T> update) {
    for (Index j = 0; j < c.cols;) {
      const Index left = (c.cols - j + lanes - 1) / lanes;
      // A strip of one vector is slow, so the last two share what is left.
      const Index vectors = left == Vectors + 1 ? (left + 1) / 2 : std::min<Index>(left, Vectors);
      const Index cols = std::min(vectors * lanes, c.cols - j);
      constexpr std::array strips{multiply_strip<1>, multiply_strip<2>,
                                  multiply_strip<std::min(3, Vectors)>, multiply_strip<Vectors>};
      strips[vectors - 1](a, b.block(0, j, b.rows, cols), c.block(0, j, c.rows, cols), update);
      j += cols;
    }
  }

  template <int Width>
  static void multiply_strip(const MatrixRef<const T>& a, const MatrixRef<const T>& b,
                             const MatrixRef<T>& c, Update<T> update) {
    constexpr int height = std::min(Sums / Width, 8);
    constexpr int low = height > 6 ? 4 : 2;
    Index i = 0;
    for (; c.rows - i >= height; i += height) multiply_tile<height, Width>(a, b, c, update, i);
    for (; i < c.rows; i += low) multiply_tile<low, Width>(a, b, c, update, i);
  }

  template <int Width>
  static HWY_INLINE Vector load(const T* row, int v, hn::Mask<Tag> last) {
    return v + 1 < Width ? hn::LoadU(Tag(), row + v * lanes)
                         : hn::MaskedLoad(last, Tag(), row + v * lanes);
  }

  /// A short tile repeats its last row, and drops those sums at the end.
  template <int Height, int Width>
  static HWY_INLINE void multiply_tile(const MatrixRef<const T> a, const MatrixRef<const T> b,
                                       const MatrixRef<T> c, Update<T> update, Index top) {
    const auto last = hn::FirstN(Tag(), c.cols - (Width - 1) * lanes);

    const T* rows[Height];
    Vector sums[Height][Width];
#pragma GCC unroll 16
    for (int i = 0; i < Height; ++i) {
      rows[i] = &a(std::min(top + i, c.rows - 1), 0);
#pragma GCC unroll 16
      for (int v = 0; v < Width; ++v) sums[i][v] = hn::Zero(Tag());
    }
    const T* b_row = b.data;
    for (Index k = 0, offset = 0; k < b.rows; ++k, offset += a.col_stride, b_row += b.row_stride) {
      Vector b_k[Width];
#pragma GCC unroll 16
      for (int v = 0; v < Width; ++v) b_k[v] = load<Width>(b_row, v, last);
#pragma GCC unroll 16
      for (int i = 0; i < Height; ++i) {
        const Vector a_ik = hn::Set(Tag(), rows[i][offset]);
#pragma GCC unroll 16
        for (int v = 0; v < Width; ++v) sums[i][v] = hn::MulAdd(a_ik, b_k[v], sums[i][v]);
      }
    }

    const Vector alpha = hn::Set(Tag(), update.alpha);
    const Vector beta = hn::Set(Tag(), update.beta);
#pragma GCC unroll 16
    for (int i = 0; i < Height; ++i) {
      if (top + i >= c.rows) continue;
      T* const row = c.data + (top + i) * c.row_stride;
#pragma GCC unroll 16
      for (int v = 0; v < Width; ++v) {
        const Vector result =
            update.beta == 0
                ? hn::Mul(alpha, sums[i][v])
                : hn::MulAdd(alpha, sums[i][v], hn::Mul(beta, load<Width>(row, v, last)));
        if (v + 1 < Width) {
          hn::StoreU(result, Tag(), row + v * lanes);
        } else {
          hn::BlendedStore(result, last, Tag(), row + v * lanes);
        }
      }
    }
  }
};

}  // namespace penta::linalg::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
