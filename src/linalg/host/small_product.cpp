/// A product of a few microseconds cannot pay for tasks, packing or waking other threads.

#include <algorithm>
#include <array>

#include "linalg/host/routines.hpp"

namespace penta::linalg::cpu {
namespace {

constexpr Index most_edge = 64;
/// A skinny product may be longer, with as many multiply-adds.
constexpr Index most_length = 256;
/// A triangle is computed as a whole square, which soon costs more than it saves.
constexpr Index most_triangle_edge = 24;

/// The kernel writes contiguous rows. Those of a triangle go to a buffer, whatever C's layout.
template <class T>
bool needs_transposing(const Product<T>& product) {
  return product.part == Part::all && product.c.col_stride != 1;
}

/// The operands as the kernel takes them. It reads B in place only if its rows are contiguous.
template <class T>
Operands<T> kernel_operands(const Product<T>& product) {
  return needs_transposing(product) ? product.operands.transposed() : product.operands;
}

}  // namespace

template <class T>
bool is_small_product(const Kernels<T>& kernels, const Product<T>& product) {
  const auto [a, b] = kernel_operands(product);
  const MatrixRef<T> c = product.c;
  if (kernels.multiply_small == nullptr) return false;
  const Index longest = std::max({c.rows, c.cols, a.cols});
  if (product.part != Part::all) return c.rows <= most_triangle_edge && longest <= most_edge;
  if (c.col_stride != 1 && c.row_stride != 1) return false;
  if (longest <= most_edge) return true;
  return b.col_stride == 1 && longest <= most_length && std::min(c.rows, c.cols) > 1 &&
         c.rows * c.cols * a.cols <= most_edge * most_edge * most_edge;
}

template <class T>
void multiply_small(const Kernels<T>& kernels, const Product<T>& product) {
  const MatrixRef<T> c = needs_transposing(product) ? product.c.transposed() : product.c;
  auto [a, b] = kernel_operands(product);

  alignas(64) std::array<T, most_edge * most_edge> rows_of_b;
  if (b.col_stride != 1) {
    const MatrixRef<T> copy{rows_of_b.data(), b.rows, b.cols, round_up(b.cols, kernels.lanes), 1};
    kernels.copy(b, copy);
    b = copy.as_const();
  }
  if (product.part == Part::all) return kernels.multiply_small(a, b, c, product.update);

  std::array<T, most_triangle_edge * most_triangle_edge> elements;
  const MatrixRef<T> square{elements.data(), c.rows, c.cols, c.cols, 1};
  kernels.multiply_small(a, b, square, {});
  for (Index i = 0; i < c.rows; ++i) {
    for (Index j = 0; j <= i; ++j) product.update.apply(square(i, j), c(i, j));
  }
}

template bool is_small_product(const Kernels<float>&, const Product<float>&);
template bool is_small_product(const Kernels<double>&, const Product<double>&);
template void multiply_small(const Kernels<float>&, const Product<float>&);
template void multiply_small(const Kernels<double>&, const Product<double>&);

}  // namespace penta::linalg::cpu
