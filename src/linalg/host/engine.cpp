/// Joins the CPU engine to Kokkos: each routine is one parallel_for, with an index for each thread.

#include "linalg/engine.hpp"

#include <Kokkos_Core.hpp>
#include <algorithm>
#include <string>

#include "linalg/host/routines.hpp"

namespace penta::linalg {
namespace {

struct CallBody {
  const std::function<void(int)>* body;
  void operator()(int rank) const { (*body)(rank); }
};

template <class T>
struct CallSmallProduct {
  const cpu::Kernels<T>* kernels;
  MatrixRef<const T> a;
  MatrixRef<const T> b;
  MatrixRef<T> c;
  Update<T> update;
  void operator()(int /*rank*/) const { kernels->multiply_small(a, b, c, update); }
};

/// A product of a few microseconds cannot pay for tasks, packing or waking other threads. Returns
/// false if this is not such a product.
template <class Exec, class T>
bool multiply_if_small(const Exec& exec, CallSmallProduct<T> product) {
  constexpr Index most = 64;
  auto& [kernels, a, b, c, update] = product;
  if (kernels->multiply_small == nullptr || std::max({c.rows, c.cols, a.cols}) > most) return false;
  if (c.col_stride != 1)
    product = {kernels, b.transposed(), a.transposed(), c.transposed(), update};
  if (c.col_stride != 1 || b.col_stride != 1) return false;
#ifdef KOKKOS_ENABLE_SERIAL
  using OneThread = Kokkos::Serial;
#else
  using OneThread = Exec;
#endif
  static const std::string label = "penta::linalg::small_matmul";
  exec.fence();
  const OneThread one;
  Kokkos::parallel_for(label, Kokkos::RangePolicy<OneThread, Kokkos::IndexType<int>>(one, 0, 1),
                       product);
  one.fence();
  return true;
}

template <class T, class Exec>
cpu::TaskPool<T> pool_for(const Exec& exec, const Tuning& tuning) {
  const cpu::Kernels<T>& kernels = cpu::choose_kernels<T>(tuning.inner_kernel);
  const auto parallel_for = [&exec](const char* label, int count,
                                    const std::function<void(int)>& body) {
    Kokkos::parallel_for(
        label, Kokkos::RangePolicy<Exec, Kokkos::IndexType<int>>(exec, 0, count).set_chunk_size(1),
        CallBody{&body});
    exec.fence();
  };
  return {kernels, cpu::choose_blocking(kernels), tuning.one_team ? 1 : exec.concurrency(),
          parallel_for};
}

template <class T>
LaunchShape shape_of(const cpu::TaskPool<T>& pool) {
  return {.teams = pool.threads,
          .team_size = 1,
          .kernel = std::string(pool.kernels.name) + ", " + std::to_string(pool.kernels.tile_rows) +
                    " x " + std::to_string(pool.kernels.tile_cols) + " register tile"};
}

}  // namespace

template <class Exec, class T>
void HostEngine<Exec, T>::matmul(const Exec& exec, MatrixRef<const T> a, MatrixRef<const T> b,
                                 MatrixRef<T> c, Update<T> update, Part part,
                                 const Tuning& tuning) {
  const cpu::Kernels<T>& kernels = cpu::choose_kernels<T>(tuning.inner_kernel);
  if (part == Part::all && multiply_if_small<Exec, T>(exec, {&kernels, a, b, c, update})) return;
  cpu::matmul(pool_for<T>(exec, tuning), {a, b}, c, update, part);
}

template <class Exec, class T>
std::optional<BadPivot> HostEngine<Exec, T>::factor(const Exec& exec, Factorisation method,
                                                    MatrixRef<T> a, const Tuning& tuning) {
  exec.fence();  // the diagonal is read before the launch
  return cpu::factor(pool_for<T>(exec, tuning), method, a);
}

template <class Exec, class T>
void HostEngine<Exec, T>::lu_pivoted(const Exec& exec, MatrixRef<T> a, MatrixRef<int> pivots,
                                     const Tuning& tuning) {
  cpu::lu_pivoted(pool_for<T>(exec, tuning), a, pivots);
}

template <class Exec, class T>
void HostEngine<Exec, T>::swap_rows(const Exec& exec, MatrixRef<T> b, MatrixRef<const int> pivots,
                                    const Tuning& tuning) {
  cpu::swap_rows(pool_for<T>(exec, tuning), b, pivots);
}

template <class Exec, class T>
void HostEngine<Exec, T>::batched_cholesky(const Exec& exec, BatchRef<T> a, MatrixRef<int> status,
                                           const Tuning& tuning) {
  exec.fence();  // as in factor()
  cpu::batched_cholesky(pool_for<T>(exec, tuning), a, status);
}

template <class Exec, class T>
void HostEngine<Exec, T>::solve(const Exec& exec, Triangular<T> triangle, MatrixRef<T> b,
                                const Tuning& tuning) {
  cpu::solve(pool_for<T>(exec, tuning), triangle, b);
}

template <class Exec, class T>
LaunchShape HostEngine<Exec, T>::matmul_shape(const Exec& exec, Index rows, Index cols, Index depth,
                                              const Tuning& tuning) {
  return shape_of(pool_for<T>(exec, tuning).limited_to(cpu::matmul_work(rows, cols, depth)));
}

template <class Exec, class T>
LaunchShape HostEngine<Exec, T>::factor_shape(const Exec& exec, Index n, const Tuning& tuning) {
  return shape_of(pool_for<T>(exec, tuning).limited_to(cpu::factor_work(n)));
}

#ifdef KOKKOS_ENABLE_SERIAL
template struct HostEngine<Kokkos::Serial, float>;
template struct HostEngine<Kokkos::Serial, double>;
#endif
#ifdef KOKKOS_ENABLE_OPENMP
template struct HostEngine<Kokkos::OpenMP, float>;
template struct HostEngine<Kokkos::OpenMP, double>;
#endif

}  // namespace penta::linalg
