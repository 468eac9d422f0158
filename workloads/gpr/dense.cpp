#include "workloads/gpr/dense.hpp"

#include "gp/engine_solver.hpp"
#include "harness/tuning_options.hpp"

namespace penta::gpr {

std::unique_ptr<Solution> with_engine(const Problem& problem, const Request& request,
                                      const Tuning& tuning) {
  return with_types(
      problem, request.backend,
      [&]<class Exec, class T>(const Exec& exec, T /*real*/) -> std::unique_ptr<Solution> {
        const Launch launch = launch_of(
            request, detail::Linalg<Exec, T>::factor_shape(exec, problem.sample.size(), tuning));
        return std::make_unique<DenseSolution<Exec, T>>(
            exec, problem,
            std::make_unique<gp::EngineSolver<Exec, T>>(exec, problem.method, tuning),
            gp::spread_for(tuning), launch);
      });
}

template <class T>
std::unique_ptr<Solution> with_solver(const Problem& problem, Backend backend,
                                      std::unique_ptr<gp::Solver<T>> solver,
                                      const std::string& library) {
  auto solution =
      with_backend(backend, [&]<class Exec>(const Exec& exec) -> std::unique_ptr<Solution> {
        return std::make_unique<DenseSolution<Exec, T>>(exec, problem, std::move(solver),
                                                        gp::Spread{}, std::nullopt);
      });
  solution->library = library;
  return solution;
}

template std::unique_ptr<Solution> with_solver(const Problem&, Backend,
                                               std::unique_ptr<gp::Solver<float>>,
                                               const std::string&);
template std::unique_ptr<Solution> with_solver(const Problem&, Backend,
                                               std::unique_ptr<gp::Solver<double>>,
                                               const std::string&);

}  // namespace penta::gpr
