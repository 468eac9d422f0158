/// The CUDA tile engine, compiled for float and double.

#include "linalg/engine.hpp"

#include "linalg/device/batched.hpp"
#include "linalg/device/factor.hpp"
#include "linalg/device/matmul.hpp"
#include "linalg/device/pivoted_lu.hpp"

namespace penta::linalg {

template <class Exec, class T>
void DeviceEngine<Exec, T>::matmul(const Exec& exec, MatrixRef<const T> a, MatrixRef<const T> b,
                                   MatrixRef<T> c, Update<T> update, Part part,
                                   const Tuning& tuning) {
  gpu::multiply<T>(exec,
                   {.a = a,
                    .b_transposed = b.transposed(),
                    .c = c,
                    .alpha = update.alpha,
                    .beta = update.beta,
                    .diagonals = part == Part::lower ? 0 : gpu::all_diagonals},
                   tuning);
}

template <class Exec, class T>
LaunchShape DeviceEngine<Exec, T>::matmul_shape(const Exec& exec, Index rows, Index cols,
                                                Index depth, const Tuning& tuning) {
  return gpu::product_shape<T>(exec, {rows, cols, depth}, tuning);
}

template <class Exec, class T>
std::optional<BadPivot> DeviceEngine<Exec, T>::factor(const Exec& exec, Factorisation method,
                                                      MatrixRef<T> a, const Tuning& tuning) {
  return gpu::with_factor_shape<T>(exec, a.rows, a.cols, tuning, [&]<class Shape>(Shape /*shape*/) {
    return gpu::factor_tiles<Shape>(exec, method, a, tuning);
  });
}

template <class Exec, class T>
LaunchShape DeviceEngine<Exec, T>::factor_shape(const Exec& exec, Index n, const Tuning& tuning) {
  return gpu::with_factor_shape<T>(exec, n, n, tuning, [&]<class Shape>(Shape /*shape*/) {
    return gpu::describe<Shape>(gpu::factor_teams<Shape>(exec, n, n, tuning.one_team));
  });
}

template <class Exec, class T>
void DeviceEngine<Exec, T>::solve(const Exec& exec, Triangular<T> triangle, MatrixRef<T> b,
                                  const Tuning& tuning) {
  gpu::solve(exec, triangle, b, tuning);
}

template <class Exec, class T>
void DeviceEngine<Exec, T>::lu_pivoted(const Exec& exec, MatrixRef<T> a, MatrixRef<int> pivots,
                                       const Tuning& tuning) {
  gpu::require_gpu_tuning(tuning);
  gpu::lu_pivoted(exec, a, pivots, tuning);
}

template <class Exec, class T>
void DeviceEngine<Exec, T>::swap_rows(const Exec& exec, MatrixRef<T> b, MatrixRef<const int> pivots,
                                      const Tuning& tuning) {
  gpu::require_gpu_tuning(tuning);
  gpu::swap_rows(exec, b, pivots, 0, tuning.one_team);
}

template <class Exec, class T>
void DeviceEngine<Exec, T>::batched_cholesky(const Exec& exec, BatchRef<T> a, MatrixRef<int> status,
                                             const Tuning& tuning) {
  gpu::require_gpu_tuning(tuning);
  gpu::batched_cholesky(exec, a, status, tuning);
}

template struct DeviceEngine<Kokkos::Cuda, float>;
template struct DeviceEngine<Kokkos::Cuda, double>;

}  // namespace penta::linalg
