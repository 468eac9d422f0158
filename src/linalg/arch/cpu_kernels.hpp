#pragma once

/// All that the CPU engine needs from an instruction set. A port is one such table.

#include <array>
#include <string_view>

#include <penta/matrix_ref.hpp>
#include <penta/tuning.hpp>

#include "linalg/engine.hpp"

namespace penta::linalg::cpu {

/// Bounds on the register tile of any kernel.
inline constexpr int max_tile_vectors = 4;
inline constexpr int max_tile_elements = 512;
inline constexpr int max_prefetch_runs = 4;

/// The last argument of __builtin_prefetch.
inline constexpr int to_level2 = 2;

/// One register tile's worth of a product. The rows of A and C are contiguous.
template <class T>
struct TileProduct {
  const T* a = nullptr;
  Index a_stride = 0;
  const T* b = nullptr;  ///< a packed micro-panel: `depth` aligned rows of tile_cols elements
  T* c = nullptr;
  Index c_stride = 0;
  Index rows = 0;  ///< at most tile_rows
  Index depth = 0;
  Update<T> update{};
  /// Runs of `depth` elements that later tiles need. The kernel fetches them as it multiplies.
  std::array<const T*, max_prefetch_runs> ahead{};
};

/// The largest order for Kernels::factor_group, and the vectors that it then needs as a buffer.
inline constexpr Index max_group_rows = 64;
inline constexpr Index group_buffer_vectors = max_group_rows * (max_group_rows + 4) / 2;

template <class T>
struct Kernels {
  std::string_view name;
  Index tile_rows = 0;
  Index tile_cols = 0;
  Index lanes = 0;        ///< elements in a vector
  int prefetch_runs = 0;  ///< how many of TileProduct::ahead it reads

  /// Entry v computes the first v + 1 vectors of each row of the tile.
  std::array<void (*)(const TileProduct<T>&), max_tile_vectors> multiply{};

  /// Forward substitution on at most tile_rows rows of a packed micro-panel. It reads `lower`,
  /// whose rows are contiguous, below the diagonal only; `reciprocals` stands for the diagonal.
  void (*substitute)(const MatrixRef<const T>& lower, const T* reciprocals,
                     T* micro_panel) = nullptr;

  /// y = A x, for contiguous x and y.
  void (*multiply_vector)(const MatrixRef<const T>& a, const T* x, T* y) = nullptr;

  /// Copies between any two layouts. Packing and unpacking are such copies.
  void (*copy)(const MatrixRef<const T>& from, const MatrixRef<T>& to) = nullptr;

  /// A whole product that fits the L1 cache, with nothing packed. The rows of B and C are
  /// contiguous. Without this kernel, such a product is packed like any other.
  void (*multiply_small)(const MatrixRef<const T>& a, const MatrixRef<const T>& b,
                         const MatrixRef<T>& c, Update<T> update) = nullptr;

  /// Cholesky of at most `lanes` small matrices at once, with a status for each as in
  /// batched::cholesky(). Without this kernel, a batch is factored one matrix at a time.
  void (*factor_group)(const BatchRef<T>& group, T* buffer, const MatrixRef<int>& status) = nullptr;

  /// The solves with such a group of factors.
  void (*solve_group)(const BatchRef<const T>& factors, const BatchRef<T>& b, T* buffer) = nullptr;
};

template <class T>
const Kernels<T>& portable_kernels();

/// The AVX2 or AVX-512 table, or null where this processor cannot run it.
template <class T>
const Kernels<T>* simd_kernels(InnerKernel which);

}  // namespace penta::linalg::cpu
