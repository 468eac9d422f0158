/// Joins the CPU engine to Kokkos: each routine is one parallel_for, with an index for each thread.

#include "linalg/engine.hpp"

#include <Kokkos_Core.hpp>
#include <string>

#include "core/kokkos.hpp"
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
  const cpu::Product<T>* product;
  void operator()(int /*rank*/) const { cpu::multiply_small(*kernels, *product); }
};

/// Gives each of `count` threads an index, and waits for them.
template <class Exec, class Body>
void run_ranks(const Exec& exec, const std::string& label, int count, bool small,
               const Body& body) {
  serial_if(small, exec, [&]<class On>(const On& on) {
    Kokkos::parallel_for(
        label, Kokkos::RangePolicy<On, Kokkos::IndexType<int>>(on, 0, count).set_chunk_size(1),
        body);
    on.fence();
  });
}

template <class T, class Exec>
cpu::TaskPool<T> pool_for(const Exec& exec, const Tuning& tuning) {
  const cpu::Kernels<T>& kernels = cpu::choose_kernels<T>(tuning.inner_kernel);
  const int threads = tuning.one_team ? 1 : exec.concurrency();
  const auto parallel_for = [&exec, threads](const char* label, int count,
                                             const std::function<void(int)>& body) {
    // A pool of one thread may have long work, and calls on Serial take turns.
    run_ranks(exec, label, count, count == 1 && threads > 1, CallBody{&body});
  };
  return {kernels, cpu::choose_blocking(kernels), threads, parallel_for};
}

template <class T>
LaunchShape shape_of(const cpu::TaskPool<T>& pool) {
  return {.teams = pool.threads,
          .team_size = 1,
          .kernel = std::string(pool.kernels.name) + ", " + std::to_string(pool.kernels.tile_rows) +
                    " x " + std::to_string(pool.kernels.tile_cols) + " register tile"};
}

template <class Exec, class T>
class HostEngine final : public Engine<Exec, T> {
 public:
  void matmul(const Exec& exec, MatrixRef<const T> a, MatrixRef<const T> b, MatrixRef<T> c,
              Update<T> update, Part part, const Tuning& tuning) const override {
    const cpu::Kernels<T>& kernels = cpu::choose_kernels<T>(tuning.inner_kernel);
    const cpu::Product<T> product{{a, b}, c, update, part};
    if (cpu::is_small_product(kernels, product)) {
      static const std::string label = "penta::linalg::small_matmul";
      return run_ranks(exec, label, 1, /*small=*/true, CallSmallProduct<T>{&kernels, &product});
    }
    cpu::matmul(pool_for<T>(exec, tuning), {a, b}, c, update, part);
  }

  std::optional<BadPivot> factor(const Exec& exec, Factorisation method, MatrixRef<T> a,
                                 const Tuning& tuning) const override {
    exec.fence();  // the diagonal is read before the launch
    return cpu::factor(pool_for<T>(exec, tuning), method, a);
  }

  void lu_pivoted(const Exec& exec, MatrixRef<T> a, MatrixRef<int> pivots,
                  const Tuning& tuning) const override {
    cpu::lu_pivoted(pool_for<T>(exec, tuning), a, pivots);
  }

  void swap_rows(const Exec& exec, MatrixRef<T> b, MatrixRef<const int> pivots,
                 const Tuning& tuning) const override {
    cpu::swap_rows(pool_for<T>(exec, tuning), b, pivots);
  }

  void batched_cholesky(const Exec& exec, BatchRef<T> a, MatrixRef<int> status,
                        const Tuning& tuning) const override {
    exec.fence();  // as in factor()
    cpu::batched_cholesky(pool_for<T>(exec, tuning), a, status);
  }

  void batched_cholesky_solve(const Exec& exec, BatchRef<const T> factors,
                              BatchRef<T> b) const override {
    cpu::batched_cholesky_solve(pool_for<T>(exec, {}), factors, b);
  }

  void solve(const Exec& exec, Triangular<T> triangle, MatrixRef<T> b,
             const Tuning& tuning) const override {
    cpu::solve(pool_for<T>(exec, tuning), triangle, b);
  }

  [[nodiscard]] LaunchShape matmul_shape(const Exec& exec, Index rows, Index cols, Index depth,
                                         const Tuning& tuning) const override {
    return shape_of(pool_for<T>(exec, tuning).limited_to(cpu::matmul_work(rows, cols, depth)));
  }

  [[nodiscard]] LaunchShape factor_shape(const Exec& exec, Index n,
                                         const Tuning& tuning) const override {
    return shape_of(pool_for<T>(exec, tuning).limited_to(cpu::factor_work(n)));
  }
};

}  // namespace

template <class Exec, class T>
const Engine<Exec, T>& host_engine() {
  static const HostEngine<Exec, T> instance;
  return instance;
}

#ifdef KOKKOS_ENABLE_SERIAL
template const Engine<Kokkos::Serial, float>& host_engine();
template const Engine<Kokkos::Serial, double>& host_engine();
#endif
#ifdef KOKKOS_ENABLE_OPENMP
template const Engine<Kokkos::OpenMP, float>& host_engine();
template const Engine<Kokkos::OpenMP, double>& host_engine();
#endif

}  // namespace penta::linalg
