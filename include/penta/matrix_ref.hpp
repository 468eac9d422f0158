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

}  // namespace penta
