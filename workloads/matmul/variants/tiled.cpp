/// From naive: the team copies a tile of A and a tile of B into scratch, and multiplies those. A
/// number is then fetched from global memory once for a whole row or column of the block, not once
/// for each thread: 32 times less traffic with the default block.

#include "core/teams.hpp"
#include "harness/dispatch.hpp"
#include "workloads/matmul/solver.hpp"

namespace penta::matmul_workload {

template <class Exec, class T>
class TiledKernel {
 public:
  TiledKernel(const Product<T>& m, const Launch& launch)
      : m_(m),
        a_(m.a, m.rows, m.depth),
        b_(m.b, m.depth, m.cols),
        c_(m.c, m.rows, m.cols),
        block_(launch.block),
        grid_cols_(launch.grid_cols),
        count_(launch.grid_rows * launch.grid_cols) {
    while (scratch_bytes() > portable_scratch_bytes) tile_depth_ /= 2;
  }

  /// With two teams on a multiprocessor, one multiplies while the other waits for its tiles.
  void launch(const Exec& exec) const {
    Kokkos::parallel_for(
        "penta::matmul::tiled",
        teams<Exec, most_resident_teams>(exec, count_, block_.size(), scratch_bytes()), *this);
  }

  KOKKOS_FUNCTION void operator()(const Team<Exec>& team) const {
    const Index top = team.league_rank() / grid_cols_ * block_.rows;
    const Index left = team.league_rank() % grid_cols_ * block_.cols;
    const Cell own = cell_of(team.team_rank());
    const Tile a(team.team_scratch(0), block_.rows, tile_depth_ + padding);
    const Tile b(team.team_scratch(0), tile_depth_, block_.cols);
    // In scratch too, since on the host one thread stands for the whole block.
    const Tile sums(team.team_scratch(0), block_.rows, block_.cols);

    for_each_cell(own, block_, [&](int i, int j) { sums(i, j) = 0; });
    for (Index start = 0; start < m_.depth; start += tile_depth_) {
      load(own, {block_.rows, tile_depth_}, a, a_, top, start);
      load(own, {tile_depth_, block_.cols}, b, b_, start, left);
      team.team_barrier();
      multiply_add(own, a, b, sums);
      team.team_barrier();  // before the next load overwrites what others still read
    }
    for_each_cell(own, block_, [&](int i, int j) {
      if (top + i < m_.rows && left + j < m_.cols) c_(top + i, left + j) = sums(i, j);
    });
  }

 private:
  using Tile = Scratch<T**, Exec>;
  using Input = Array<const T**, Exec>;

  struct Cell {
    int row;
    int col;
  };

  /// Keeps neighbouring rows of A's tile in different banks of scratch.
  static constexpr int padding = 1;

  [[nodiscard]] std::size_t scratch_bytes() const {
    return Tile::shmem_size(block_.rows, tile_depth_ + padding) +
           Tile::shmem_size(tile_depth_, block_.cols) + Tile::shmem_size(block_.rows, block_.cols);
  }

  /// Four neighbouring threads take a 2 x 2 square where they can. Each number of A and of B that
  /// they read then serves two of them, and scratch delivers it to both at the price of one.
  [[nodiscard]] KOKKOS_FUNCTION Cell cell_of(int thread) const {
    const int height = block_.rows % 2 == 0 ? 2 : 1;
    const int column = thread / height;
    return {column / block_.cols * height + thread % height, column % block_.cols};
  }

  /// A thread's share of an area: its own cell and, if the area is larger than the block, that cell
  /// of each further block. The single thread of a host team has all cells.
  template <class Body>
  KOKKOS_FUNCTION void for_each_cell(Cell own, Block area, Body body) const {
    const Block step = is_host<Exec> ? Block{1, 1} : block_;
    for (int i = own.row; i < area.rows; i += step.rows) {
      for (int j = own.col; j < area.cols; j += step.cols) body(i, j);
    }
  }

  /// Zeros stand in beyond the matrix's edge, so that the multiplication has no special case.
  KOKKOS_FUNCTION void load(Cell own, Block area, const Tile& tile, const Input& matrix, Index top,
                            Index left) const {
    const auto rows = static_cast<Index>(matrix.extent(0));
    const auto cols = static_cast<Index>(matrix.extent(1));
    for_each_cell(own, area, [&](int i, int j) {
      tile(i, j) = top + i < rows && left + j < cols ? matrix(top + i, left + j) : T(0);
    });
  }

  KOKKOS_FUNCTION void multiply_add([[maybe_unused]] Cell own, const Tile& a, const Tile& b,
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
      T sum = sums(own.row, own.col);
      for (int l = 0; l < tile_depth_; ++l) sum += a(own.row, l) * b(l, own.col);
      sums(own.row, own.col) = sum;
    }
  }

  Shape m_;
  Input a_;
  Input b_;
  Array<T**, Exec> c_;
  Block block_;
  Index grid_cols_;
  Index count_;
  int tile_depth_ = 32;  ///< less for a block so long and thin that its tiles would not fit
};

Solver tiled(const Request& request, const Problem& problem) {
  const Launch launch = problem.covered_by(choose_block(request, {32, 32}));
  return dispatch(request.backend, problem.precision, [&]<class Exec, class T>(Exec exec, T) {
    const auto kernel = [=](Product<T> m) { TiledKernel<Exec, T>(m, launch).launch(exec); };
    return make_solver<T>(request, problem, kernel, launch);
  });
}

}  // namespace penta::matmul_workload
