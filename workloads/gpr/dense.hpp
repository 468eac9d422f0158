#pragma once

/// What the variants that factor K' share.

#include <penta/tuning.hpp>

#include "gp/dense_model.hpp"
#include "workloads/gpr/factor_residual.hpp"
#include "workloads/gpr/model_solution.hpp"

namespace penta::gpr {

template <class Exec, class T>
class DenseSolution final : public ModelSolution<Exec, T> {
 public:
  DenseSolution(const Exec& exec, const Problem& problem, std::unique_ptr<gp::Solver<T>> solver,
                gp::Spread spread, std::optional<Launch> launch)
      : ModelSolution<Exec, T>(exec, problem,
                               std::make_unique<gp::DenseModel<Exec, T>>(exec, problem.sample,
                                                                         std::move(solver), spread),
                               std::move(launch)) {}

  /// The factors replace K', so this goes through the steps once more to see both.
  std::optional<double> factor_residual() override {
    auto& model = static_cast<gp::DenseModel<Exec, T>&>(*this->model_);
    model.assemble(this->problem_.hyperparameters);
    const FactorProbe<T> probe(on_host(model.matrix()), this->problem_.method);
    model.factor();
    model.solve();
    const double residual = probe.residual(on_host(model.matrix()), model.solver().row_order());
    copy_ = {};
    return residual;
  }

 private:
  MatrixRef<const T> on_host(MatrixRef<T> matrix) {
    if constexpr (!is_host<Exec>) {
      copy_.resize(matrix.rows * std::max(matrix.row_stride, matrix.col_stride));
      Kokkos::deep_copy(this->exec_, HostSpan<T*>(copy_.data(), copy_.size()),
                        gp::DeviceSpan<Exec, T>(matrix.data, copy_.size()));
      matrix.data = copy_.data();
    }
    this->exec_.fence();
    return matrix.as_const();
  }

  HostArray<T> copy_;
};

/// The tile engine factors and solves.
std::unique_ptr<Solution> with_engine(const Problem& problem, const Request& request,
                                      const Tuning& tuning);

}  // namespace penta::gpr
