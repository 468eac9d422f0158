#include "gp/dense_model.hpp"

#include <cmath>

#include "gp/engine_solver.hpp"
#include "gp/instantiate.hpp"

namespace penta::gp {

template <class Exec, class T>
DenseModel<Exec, T>::DenseModel(const Exec& exec, const Sample& sample,
                                std::unique_ptr<Solver<T>> solver, Spread spread)
    : exec_(exec),
      spread_(spread),
      size_(sample.size()),
      dimensions_(sample.points.dimensions),
      solver_(std::move(solver)),
      sample_("penta::gp::sample", dimensions_ + 1, size_),
      results_("penta::gp::results", result_rows, size_),
      matrix_("penta::gp::matrix", size_, size_) {
  const MatrixRef<T> staged = sample_.host();
  for (Index point = 0; point < size_; ++point) {
    for (Index axis = 0; axis < dimensions_; ++axis) {
      staged(axis, point) = static_cast<T>(sample.points[point][axis]);
    }
    staged(dimensions_, point) = static_cast<T>(sample.values[point]);
  }
  results_.upload(exec_);  // zeros the padding of the weights
  solver_->reserve(matrix());
}

template <class Exec, class T>
DenseModel<Exec, T>::DenseModel(const Exec& exec, const Sample& sample, GpMethod method,
                                const Tuning& tuning)
    : DenseModel(exec, sample, std::make_unique<EngineSolver<Exec, T>>(exec, method, tuning),
                 spread_for(tuning)) {}

template <class Exec, class T>
MatrixRef<T> DenseModel<Exec, T>::matrix() {
  return solver_->column_major() ? matrix_.ref().transposed() : matrix_.ref();
}

template <class Exec, class T>
Covariance<T> DenseModel<Exec, T>::covariance() {
  return covariance_with(sample_.device().block(0, 0, dimensions_, size_).as_const(),
                         hyperparameters_.length_scale, hyperparameters_.signal_variance);
}

template <class Exec, class T>
void DenseModel<Exec, T>::upload() {
  sample_.upload(exec_);
}

template <class Exec, class T>
void DenseModel<Exec, T>::assemble(const Hyperparameters& hyperparameters) {
  hyperparameters_ = hyperparameters;
  // K' is symmetric, so its lower triangle by columns is its upper triangle by rows.
  const Part triangle = solver_->column_major() ? Part::upper : Part::lower;
  Kernels<Exec, T>::covariances(exec_, spread_, covariance(), covariance().axes.transposed(),
                                static_cast<T>(hyperparameters.noise),
                                uses_lu() ? Part::whole : triangle, matrix_.ref());
  Kernels<Exec, T>::copy(exec_, spread_, row_of(sample_.device(), dimensions_).as_const(),
                         device_weights());
}

template <class Exec, class T>
void DenseModel<Exec, T>::factor() {
  solver_->factor(matrix(), pivot_limit<T>(size_, hyperparameters_));
}

template <class Exec, class T>
void DenseModel<Exec, T>::solve() {
  solver_->solve(matrix().as_const(), device_weights());
}

template <class Exec, class T>
Evidence DenseModel<Exec, T>::evidence() {
  const MatrixRef<const T> diagonal{matrix().data, size_, 1, matrix_.stride() + 1, 1};
  Kernels<Exec, T>::copy(exec_, spread_, diagonal, row_of(results_.device(), diagonal_row));
  results_.download(exec_);
  exec_.fence();

  const MatrixRef<T> results = results_.host();
  const std::span<const T> values = sample_.host_row(dimensions_);
  const double limit = pivot_limit<T>(size_, hyperparameters_);
  const bool lu = uses_lu();
  long double misfit = 0;
  long double log_determinant = 0;
  for (Index row = 0; row < size_; ++row) {
    // Row exchanges, where a solver makes them, can change the sign of a pivot.
    const double entry = results(diagonal_row, row);
    const double pivot = lu ? std::abs(entry) : entry * entry;
    if (!(pivot > limit)) refuse_pivot(row, pivot);
    log_determinant += std::log(pivot);
    misfit += static_cast<double>(values[row]) * results(weights_row, row);
  }
  return {size_, static_cast<double>(misfit), static_cast<double>(log_determinant)};
}

template <class Exec, class T>
void DenseModel<Exec, T>::reserve(Index queries, bool variance) {
  const Index in_hand = std::min(queries, panel_queries(size_, solver_->method(), is_host<Exec>));
  const Index rows = uses_lu() ? 2 * in_hand : in_hand;
  if (!variance || rows <= panel_.rows()) return;
  exec_.fence();
  panel_ = {};
  panel_ = Matrix<Exec, T>("penta::gp::panel", rows, size_);
}

template <class Exec, class T>
void DenseModel<Exec, T>::predict_mean(MatrixRef<const T> queries, double prior_mean,
                                       MatrixRef<T> mean) {
  Kernels<Exec, T>::weighted_sums(exec_, spread_, covariance(), queries, device_weights().data,
                                  prior_mean, mean);
}

/// The variance is s - kᵀ K'⁻¹ k, which Cholesky has as s - |L⁻¹ k|² after one triangular solve.
template <class Exec, class T>
void DenseModel<Exec, T>::predict_variance(MatrixRef<const T> queries, MatrixRef<T> variance) {
  const Index in_hand = uses_lu() ? panel_.rows() / 2 : panel_.rows();
  const Rescale from_prior{.offset = covariance().signal, .scale = -1, .least = 0};
  for (Index first = 0; first < queries.rows; first += in_hand) {
    const Index count = std::min(in_hand, queries.rows - first);
    const auto covariances_at = [&](Index panel_row) {
      const MatrixRef<T> rows = panel_.ref().block(panel_row, 0, count, size_);
      Kernels<Exec, T>::covariances(exec_, spread_, covariance(),
                                    queries.block(first, 0, count, dimensions_), 0, Part::whole,
                                    rows);
      return rows;
    };
    const MatrixRef<T> solved = covariances_at(0);
    MatrixRef<T> other = solved;
    if (uses_lu()) {
      other = covariances_at(in_hand);
      solver_->solve(matrix().as_const(), solved.transposed());
    } else {
      solver_->solve_lower(matrix().as_const(), solved.transposed());
    }
    Kernels<Exec, T>::row_products(exec_, spread_, solved.as_const(), other.as_const(), from_prior,
                                   variance.block(first, 0, count, 1));
  }
}

template <class Exec, class T>
std::vector<double> DenseModel<Exec, T>::weights() {
  const std::span<const T> row = results_.host_row(weights_row);
  return {row.begin(), row.end()};
}

template <class Exec, class T>
std::vector<double> DenseModel<Exec, T>::inverse_times(std::span<const double> b) {
  Mirrored<Exec, T> vector("penta::gp::right_hand_side", 1, size_);
  const std::span<T> staged = vector.host_row(0);
  std::copy(b.begin(), b.end(), staged.begin());
  vector.upload(exec_);
  solver_->solve(matrix().as_const(), row_of(vector.device(), 0));
  vector.download(exec_);
  exec_.fence();
  return {staged.begin(), staged.end()};
}

template <class Exec, class T>
std::vector<double> DenseModel<Exec, T>::pivots() {
  std::vector<double> pivots;
  pivots.reserve(size_);
  for (const double entry : results_.host_row(diagonal_row)) {
    pivots.push_back(uses_lu() ? std::abs(entry) : entry * entry);
  }
  return pivots;
}

PENTA_GP_INSTANTIATE(class DenseModel)

}  // namespace penta::gp
