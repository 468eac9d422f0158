#pragma once

#include <memory>

#include "gp/kernels.hpp"
#include "gp/model.hpp"
#include "gp/sample.hpp"
#include "gp/solver.hpp"
#include "gp/storage.hpp"

namespace penta::gp {

/// The model for any points: it builds K' in full, and a solver factors it in place.
template <class Exec, class T>
class DenseModel final : public Model<T> {
 public:
  DenseModel(const Exec& exec, const Sample& sample, std::unique_ptr<Solver<T>> solver,
             Spread spread);
  /// With the tile engine as its solver.
  DenseModel(const Exec& exec, const Sample& sample, GpMethod method, const Tuning& tuning);

  void upload() override;
  void assemble(const Hyperparameters& hyperparameters) override;
  void factor() override;
  void solve() override;
  Evidence evidence() override;

  void reserve(Index queries, bool variance) override;
  void predict_mean(MatrixRef<const T> queries, double prior_mean, MatrixRef<T> mean) override;
  void predict_variance(MatrixRef<const T> queries, MatrixRef<T> variance) override;

  std::vector<double> weights() override;
  std::vector<double> inverse_times(std::span<const double> b) override;
  std::vector<double> pivots() override;

  /// K' or its factors, in the solver's layout.
  MatrixRef<T> matrix();
  [[nodiscard]] const Solver<T>& solver() const { return *solver_; }

 private:
  enum Result : Index { weights_row, diagonal_row, result_rows };

  Covariance<T> covariance();
  MatrixRef<T> device_weights() { return row_of(results_.device(), weights_row); }
  [[nodiscard]] bool uses_lu() const { return solver_->method() == GpMethod::lu; }

  Exec exec_;
  Spread spread_;
  Index size_;
  Index dimensions_;
  Hyperparameters hyperparameters_;
  std::unique_ptr<Solver<T>> solver_;
  Mirrored<Exec, T> sample_;   ///< a row for each coordinate, then the values: one transfer up
  Mirrored<Exec, T> results_;  ///< one transfer down
  Matrix<Exec, T> matrix_;
  Matrix<Exec, T> panel_;  ///< a row of covariances for each query in hand
};

}  // namespace penta::gp
