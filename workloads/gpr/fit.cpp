#include "workloads/gpr/fit.hpp"

#include "gp/dense_model.hpp"
#include "harness/tuning_options.hpp"
#include "workloads/gpr/kronecker.hpp"
#include "workloads/gpr/model_solution.hpp"

namespace penta::gpr {

gp::Fit fit(const Problem& problem, const Request& request) {
  const Tuning tuning = tuning_of(request);
  return with_types(
      problem, request.backend, [&]<class Exec, class T>(const Exec& exec, T /*real*/) {
        const auto make_model = [&](const gp::Sample& part) -> std::unique_ptr<gp::Model<T>> {
          if (request.variant == "kronecker" && part.size() == problem.sample.size()) {
            return kronecker_model<T>(request.backend, problem, tuning);
          }
          return std::make_unique<gp::DenseModel<Exec, T>>(exec, part, GpMethod::cholesky, tuning);
        };
        return gp::fit<T>(problem.sample, problem.hyperparameters, make_model);
      });
}

}  // namespace penta::gpr
