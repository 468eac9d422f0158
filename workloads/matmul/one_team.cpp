/// The lowest rung: the threads of one team share the work, an element of C each. A team never
/// leaves its multiprocessor, so the rest of the GPU stands idle; it is meant for small products.

#include "workloads/matmul/views.hpp"

namespace penta::matmul_workload {

template <class Exec, class T>
void multiply_in_one_team(const Exec& exec, const Matrices<Exec, T>& m, Block block) {
  Kokkos::parallel_for(
      "penta::matmul::one_team", teams(exec, 1, block.size()),
      KOKKOS_LAMBDA(const Team<Exec>& team) {
        for (Index top = 0; top < m.rows; top += block.rows) {
          for (Index left = 0; left < m.cols; left += block.cols) {
            Kokkos::parallel_for(Kokkos::TeamThreadRange(team, block.size()), [&](int thread) {
              m.compute_element(top + thread / block.cols, left + thread % block.cols);
            });
          }
        }
      });
}

Multiplier one_team(const Request& request, const AnyProduct& product) {
  const Block block = choose_block(request, {32, 32});
  return with_matrices(request, product, [&](auto exec, auto matrices) {
    return Multiplier{[=] { multiply_in_one_team(exec, matrices, block); }, Launch{block}};
  });
}

}  // namespace penta::matmul_workload
