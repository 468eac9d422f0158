/// Calls the library at sizes that reach every GPU kernel. The mock runtime runs none of them, so
/// the matrices need no memory. A launch that Kokkos refuses ends the program.

#include <Kokkos_Core.hpp>
#include <cstdint>
#include <cstdio>
#include <set>
#include <string>

#include <penta/linalg.hpp>

namespace {

using penta::Index;
using penta::MatrixRef;

/// A new one every time, as the library refuses operands that overlap.
std::uintptr_t next_address() {
  static std::uintptr_t address = 0;
  return address += std::uintptr_t{1} << 33U;
}

template <class T>
MatrixRef<T> matrix(Index rows, Index cols) {
  return {reinterpret_cast<T*>(next_address()), rows, cols, cols, 1};
}

template <class T>
void call_everything(const penta::Tuning& tuning, std::set<std::string>& kernels) {
  using Linalg = penta::detail::Linalg<Kokkos::Cuda, T>;
  const Kokkos::Cuda exec;
  for (const Index n : {8, 24, 100, 200, 700, 3000, 13000}) {
    for (const Index cols : {Index{1}, Index{32}, n}) {
      for (const Index depth : {Index{64}, n}) {
        Linalg::matmul(exec, matrix<const T>(n, depth), matrix<const T>(depth, cols),
                       matrix<T>(n, cols), tuning);
        kernels.insert(Linalg::matmul_shape(exec, n, cols, depth, tuning).kernel);
      }
      Linalg::solve_triangular(exec, penta::Triangle::lower, matrix<const T>(n, n),
                               matrix<T>(n, cols), tuning);
    }
    Linalg::cholesky(exec, matrix<T>(n, n), tuning);
    kernels.insert(Linalg::factor_shape(exec, n, tuning).kernel);
    Linalg::lu_symmetric(exec, matrix<T>(n, n), tuning);
    Linalg::cholesky_inverse(exec, matrix<T>(n, n), tuning);
    Linalg::solve(exec, matrix<T>(n, n), matrix<T>(n, 1), tuning);
    const Index count = 3;
    Linalg::batched_cholesky(exec, {matrix<T>(n, n), count, n * n}, matrix<int>(count, 1), tuning);
    Linalg::batched_cholesky_solve(exec, {matrix<const T>(n, n), count, n * n},
                                   {matrix<T>(n, 1), count, n});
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
