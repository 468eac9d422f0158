/// Cholesky and its solve, of as many small matrices as a vector has lanes. It is the scalar
/// algorithm with a vector for each number, so no lane idles at the edge of a triangle, and all
/// lanes share the wait for a square root.
///
/// cpu_simd.cpp includes this once for each instruction set, so it has no include guard.

#include <hwy/highway.h>

#include <algorithm>
#include <cstdint>

#include "linalg/arch/cpu_kernels.hpp"

HWY_BEFORE_NAMESPACE();
namespace penta::linalg::cpu::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

/// Left-looking, one block of columns at a time. The sums of `Rows` rows stay in registers.
template <class T, int Rows>
struct InterleavedCholesky {
  using Tag = hn::ScalableTag<T>;
  using Vector = hn::Vec<Tag>;
  static constexpr Index lanes = hn::MaxLanes(Tag());
  static constexpr int block = 4;
  static_assert(block % Rows == 0);

  /// Rows come in blocks, and each is stored up to the end of its diagonal block.
  static constexpr Index row_start(Index i) {
    const auto blocks = static_cast<std::uint64_t>(i) / block;
    return (blocks * block / 2 + static_cast<std::uint64_t>(i) % block) * (blocks + 1) * block;
  }

  static HWY_INLINE T* at(T* matrices, Index i, Index j) {
    return matrices + (row_start(i) + j) * lanes;
  }

  static void factor_group(const BatchRef<T>& given, T* buffer, const MatrixRef<int>& status) {
    static_assert(row_start(max_group_rows) <= group_buffer_vectors);
    const BatchRef<T> group = given;
    const Index n = group.first.rows;
    const Index padded = (n + block - 1) / block * block;
    for (Index i = 0; i < padded; ++i) {
      for (Index j = i < n ? i + 1 : 0; j < (i / block + 1) * block; ++j) {
        hn::Store(hn::Set(Tag(), i == j ? T{1} : T{0}), Tag(), at(buffer, i, j));
      }
    }
    move<true>(group, buffer);
    T bad_rows[lanes];
    factor(buffer, padded, pivot_tolerance<T>(n), bad_rows);
    move<false>(group, buffer);
    for (Index m = 0; m < group.count; ++m) status(m, 0) = static_cast<int>(bad_rows[m]);
  }

  /// Both substitutions run along the rows of L: first as dot products, then as updates.
  static void solve_group(const BatchRef<const T>& factors, const BatchRef<T>& b, T* buffer) {
    const Index n = b.first.rows;
    move<true>(BatchRef<const T>(factors), buffer);
    for (Index col = 0; col < b.first.cols; ++col) {
      const BatchRef<T> column{b.first.block(0, col, n, 1), b.count, b.stride};
      HWY_ALIGN T x[max_group_rows * lanes];
      move_column<true>(column, x);
      for (Index i = 0; i < n * lanes; i += lanes) {
        const T* const row = at(buffer, i / lanes, 0);
        Vector rest = hn::Load(Tag(), x + i);
        for (Index k = 0; k < i; k += lanes) {
          rest = hn::NegMulAdd(hn::Load(Tag(), row + k), hn::Load(Tag(), x + k), rest);
        }
        hn::Store(hn::Div(rest, hn::Load(Tag(), row + i)), Tag(), x + i);
      }
      for (Index i = (n - 1) * lanes; i >= 0; i -= lanes) {
        const T* const row = at(buffer, i / lanes, 0);
        const Vector solved = hn::Div(hn::Load(Tag(), x + i), hn::Load(Tag(), row + i));
        hn::Store(solved, Tag(), x + i);
        for (Index k = 0; k < i; k += lanes) {
          hn::Store(hn::NegMulAdd(hn::Load(Tag(), row + k), solved, hn::Load(Tag(), x + k)), Tag(),
                    x + k);
        }
      }
      move_column<false>(column, x);
    }
  }

  template <bool In>
  static HWY_INLINE void move_column(const BatchRef<T>& group, T* buffer) {
    const MatrixRef<T>& b = group.first;
    for (Index i = 0; i < b.rows; i += b.row_stride == 1 ? lanes : 1) {
      T* const first = buffer + i * lanes;
      if (b.row_stride == 1) {
        move_run<In>(group, &b(i, 0), b.rows - i, [&](int e) { return first + e * lanes; });
      } else {
        move_element<In>(group, &b(i, 0), first);
      }
    }
  }

  /// Copies the lower triangles into the buffer, or out of it. E is T or const T.
  template <bool In, class E>
  static HWY_INLINE void move(const BatchRef<E>& group, T* buffer) {
    const MatrixRef<E>& a = group.first;
    for (Index line = 0; line < a.rows; ++line) {
      if (a.col_stride == 1) {
        for (Index j = 0; j <= line; j += lanes) {
          T* const first = at(buffer, line, j);
          move_run<In>(group, &a(line, j), line + 1 - j, [&](int e) { return first + e * lanes; });
        }
      } else if (a.row_stride == 1) {
        for (Index i = line; i < a.rows; i += lanes) {
          move_run<In>(group, &a(i, line), a.rows - i,
                       [&](int e) { return at(buffer, i + e, line); });
        }
      } else {
        for (Index j = 0; j <= line; ++j) move_element<In>(group, &a(line, j), at(buffer, line, j));
      }
    }
  }

