/// From naive: the team copies a tile of A and a tile of B into scratch, and multiplies those. A
/// number is then fetched from global memory once for a whole row or column of the block, not once
/// for each thread: 32 times less traffic with the default block.

#include "workloads/matmul/views.hpp"

namespace penta::matmul_workload {

template <class Exec, class T>
class TiledKernel {
 public:
  TiledKernel(const Matrices<Exec, T>& matrices, const Launch& launch)
      : m_(matrices),
        block_(launch.block),
        grid_cols_(launch.grid_cols),
        count_(launch.grid_rows * launch.grid_cols) {
    while (scratch_bytes() > portable_scratch_bytes) tile_depth_ /= 2;
  }

  void launch(const Exec& exec) const {
    Kokkos::parallel_for("penta::matmul::tiled",
                         teams(exec, count_, block_.size(), scratch_bytes()), *this);
  }

  KOKKOS_FUNCTION void operator()(const Team<Exec>& team) const {
    const Index top = team.league_rank() / grid_cols_ * block_.rows;
    const Index left = team.league_rank() % grid_cols_ * block_.cols;
    const Tile a(team.team_scratch(0), block_.rows, tile_depth_);
    const Tile b(team.team_scratch(0), tile_depth_, block_.cols);
    // In scratch too, since on the host one thread stands for the whole block.
    const Tile sums(team.team_scratch(0), block_.rows, block_.cols);

    for_each_cell(team, sums, [&](int i, int j) { sums(i, j) = 0; });
    for (Index start = 0; start < m_.depth; start += tile_depth_) {
      load(team, a, m_.a, top, start);
      load(team, b, m_.b, start, left);
      team.team_barrier();
      multiply_add(team, a, b, sums);
      team.team_barrier();  // before the next load overwrites what others still read
    }
    for_each_cell(team, sums, [&](int i, int j) {
      if (top + i < m_.rows && left + j < m_.cols) m_.c(top + i, left + j) = sums(i, j);
    });
  }

 private:
  using Tile = Scratch<T**, Exec>;
  using Input = typename Matrices<Exec, T>::template Matrix<const T>;

  [[nodiscard]] std::size_t scratch_bytes() const {
    return Tile::shmem_size(block_.rows, tile_depth_) + Tile::shmem_size(tile_depth_, block_.cols) +
           Tile::shmem_size(block_.rows, block_.cols);
  }

  /// Shares a tile's cells among the team. A cell goes to the same thread every time.
  template <class Body>
  KOKKOS_FUNCTION static void for_each_cell(const Team<Exec>& team, const Tile& tile, Body body) {
    const int rows = tile.extent_int(0);
    const int cols = tile.extent_int(1);
    if constexpr (is_host<Exec>) {
      for (int i = 0; i < rows; ++i) {
        for (int j = 0; j < cols; ++j) body(i, j);
      }
    } else {
      Kokkos::parallel_for(Kokkos::TeamThreadRange(team, rows * cols),
                           [&](int cell) { body(cell / cols, cell % cols); });
    }
  }

  /// Zeros stand in beyond the matrix's edge, so that the multiplication has no special case.
  KOKKOS_FUNCTION static void load(const Team<Exec>& team, const Tile& tile, const Input& matrix,
                                   Index top, Index left) {
    const auto rows = static_cast<Index>(matrix.extent(0));
    const auto cols = static_cast<Index>(matrix.extent(1));
    for_each_cell(team, tile, [&](int i, int j) {
      tile(i, j) = top + i < rows && left + j < cols ? matrix(top + i, left + j) : T(0);
    });
  }

  KOKKOS_FUNCTION void multiply_add(const Team<Exec>& team, const Tile& a, const Tile& b,
                                    const Tile& sums) const {
    if constexpr (is_host<Exec>) {
      // With the columns innermost, SIMD lanes take the place of a GPU's threads.
      for (int i = 0; i < block_.rows; ++i) {
        T* row = &sums(i, 0);
        for (int l = 0; l < tile_depth_; ++l) {
          const T factor = a(i, l);
          for (int j = 0; j < block_.cols; ++j) row[j] += factor * b(l, j);
        }
      }
    } else {
      for_each_cell(team, sums, [&](int i, int j) {
        T sum = sums(i, j);
        for (int l = 0; l < tile_depth_; ++l) sum += a(i, l) * b(l, j);
        sums(i, j) = sum;
      });
    }
  }

  Matrices<Exec, T> m_;
  Block block_;
  Index grid_cols_;
  Index count_;
  int tile_depth_ = 32;  ///< less for a block so long and thin that its tiles would not fit
};

Multiplier tiled(const Request& request, const AnyProduct& product) {
  const Block block = choose_block(request, {32, 32});
  return with_matrices(request, product, [&](auto exec, auto matrices) {
    const Launch launch = matrices.covered_by(block);
    return Multiplier{[exec, kernel = TiledKernel(matrices, launch)] { kernel.launch(exec); },
                      launch};
  });
}

}  // namespace penta::matmul_workload
