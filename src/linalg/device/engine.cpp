/// The CUDA tile engine, compiled for float and double.

#include "linalg/engine.hpp"

#include "linalg/device/batches/batched.hpp"
#include "linalg/device/batches/batched_solve.hpp"
#include "linalg/device/factorisations/factor.hpp"
#include "linalg/device/factorisations/pivoted_lu.hpp"
#include "linalg/device/products/matmul.hpp"

namespace penta::linalg {
namespace {

template <class Exec, class T>
class DeviceEngine final : public Engine<Exec, T> {
 public:
  void matmul(const Exec& exec, MatrixRef<const T> a, MatrixRef<const T> b, MatrixRef<T> c,
              Update<T> update, Part part, const Tuning& tuning) const override {
    gpu::multiply<T>(exec,
                     {.a = a,
                      .b_transposed = b.transposed(),
                      .c = c,
                      .alpha = update.alpha,
                      .beta = update.beta,
                      .diagonals = part == Part::lower ? 0 : gpu::all_diagonals},
                     tuning, update.bound);
  }

  [[nodiscard]] LaunchShape matmul_shape(const Exec& exec, Index rows, Index cols, Index depth,
                                         const Tuning& tuning) const override {
    return gpu::product_shape<T>(exec, {rows, cols, depth}, tuning);
  }

  std::optional<BadPivot> factor(const Exec& exec, Factorisation method, MatrixRef<T> a,
                                 const Tuning& tuning) const override {
    return gpu::factor(exec, method, a, tuning);
  }

  [[nodiscard]] LaunchShape factor_shape(const Exec& exec, Index n,
                                         const Tuning& tuning) const override {
    return gpu::cholesky_shape<T>(exec, n, tuning);
  }

  void solve(const Exec& exec, Triangular<T> triangle, MatrixRef<T> b,
             const Tuning& tuning) const override {
    gpu::solve(exec, triangle, b, tuning);
  }

  void lu_pivoted(const Exec& exec, MatrixRef<T> a, MatrixRef<int> pivots,
                  const Tuning& tuning) const override {
    gpu::require_gpu_tuning(tuning);
    gpu::lu_pivoted(exec, a, pivots, tuning);
  }

  void swap_rows(const Exec& exec, MatrixRef<T> b, MatrixRef<const int> pivots,
                 const Tuning& tuning) const override {
    gpu::require_gpu_tuning(tuning);
    gpu::swap_rows(exec, b, pivots, 0, tuning.one_team);
  }

  void batched_cholesky(const Exec& exec, BatchRef<T> a, MatrixRef<int> status,
                        const Tuning& tuning) const override {
    gpu::require_gpu_tuning(tuning);
    gpu::batched_cholesky(exec, a, status, tuning);
  }

  void batched_cholesky_solve(const Exec& exec, BatchRef<const T> factors,
                              BatchRef<T> b) const override {
    gpu::batched_cholesky_solve(exec, factors, b);
  }
};

}  // namespace

template <class Exec, class T>
const Engine<Exec, T>& device_engine() {
  static const DeviceEngine<Exec, T> instance;
  return instance;
}

template const Engine<Kokkos::Cuda, float>& device_engine();
template const Engine<Kokkos::Cuda, double>& device_engine();

}  // namespace penta::linalg
