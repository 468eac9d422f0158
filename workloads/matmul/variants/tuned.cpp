/// From tiled: there each multiply-add still reads two numbers from scratch, and that limits the
/// rate. The tile engine of src/linalg keeps many sums in each thread's registers, so that one load
/// feeds many multiply-adds, and does them with tensor cores or SIMD. This is the library's own
/// call.

#include <penta/linalg.hpp>

#include "harness/dispatch.hpp"
#include "harness/tuning_options.hpp"
#include "workloads/matmul/solver.hpp"

namespace penta::matmul_workload {

Solver tuned(const Request& request, const Problem& problem) {
  const Tuning tuning = tuning_of(request);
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
