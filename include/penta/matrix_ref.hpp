#pragma once

#include <cstdint>
#include <type_traits>

namespace penta {

using Index = std::int64_t;

/// A matrix that somebody else owns: element (i, j) is data[i * row_stride + j * col_stride].
/// Every layout and subview of a Kokkos View has this form, so the kernels are compiled once.
template <class T>
struct MatrixRef {
  T* data = nullptr;
  Index rows = 0;
  Index cols = 0;
  Index row_stride = 0;
  Index col_stride = 1;

  constexpr T& operator()(Index i, Index j) const { return data[i * row_stride + j * col_stride]; }

  [[nodiscard]] constexpr MatrixRef transposed() const {
    return {data, cols, rows, col_stride, row_stride};
  }

  /// The `height` x `width` part whose first element is (i, j).
  [[nodiscard]] constexpr MatrixRef block(Index i, Index j, Index height, Index width) const {
    return {data + i * row_stride + j * col_stride, height, width, row_stride, col_stride};
  }

  [[nodiscard]] constexpr MatrixRef<const T> as_const() const {
    return {data, rows, cols, row_stride, col_stride};
  }
};

/// Matrices of one shape, each `stride` elements after the one before.
template <class T>
struct BatchRef {
  MatrixRef<T> first;
  Index count = 0;
  Index stride = 0;

  constexpr MatrixRef<T> operator[](Index i) const {
    return {first.data + i * stride, first.rows, first.cols, first.row_stride, first.col_stride};
  }

  [[nodiscard]] constexpr BatchRef<const T> as_const() const {
    return {first.as_const(), count, stride};
  }
};

/// Refers to a Kokkos View of rank 2, or to one of rank 1 as a single column.
template <class View>
MatrixRef<typename View::value_type> matrix_ref(const View& view) {
  constexpr int rank = View::traits::rank;
  static_assert(rank == 1 || rank == 2, "a matrix is a View of rank 1 or 2");
  const auto rows = static_cast<Index>(view.extent(0));
  const auto row_stride = static_cast<Index>(view.stride(0));
  if constexpr (rank == 1) {
    return {view.data(), rows, 1, row_stride, 1};
  } else {
    return {view.data(), rows, static_cast<Index>(view.extent(1)), row_stride,
            static_cast<Index>(view.stride(1))};
  }
}

/// Refers to a View of rank 3 whose first index is the batch's, or to one of rank 2 as a batch of
/// single columns.
template <class View>
BatchRef<typename View::value_type> batch_ref(const View& view) {
  constexpr int rank = View::traits::rank;
  static_assert(rank == 2 || rank == 3, "a batch is a View of rank 2 or 3");
  BatchRef<typename View::value_type> batch{
      {view.data(), static_cast<Index>(view.extent(1)), 1, static_cast<Index>(view.stride(1)), 1},
      static_cast<Index>(view.extent(0)),
      static_cast<Index>(view.stride(0))};
  if constexpr (rank == 3) {
    batch.first.cols = static_cast<Index>(view.extent(2));
    batch.first.col_stride = static_cast<Index>(view.stride(2));
  }
  return batch;
}

}  // namespace penta
