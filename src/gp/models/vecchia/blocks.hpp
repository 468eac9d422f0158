#pragma once

/// A block is a target point and its neighbours, with the target last. With K = L Lᵀ their
/// covariance and u the last row of L⁻¹, the target's conditional variance is 1 / u_last², and u·y
/// is the standardised innovation of any column y: what the neighbours do not predict of it.

#include <vector>

#include "core/mirror.hpp"
#include "gp/covariance/covariance.hpp"
#include "gp/models/vecchia/neighbors.hpp"

// A tile stays in registers only if its loops are unrolled. On a GPU the sums over a row are
// unrolled so that several loads are in flight, and a loop that a warp usually passes once is not.
#if defined(__CUDA_ARCH__)
#define PENTA_UNROLL_TILE _Pragma("unroll")
#define PENTA_UNROLL_BY_4 _Pragma("unroll 4")
#define PENTA_NO_UNROLL _Pragma("unroll 1")
#elif defined(__CUDACC__)
#define PENTA_UNROLL_TILE
#define PENTA_UNROLL_BY_4
#define PENTA_NO_UNROLL
#else
#define PENTA_UNROLL_TILE _Pragma("GCC unroll 16")
#define PENTA_UNROLL_BY_4
#define PENTA_NO_UNROLL
#endif

namespace penta::gp {

/// A missing neighbour has this variance of its own, which leaves it no weight.
inline constexpr double weightless_variance = 1e200;

/// The Cholesky factorisation of a block keeps a tile of this many columns in registers.
inline constexpr int block_tile = 4;

/// Blocks in a back end's memory. A point is a row of its coordinates, its own variance, and its
/// sides: the value and the basis of the trend.
struct Blocks {
  MatrixRef<const double> points;
  MatrixRef<const double> targets;
  MatrixRef<const Place>
      members;  ///< a row for each block: places in `points`, then one in `targets`
  int dimensions = 0;

  [[nodiscard]] constexpr Index count() const { return members.rows; }
  [[nodiscard]] constexpr int size() const { return static_cast<int>(members.cols); }
  [[nodiscard]] constexpr int columns() const { return static_cast<int>(points.cols); }
  [[nodiscard]] constexpr int sides() const { return columns() - dimensions - 1; }
};

/// The arithmetic on blocks. Its calls wait, and a block that is not positive definite gives NaN.
class BlockSolver {
 public:
  virtual ~BlockSolver() = default;

  [[nodiscard]] virtual Backend memory() const { return Backend::serial; }
  virtual void transfer(Transfer /*way*/, void* /*gpu*/, std::span<const std::byte> /*host*/) {}
  virtual void set(const Parameters& parameters, const Axes& axes) = 0;

  /// Writes a row for each block: its conditional variance, then the innovation of each side, and u
  /// if the rows are long enough for it.
  virtual void condition(const Blocks& blocks, MatrixRef<double> out) = 0;

  /// Over all blocks: the sum of the logarithms of the conditional variances, and then the Gram
  /// matrix of the innovations, row by row.
  virtual std::vector<double> likelihood_sums(const Blocks& blocks) = 0;

  /// The trace of G, then 2 + 2 · dimensions GradientSums for each factor. The likelihood depends
  /// on a block's innovations ρ through ρᵀ M ρ, and `mixing` is that matrix M.
  virtual std::vector<double> gradient_sums(const Blocks& blocks,
                                            const std::vector<double>& mixing) = 0;
};

/// Lets a Mirror move through a solver's execution space instance.
inline void transfer_bytes(BlockSolver& solver, Transfer way, void* gpu,
                           std::span<const std::byte> host) {
  solver.transfer(way, gpu, host);
}

/// The team of threads that shares a block, on a CPU. arch/warp_blocks.hpp has the GPU's.
struct OneThread {
  static constexpr int size = 1;

  static constexpr int rank() { return 0; }
  /// Makes each thread's stores visible to the others.
  static constexpr void sync() {}
  /// Gives every thread the value of the thread `from`.
  static constexpr void broadcast(auto& /*value*/, int /*from*/) {}
  /// Gives every thread the sum of all their values.
  static constexpr void add_up(auto& /*value*/) {}
};

enum class BlockJob { condition, likelihood, gradient };

/// All that one launch reads and writes.
struct BlockTask {
  BlockJob job;
  Blocks blocks;
  Expression<double> expression;
  double diagonal;  ///< the signal variance plus the noise
  double least_pivot;
  const double* mixing;
  MatrixRef<double> out;  ///< a row for each block, or for sums a row for each worker

  // The workspace of a block, in numbers: its factor, its points, and a few vectors.
  [[nodiscard]] constexpr int padded_size() const {
    return (blocks.size() + block_tile - 1) / block_tile * block_tile;
  }
  /// Consecutive triangular numbers fall into different banks of a GPU's scratch.
  [[nodiscard]] static constexpr int row_start(int i) { return i * (i + 1) >> 1; }
  [[nodiscard]] constexpr int points_start() const { return row_start(padded_size()); }
  [[nodiscard]] constexpr int u_start() const {
    return points_start() + blocks.size() * blocks.columns();
  }
  [[nodiscard]] constexpr int v_start() const { return u_start() + padded_size(); }
  [[nodiscard]] constexpr int innovations_start() const { return v_start() + padded_size(); }
  [[nodiscard]] constexpr int spare() const { return innovations_start() + blocks.sides(); }
  [[nodiscard]] constexpr int workspace_size() const { return spare() + 1; }
};

}  // namespace penta::gp
