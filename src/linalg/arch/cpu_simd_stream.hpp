/// The memory-bound kernels: copies between layouts, and a matrix times a vector.
///
/// cpu_simd.cpp includes this once for each instruction set, so it has no include guard.

#include <hwy/highway.h>

#include <algorithm>
#include <cmath>

#include "linalg/arch/cpu_kernels.hpp"

HWY_BEFORE_NAMESPACE();
namespace penta::linalg::cpu::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

template <class T>
struct Streaming {
  using Tag = hn::ScalableTag<T>;
  using Vector = hn::Vec<Tag>;
  static constexpr int lanes = hn::MaxLanes(Tag());

  /// Rows or columns read side by side, to keep many cache misses in flight.
  static constexpr int streams = 8;

#if HWY_TARGET == HWY_AVX2
  /// AVX2 shuffles cheaply only within the halves of a vector. So each quarter of the square is
  /// transposed where it lies, and then two of the quarters change places.
  static HWY_INLINE void transpose(Vector (&square)[lanes]) {
    constexpr int half = lanes / 2;
    Vector next[lanes];
#pragma GCC unroll 16
    for (int round = 0; round < __builtin_ctz(half); ++round) {
#pragma GCC unroll 16
      for (int i = 0; i < lanes; i += 2) {
        const int from = i / half * half + i % half / 2;
        next[i] = hn::InterleaveLower(Tag(), square[from], square[from + half / 2]);
        next[i + 1] = hn::InterleaveUpper(Tag(), square[from], square[from + half / 2]);
      }
#pragma GCC unroll 16
      for (int i = 0; i < lanes; ++i) square[i] = next[i];
    }
#pragma GCC unroll 16
    for (int i = 0; i < half; ++i) {
      square[i] = hn::ConcatLowerLower(Tag(), next[i + half], next[i]);
      square[i + half] = hn::ConcatUpperUpper(Tag(), next[i + half], next[i]);
    }
  }
#else
  /// Each round of separating even from odd lanes moves one bit of the lane number into the
  /// vector number, so log2(lanes) rounds transpose the square.
  static HWY_INLINE void transpose(Vector (&square)[lanes]) {
#pragma GCC unroll 16
    for (int round = 0; round < __builtin_ctz(lanes); ++round) {
      Vector next[lanes];
#pragma GCC unroll 16
      for (int i = 0; i < lanes / 2; ++i) {
        next[i] = hn::ConcatEven(Tag(), square[2 * i + 1], square[2 * i]);
        next[i + lanes / 2] = hn::ConcatOdd(Tag(), square[2 * i + 1], square[2 * i]);
      }
#pragma GCC unroll 16
      for (int i = 0; i < lanes; ++i) square[i] = next[i];
    }
  }
#endif

  static HWY_INLINE void transpose_square(const T* from, Index from_stride, T* to,
                                          Index to_stride) {
    Vector square[lanes];
#pragma GCC unroll 16
    for (int i = 0; i < lanes; ++i) square[i] = hn::LoadU(Tag(), from + i * from_stride);
    transpose(square);
#pragma GCC unroll 16
    for (int i = 0; i < lanes; ++i) hn::StoreU(square[i], Tag(), to + i * to_stride);
  }

