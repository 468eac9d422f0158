/// From naive: the team copies a tile of A and a tile of B into scratch (CUDA's shared memory), and
/// multiplies those. A number is then fetched from global memory once for a whole row or column of
/// the block, not once for each thread: 32 times fewer loads with the default block.

#include <Kokkos_Core.hpp>
#include <algorithm>

#include "core/teams.hpp"
#include "harness/dispatch.hpp"
#include "workloads/matmul/solver.hpp"

namespace penta::matmul_workload {
namespace {

template <class Exec, class T>
void multiply_by_tiles(Exec exec, Product<T> m, const Launch& launch) {
  const Kokkos::View<const T**, Kokkos::LayoutRight, Exec> a(m.a, m.rows, m.depth);
  const Kokkos::View<const T**, Kokkos::LayoutRight, Exec> b(m.b, m.depth, m.cols);
  const Kokkos::View<T**, Kokkos::LayoutRight, Exec> c(m.c, m.rows, m.cols);
  const Block block = launch.block;
  const Index teams_across = launch.grid_cols;
  // No deeper than the block is high or wide, so a thread copies at most one number of each tile.
  const int tile_depth = std::min(block.rows, block.cols);

  using Policy = Kokkos::TeamPolicy<Exec, Kokkos::LaunchBounds<max_block>>;
  using Tile = Kokkos::View<T**, Kokkos::LayoutRight, typename Exec::scratch_memory_space>;
  Policy policy(exec, league_size(launch.grid_rows * teams_across),
                is_host<Exec> ? 1 : block.size());
  policy.set_scratch_size(0, Kokkos::PerTeam(Tile::shmem_size(block.rows, tile_depth) +
                                             Tile::shmem_size(tile_depth, block.cols) +
                                             Tile::shmem_size(block.rows, block.cols)));
  Kokkos::parallel_for(
      "penta::matmul::tiled", policy, KOKKOS_LAMBDA(const typename Policy::member_type& team) {
        const Index top = team.league_rank() / teams_across * block.rows;
        const Index left = team.league_rank() % teams_across * block.cols;
        const Tile a_tile(team.team_scratch(0), block.rows, tile_depth);
        const Tile b_tile(team.team_scratch(0), tile_depth, block.cols);
        const Tile sums(team.team_scratch(0), block.rows, block.cols);
        // A GPU's thread has one element of the block, and a CPU's steps through them all.
        const Block step = is_host<Exec> ? Block{1, 1} : block;
        const int own_row = team.team_rank() / block.cols;
        const int own_col = team.team_rank() % block.cols;
        const auto for_each_element = [&](auto body) {
          for (int i = own_row; i < block.rows; i += step.rows) {
            for (int j = own_col; j < block.cols; j += step.cols) body(i, j);
          }
        };

        for_each_element([&](int i, int j) { sums(i, j) = 0; });
        for (Index start = 0; start < m.depth; start += tile_depth) {
          // Zeros stand in beyond the edges, so that the multiplication has no special case.
          for_each_element([&](int i, int j) {
            const bool in_a = j < tile_depth && top + i < m.rows && start + j < m.depth;
            const bool in_b = i < tile_depth && start + i < m.depth && left + j < m.cols;
            const T from_a = in_a ? a(top + i, start + j) : 0;
            const T from_b = in_b ? b(start + i, left + j) : 0;
            if (j < tile_depth) a_tile(i, j) = from_a;
            if (i < tile_depth) b_tile(i, j) = from_b;
          });
          team.team_barrier();  // the tiles are whole
          for_each_element([&](int i, int j) {
            T sum = sums(i, j);
            for (int l = 0; l < tile_depth; ++l) sum += a_tile(i, l) * b_tile(l, j);
            sums(i, j) = sum;
          });
          team.team_barrier();  // nobody still reads them
        }
        for_each_element([&](int i, int j) {
          if (top + i < m.rows && left + j < m.cols) c(top + i, left + j) = sums(i, j);
        });
      });
}

}  // namespace

Solver tiled(const Request& request, const Problem& problem) {
  const Launch launch = problem.covered_by(choose_block(request, {32, 32}));
  return dispatch(request.backend, problem.precision, [&]<class Exec, class T>(Exec exec, T) {
    const auto kernel = [=](Product<T> m) { multiply_by_tiles(exec, m, launch); };
    return make_solver<T>(request, problem, kernel, launch);
  });
}

}  // namespace penta::matmul_workload
