/// From tensor-core: the tile engine of src/linalg has larger tiles, and copies them to scratch
/// several steps ahead, without passing through registers. A large product is emulated on
/// low-precision tensor cores. On a CPU it multiplies packed panels
/// with SIMD. This is the library's own call.

#include <penta/linalg.hpp>

#include "harness/dispatch.hpp"
#include "harness/tuning_options.hpp"
#include "workloads/matmul/solver.hpp"

namespace penta::matmul_workload {

Solver tuned(const Request& request, const Problem& problem) {
  const Tuning tuning =
      tuning_within(request, estimate_for(request, problem, problem.precision).footprint);
  return dispatch(request.backend, problem.precision, [&]<class Exec, class T>(Exec exec, T) {
    const LaunchShape shape = detail::Linalg<Exec, T>::matmul_shape(
        exec, problem.rows, problem.cols, problem.depth, tuning);
    const auto kernel = [=](Product<T> m) {
      const Array<const T**, Exec> a(m.a, m.rows, m.depth);
      const Array<const T**, Exec> b(m.b, m.depth, m.cols);
      const Array<T**, Exec> c(m.c, m.rows, m.cols);
      penta::matmul(exec, a, b, c, tuning);
    };
    return make_solver<T>(request, problem, kernel, launch_of(request, shape));
  });
}

}  // namespace penta::matmul_workload
