#include "workloads/gpr/likelihood.hpp"

#include <limits>
#include <memory>

#include "gp/dense_model.hpp"
#include "harness/dispatch.hpp"
#include "harness/tuning_options.hpp"
#include "workloads/gpr/solver.hpp"

namespace penta::gpr {

gp::Fit maximize_likelihood(const Request& request, const Problem& problem,
                            const FitOptions& options) {
  const Tuning tuning = tuning_of(request);
  return dispatch(request.backend, problem.precision, [&]<class Exec, class T>(Exec exec, T) {
    const auto make_model = [&](const gp::Observations& part) -> std::unique_ptr<gp::Trainable> {
      if (request.variant == "kronecker" && part.size() == problem.sample.size()) {
        return kronecker_model<T>(request.backend, problem, tuning);
      }
      return std::make_unique<gp::DenseModel<Exec, T>>(exec, part, GpMethod::cholesky, tuning);
    };
    return gp::fit(problem.sample, problem.parameters, options, make_model,
                   std::numeric_limits<T>::epsilon());
  });
}

}  // namespace penta::gpr