  /// Up to `lanes` neighbours in each matrix. Spare lanes repeat the last matrix.
  template <bool In, class E, class Place>
  static HWY_INLINE void move_run(const BatchRef<E>& group, E* run, Index length, Place place) {
    const auto mask = hn::FirstN(Tag(), std::min(length, lanes));
    Vector square[lanes];
#pragma GCC unroll 16
    for (int k = 0; k < lanes; ++k) {
      if constexpr (In) {
        const T* const own = run + std::min<Index>(k, group.count - 1) * group.stride;
        __builtin_prefetch(own + lanes * group.stride, 0, to_level2);
        square[k] = hn::MaskedLoad(mask, Tag(), own);
      } else {
        square[k] = k < length ? hn::Load(Tag(), place(k)) : hn::Zero(Tag());
      }
    }
    Streaming<T>::transpose(square);
#pragma GCC unroll 16
    for (int k = 0; k < lanes; ++k) {
      if constexpr (In) {
        if (k < length) hn::Store(square[k], Tag(), place(k));
      } else if (k < group.count) {
        hn::BlendedStore(square[k], mask, Tag(), run + k * group.stride);
      }
    }
  }

  template <bool In, class E>
  static HWY_INLINE void move_element(const BatchRef<E>& group, E* element, T* vector) {
    const bool contiguous = group.stride == 1 && group.count == lanes;
    if constexpr (In) {
      if (contiguous) return hn::Store(hn::LoadU(Tag(), element), Tag(), vector);
      for (Index m = 0; m < lanes; ++m)
        vector[m] = element[std::min(m, group.count - 1) * group.stride];
    } else {
      if (contiguous) return hn::StoreU(hn::Load(Tag(), vector), Tag(), element);
      for (Index m = 0; m < group.count; ++m) element[m * group.stride] = vector[m];
    }
  }

  /// The elements from (i, j) on, less the products of all columns before j.
  static HWY_INLINE void reduce(T* matrices, Index i, Index j, Vector (*rest)[block]) {
    const T* const left = at(matrices, i, 0);
    const T* const right = at(matrices, j, 0);
    const Index left_stride = at(matrices, i + 1, 0) - left;
    const Index right_stride = at(matrices, j + 1, 0) - right;
#pragma GCC unroll 16
    for (int e = 0; e < Rows * block; ++e) {
      rest[e / block][e % block] =
          hn::Load(Tag(), left + e / block * left_stride + (j + e % block) * lanes);
    }
    for (Index k = 0; k < j * lanes; k += lanes) {
#pragma GCC unroll 16
      for (int e = 0; e < Rows * block; ++e) {
        Vector& sum = rest[e / block][e % block];
        sum = hn::NegMulAdd(hn::Load(Tag(), left + e / block * left_stride + k),
                            hn::Load(Tag(), right + e % block * right_stride + k), sum);
      }
    }
  }

  /// Finishes element c of a row whose earlier elements in the block are finished.
  static HWY_INLINE Vector eliminate(const Vector (&row)[block], const Vector (&pivot_row)[block],
                                     int c) {
    Vector rest = row[c];
#pragma GCC unroll 16
    for (int k = 0; k < c; ++k) rest = hn::NegMulAdd(row[k], pivot_row[k], rest);
    return rest;
  }

  static void factor(T* matrices, Index n, T tolerance, T* bad_rows) {
    Vector first_bad = hn::Zero(Tag());
    for (Index j = 0; j < n; j += block) {
      Vector corner[block][block];
      Vector reciprocal[block];
#pragma GCC unroll 16
      for (int r = 0; r < block; r += Rows) reduce(matrices, j + r, j, corner + r);
#pragma GCC unroll 16
      for (int c = 0; c < block; ++c) {
        T* const diagonal = at(matrices, j + c, j + c);
        const Vector limit = hn::Mul(hn::Set(Tag(), tolerance), hn::Abs(hn::Load(Tag(), diagonal)));
        const Vector pivot = eliminate(corner[c], corner[c], c);
        const auto newly_bad = hn::AndNot(hn::Gt(pivot, limit), hn::Eq(first_bad, hn::Zero(Tag())));
        first_bad = hn::IfThenElse(newly_bad, hn::Set(Tag(), static_cast<T>(j + c + 1)), first_bad);
        const Vector root = hn::Sqrt(pivot);
        hn::Store(root, Tag(), diagonal);
        reciprocal[c] = hn::Div(hn::Set(Tag(), T{1}), root);
#pragma GCC unroll 16
        for (int r = c + 1; r < block; ++r) {
          corner[r][c] = hn::Mul(eliminate(corner[r], corner[c], c), reciprocal[c]);
          hn::Store(corner[r][c], Tag(), at(matrices, j + r, j + c));
        }
      }

      for (Index i = j + block; i < n; i += Rows) {
        Vector rows[Rows][block];
        reduce(matrices, i, j, rows);
#pragma GCC unroll 16
        for (int r = 0; r < Rows; ++r) {
          T* const target = at(matrices, i + r, j);
#pragma GCC unroll 16
          for (int c = 0; c < block; ++c) {
            rows[r][c] = hn::Mul(eliminate(rows[r], corner[c], c), reciprocal[c]);
            hn::Store(rows[r][c], Tag(), target + c * lanes);
          }
        }
      }
    }
    hn::StoreU(first_bad, Tag(), bad_rows);
  }
};

}  // namespace penta::linalg::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
