/// From one-team: every block of C gets a team of its own, so all multiprocessors work.
/// Neighbouring threads take neighbouring columns, which makes their reads of B contiguous. Each
/// multiply-add still needs two loads from global memory.

#include "workloads/matmul/views.hpp"

namespace penta::matmul_workload {

template <class Exec, class T>
void multiply_naively(const Exec& exec, const Matrices<Exec, T>& m, const Launch& launch) {
  const Block block = launch.block;
  const Index grid_cols = launch.grid_cols;
  Kokkos::parallel_for(
      "penta::matmul::naive", teams(exec, launch.grid_rows * grid_cols, block.size()),
      KOKKOS_LAMBDA(const Team<Exec>& team) {
        const Index top = team.league_rank() / grid_cols * block.rows;
        const Index left = team.league_rank() % grid_cols * block.cols;
        Kokkos::parallel_for(Kokkos::TeamThreadRange(team, block.size()), [&](int thread) {
          m.compute_element(top + thread / block.cols, left + thread % block.cols);
        });
      });
}

Multiplier naive(const Request& request, const AnyProduct& product) {
  const Block block = choose_block(request, {16, 16});
  return with_matrices(request, product, [&](auto exec, auto matrices) {
    const Launch launch = matrices.covered_by(block);
    return Multiplier{[=] { multiply_naively(exec, matrices, launch); }, launch};
  });
}

}  // namespace penta::matmul_workload