  static void copy(const MatrixRef<const T>& source, const MatrixRef<T>& target) {
    const bool flip = target.col_stride != 1;
    MatrixRef<const T> from = flip ? source.transposed() : source;
    MatrixRef<T> to = flip ? target.transposed() : target;
    if (from.row_stride == -1) {  // as in the solve with an upper triangle
      from = reverse_rows(from);
      to = reverse_rows(to);
    }

    Index rows = 0;  // the part that whole vectors cover
    const Index cols = from.cols / lanes * lanes;
    if (to.col_stride == 1 && from.col_stride == 1) {
      rows = from.rows;
      for (Index i = 0; i < rows; ++i) {
        const T* const in = from.data + i * from.row_stride;
        T* const out = to.data + i * to.row_stride;
        for (Index j = 0; j < cols; j += lanes)
          hn::StoreU(hn::LoadU(Tag(), in + j), Tag(), out + j);
      }
    } else if (to.col_stride == 1 && from.col_stride == -1) {
      rows = from.rows;
      for (Index i = 0; i < rows; ++i) {
        for (Index j = 0; j < cols; j += lanes) {
          hn::StoreU(hn::Reverse(Tag(), hn::LoadU(Tag(), &from(i, j + lanes - 1))), Tag(),
                     &to(i, j));
        }
      }
    } else if (to.col_stride == 1 && from.row_stride == 1) {
      rows = from.rows / lanes * lanes;
      for (Index j = 0; j < cols; j += lanes) {
        for (Index i = 0; i < rows; i += lanes) {
          transpose_square(from.data + j * from.col_stride + i, from.col_stride,
                           to.data + i * to.row_stride + j, to.row_stride);
        }
      }
    }

    const auto copy_part = [&](Index i, Index j, Index height, Index width) {
      if (height == 0 || width == 0) return;
      portable_kernels<T>().copy(from.block(i, j, height, width), to.block(i, j, height, width));
    };
    copy_part(0, cols, rows, from.cols - cols);
    copy_part(rows, 0, from.rows - rows, from.cols);
  }

  /// Dot products of contiguous rows with x.
  static void multiply_rows(const MatrixRef<const T> a, const T* x, T* y) {
    const Index whole = a.cols / lanes * lanes;
    for (Index first = 0; first < a.rows; first += streams) {
      const T* row[streams];
      Vector sums[streams];
#pragma GCC unroll 16
      for (int i = 0; i < streams; ++i) {
        row[i] = a.data + std::min(first + i, a.rows - 1) * a.row_stride;
        sums[i] = hn::Zero(Tag());
      }
      for (Index k = 0; k < whole; k += lanes) {
        const Vector x_k = hn::LoadU(Tag(), x + k);
#pragma GCC unroll 16
        for (int i = 0; i < streams; ++i) {
          sums[i] = hn::MulAdd(hn::LoadU(Tag(), row[i] + k), x_k, sums[i]);
        }
      }
      T totals[streams];
#pragma GCC unroll 16
      for (int i = 0; i < streams; ++i) totals[i] = hn::GetLane(hn::SumOfLanes(Tag(), sums[i]));
      for (int i = 0; i < streams && first + i < a.rows; ++i) {
        y[first + i] = finish_sum(totals[i], row[i] + whole, 1, x + whole, a.cols - whole);
      }
    }
  }

  /// The sum of contiguous columns, each scaled by its element of x.
  static void multiply_columns(const MatrixRef<const T> a, const T* x, T* y) {
    const Index whole = a.rows / lanes * lanes;
    const bool short_columns =
        a.rows * sizeof(T) < 4096;  // too short for the hardware's prefetcher
    std::fill_n(y, a.rows, T{0});
    for (Index first = 0; first < a.cols; first += streams) {
      const Index count = std::min<Index>(streams, a.cols - first);
      const T* const columns = a.data + first * a.col_stride;
      for (Index i = 0; i < whole; i += lanes) {
        Vector sum = hn::Zero(Tag());
        for (Index k = 0; k < count; ++k) {
          const T* const at = columns + k * a.col_stride + i;
          if (short_columns) __builtin_prefetch(at + streams * a.col_stride, 0, to_level2);
          sum = hn::MulAdd(hn::LoadU(Tag(), at), hn::Set(Tag(), x[first + k]), sum);
        }
        hn::StoreU(hn::Add(hn::LoadU(Tag(), y + i), sum), Tag(), y + i);
      }
      for (Index i = whole; i < a.rows; ++i) {
        y[i] += finish_sum(0, columns + i, a.col_stride, x + first, count);
      }
    }
  }

  static HWY_INLINE T finish_sum(T sum, const T* a, Index stride, const T* x, Index count) {
    for (Index k = 0; k < count; ++k) sum = std::fma(a[k * stride], x[k], sum);
    return sum;
  }

  static void multiply_vector(const MatrixRef<const T>& a, const T* x, T* y) {
    if (a.col_stride == 1) {
      multiply_rows(a, x, y);
    } else if (a.row_stride == 1) {
      multiply_columns(a, x, y);
    } else {
      portable_kernels<T>().multiply_vector(a, x, y);
    }
  }
};

}  // namespace penta::linalg::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
