/// From tiled: there each multiply-add still reads two numbers from scratch, and that sets the
/// pace. The tile engine of src/linalg keeps many sums in each thread's registers, so that one load
/// feeds many multiply-adds, and does them with tensor cores or SIMD. This is the library's own
/// call.

#include <penta/linalg.hpp>

#include "harness/tuning_options.hpp"
#include "workloads/matmul/views.hpp"

namespace penta::matmul_workload {

template <class Exec, class T>
Multiplier engine_multiplier(const Request& request, const Exec& exec, const Matrices<Exec, T>& m) {
  const Tuning tuning = tuning_of(request);
  const LaunchShape shape =
      detail::Linalg<Exec, T>::matmul_shape(exec, m.rows, m.cols, m.depth, tuning);
  return {[=] { penta::matmul(exec, m.a, m.b, m.c, tuning); }, launch_of(request, shape)};
}

Multiplier tuned(const Request& request, const AnyProduct& product) {
  return with_matrices(request, product, [&](auto exec, auto matrices) {
    return engine_multiplier(request, exec, matrices);
  });
}

}  // namespace penta::matmul_workload
