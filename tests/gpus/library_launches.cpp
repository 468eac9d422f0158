/// Calls the library at sizes that reach every GPU kernel. The mock runtime runs none of them, so
/// the matrices are never touched. A launch that Kokkos refuses ends the program.

#include <Kokkos_Core.hpp>
#include <cstdio>
#include <set>
#include <stdexcept>
#include <string>

#include <penta/linalg.hpp>

namespace {

using penta::Index;
using penta::MatrixRef;

constexpr Index largest = 13000;

template <class T>
void call_everything(const penta::Tuning& tuning, std::set<std::string>& kernels) {
  using Linalg = penta::detail::Linalg<Kokkos::Cuda, T>;
  const Kokkos::Cuda exec;
  const Kokkos::View<T*, Kokkos::CudaSpace> memory(
      Kokkos::view_alloc(Kokkos::WithoutInitializing, "three matrices"), 3 * largest * largest);
  const Kokkos::View<int*, Kokkos::CudaSpace> integers("integers", largest);
  const auto matrix = [&](Index number, Index rows, Index cols) {
    return MatrixRef<T>{memory.data() + number * largest * largest, rows, cols, cols, 1};
  };

  // A team counts its depth in an int.
  if (!tuning.one_team && Linalg::matmul_shape(exec, 2, 2, Index{1} << 31, tuning).teams < 16) {
    throw std::logic_error("a very deep product is not split among the multiprocessors");
  }
  for (const Index n : std::initializer_list<Index>{8, 24, 100, 200, 700, 3000, largest}) {
    const MatrixRef<T> a = matrix(0, n, n);
    for (const Index cols : {Index{1}, Index{32}, n}) {
      for (const Index depth : {Index{64}, n}) {
        Linalg::matmul(exec, matrix(0, n, depth).as_const(), matrix(1, depth, cols).as_const(),
                       matrix(2, n, cols), tuning);
        kernels.insert(Linalg::matmul_shape(exec, n, cols, depth, tuning).kernel);
      }
      Linalg::solve_triangular(exec, penta::Triangle::lower, a.as_const(), matrix(1, n, cols),
                               tuning);
    }
    Linalg::cholesky(exec, a, tuning);
    kernels.insert(Linalg::factor_shape(exec, n, tuning).kernel);
    Linalg::lu_symmetric(exec, a, tuning);
    Linalg::cholesky_inverse(exec, a, tuning);

    const MatrixRef<int> pivots{integers.data(), n, 1, 1, 1};
    try {
      Linalg::lu_pivoted(exec, a, pivots, tuning);
    } catch (const penta::InputError&) {
      kernels.insert("pivoted LU, which finds the mock's zeros singular after its last launch");
    }
    Linalg::lu_solve(exec, a.as_const(), pivots.as_const(), matrix(1, n, 1), tuning);

    const Index count = n == largest ? 1 : 3;
    Linalg::batched_cholesky(exec, {a, count, n * n}, pivots.block(0, 0, count, 1), tuning);
    Linalg::batched_cholesky_solve(exec, {a.as_const(), count, n * n}, {matrix(1, n, 1), count, n});
  }
}

}  // namespace

int main(int argc, char** argv) {
  const Kokkos::ScopeGuard kokkos(argc, argv);
  std::set<std::string> kernels;
  for (const auto kernel : {penta::InnerKernel::best, penta::InnerKernel::portable}) {
    for (const auto tile : {penta::Tile::best, penta::Tile::small}) {
      for (const bool one_team : {false, true}) {
        call_everything<float>({kernel, tile, one_team}, kernels);
        call_everything<double>({kernel, tile, one_team}, kernels);
      }
    }
  }
  for (const std::string& kernel : kernels) std::puts(kernel.c_str());
}
