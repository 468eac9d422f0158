#include "gp/models/dense.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

#include "core/host_loop.hpp"
#include "gp/covariance/factors.hpp"
#include "gp/instantiate.hpp"
#include "gp/models/engine_solver.hpp"
#include "gp/models/normals.hpp"

namespace penta::gp {

template <class Exec, class T>
DenseModel<Exec, T>::DenseModel(const Exec& exec, const Observations& observations,
                                std::unique_ptr<LinearSolver<T>> solver, Spread spread)
    : exec_(exec),
      spread_(spread),
      size_(observations.size()),
      axes_(observations.points.axes()),
      own_variances_(!observations.variances.empty()),
      trend_kind_(observations.trend),
      basis_(observations),
      solver_(std::move(solver)),
      data_(mirrored<Exec, T>("penta::gp::data",
                              axes_.dimensions + side_count() + (own_variances_ ? 1 : 0), size_)),
      results_(mirrored<Exec, T>("penta::gp::results", side_count() + 1, size_)),
      matrix_("penta::gp::matrix", size_, size_) {
  const MatrixRef<T> staged = data_.host_matrix();
  for (Index point = 0; point < size_; ++point) {
    Index row = 0;
    for (const double x : observations.points[point]) staged(row++, point) = static_cast<T>(x);
    for (const auto& side : basis_.right_hand_sides()) {
      staged(row++, point) = static_cast<T>(side[point]);
    }
    if (own_variances_) staged(row, point) = static_cast<T>(observations.variances[point]);
  }
  if (trend_kind_ != Trend::none) {
    polynomials_ = mirrored<Exec, double>(
        "penta::gp::polynomials", Polynomials::first_row + side_count(),
        std::max(axes_.dimensions, monomial_count(trend_kind_, axes_.dimensions)));
  }
  results_.upload(exec_);  // zeros the padding of the weights
  solver_->reserve(matrix());
}

template <class Exec, class T>
DenseModel<Exec, T>::DenseModel(const Exec& exec, const Observations& observations, GpMethod method,
                                const Tuning& tuning)
    : DenseModel(exec, observations, std::make_unique<EngineSolver<Exec, T>>(exec, method, tuning),
                 spread_for(tuning)) {
  tuning_ = tuning;
}

template <class Exec, class T>
MatrixRef<T> DenseModel<Exec, T>::matrix() {
  return solver_->column_major() ? matrix_.ref().transposed() : matrix_.ref();
}

template <class Exec, class T>
Covariance<T> DenseModel<Exec, T>::covariance() {
  const std::optional<double> rbf = parameters_.rbf_length_scale();
  Covariance<T> covariance =
      covariance_with(data_.matrix().block(0, 0, axes_.dimensions, size_).as_const(),
                      rbf.value_or(1), parameters_.signal_variance());
  if (!rbf) covariance.expression = expression_.get();
  return covariance;
}

template <class Exec, class T>
void DenseModel<Exec, T>::upload() {
  data_.upload(exec_);
}

template <class Exec, class T>
void DenseModel<Exec, T>::fill_matrix(Part part) {
  Run::covariances(exec_, spread_, covariance(), covariance().axes.transposed(),
                   static_cast<T>(parameters_.noise), part, matrix_.ref());
  if (!own_variances_) return;
  Run::copy(exec_, spread_, row_of(data_.matrix(), axes_.dimensions + side_count()).as_const(),
            diagonal(), /*add=*/true);
}

template <class Exec, class T>
void DenseModel<Exec, T>::assemble(const Parameters& parameters) {
  parameters_ = parameters;
  precisions_.clear();
  if (!parameters.rbf_length_scale()) expression_.upload(exec_, parameters.kernel, axes_);
  fill_matrix(solvers_part());
  const MatrixRef<T> sides = data_.matrix().block(axes_.dimensions, 0, side_count(), size_);
  Run::copy(exec_, spread_, sides.transposed().as_const(), solved());
}

template <class Exec, class T>
void DenseModel<Exec, T>::factor() {
  solver_->factor(matrix(), pivot_limit(size_, parameters_, std::numeric_limits<T>::epsilon()));
  factor_lost_ = false;
}

template <class Exec, class T>
void DenseModel<Exec, T>::solve() {
  solver_->solve(matrix().as_const(), solved());
  if (trend_kind_ != Trend::none) estimate_trend();
}

template <class Exec, class T>
void DenseModel<Exec, T>::estimate_trend() {
  checked_log_determinant();  // a bad pivot is the better thing to report
  Rows rows;
  for (Index row = 0; row < side_count(); ++row) {
    rows.emplace_back(results_.host_row(row).begin(), results_.host_row(row).end());
  }
  trend_ = basis_.estimate(rows);
  for (Index row = 0; row < side_count(); ++row) {
    std::copy(rows[row].begin(), rows[row].end(), results_.host_row(row).begin());
  }
  for (Index row = 0; row < std::ssize(trend_.table); ++row) {
    std::ranges::copy(trend_.table[row], polynomials_.host_row(row).begin());
  }
  results_.upload(exec_);
  polynomials_.upload(exec_);
}

template <class Exec, class T>
std::span<const T> DenseModel<Exec, T>::download_with_diagonal() {
  Run::copy(exec_, spread_, diagonal().as_const(), row_of(results_.matrix(), side_count()));
  results_.download(exec_);
  exec_.fence();
  return results_.host_row(side_count());
}

template <class Exec, class T>
double DenseModel<Exec, T>::checked_log_determinant() {
  const double limit = pivot_limit(size_, parameters_, std::numeric_limits<T>::epsilon());
  long double sum = 0;
  Index row = 0;
  for (const double pivot : pivots()) {
    if (!(pivot > limit)) refuse_pivot(row, pivot);
    sum += std::log(pivot);
    ++row;
  }
  return static_cast<double>(sum);
}

template <class Exec, class T>
Evidence DenseModel<Exec, T>::evidence() {
  const double log_determinant = checked_log_determinant();
  const std::span<const T> values = data_.host_row(axes_.dimensions);
  const std::span<const T> z = results_.host_row(0);
  long double quadratic_form = 0;
  for (Index row = 0; row < size_; ++row)
    quadratic_form += static_cast<double>(values[row]) * z[row];
  return {size_ - basis_.size(), static_cast<double>(quadratic_form),
          log_determinant + trend_.log_determinant};
}

template <class Exec, class T>
void DenseModel<Exec, T>::restore_factor() {
  if (!factor_lost_) return;
  fill_matrix(solvers_part());
  factor();
}

/// Leaves the lower triangle of K'⁻¹, by rows. That takes a Cholesky factor in the same layout.
template <class Exec, class T>
void DenseModel<Exec, T>::invert() {
  using Linalg = detail::Linalg<Exec, T>;
  if (factor_lost_ || solvers_part() != Part::lower) {
    fill_matrix(Part::lower);
    Linalg::cholesky(exec_, matrix_.ref(), tuning_);
  }
  factor_lost_ = true;
  Linalg::cholesky_inverse(exec_, matrix_.ref(), tuning_);
  const std::span<const T> entries = download_with_diagonal();
  precisions_.assign(entries.begin(), entries.end());
  for (Index j = 1; j < side_count(); ++j) {
    const std::span<const T> v = results_.host_row(j);
    for (Index i = 0; i < size_; ++i) precisions_[i] -= static_cast<double>(v[i]) * v[i];
  }
}

template <class Exec, class T>
std::vector<double> DenseModel<Exec, T>::precisions() {
  if (precisions_.empty()) invert();
  return precisions_;
}

/// The derivative by θ is Σ G_ij ∂K'_ij / ∂θ / 2, where G = z zᵀ + V Vᵀ - K'⁻¹ is the same for all.
template <class Exec, class T>
std::vector<double> DenseModel<Exec, T>::gradient(double scale) {
  invert();
  if (parameters_.rbf_length_scale()) expression_.upload(exec_, parameters_.kernel, axes_);
  if (outer_.host().empty()) {
    outer_ = mirrored<Exec, T>("penta::gp::outer", side_count(), size_);
    sums_ = mirrored<Exec, double>("penta::gp::gradient_sums",
                                   first_axis_sum + 2 * axes_.dimensions, size_);
  }
  for (Index j = 0; j < side_count(); ++j) {
    std::ranges::copy(results_.host_row(j), outer_.host_row(j).begin());
  }
  double trace = 0;
  const std::span<T> z = outer_.host_row(0);
  for (Index i = 0; i < size_; ++i) {
    z[i] = static_cast<T>(z[i] / std::sqrt(scale));
    trace += static_cast<double>(z[i]) * z[i] - precisions_[i];
  }
  outer_.upload(exec_);
  detail::Linalg<Exec, T>::syrk(exec_, 1, outer_.matrix().transposed().as_const(), -1,
                                matrix_.ref(), tuning_);

  return gradient_from(parameters_, axes_, trace, [&](const GradientPass& pass) {
    Covariance<T> term = covariance();
    term.expression = expression_.get().terms(pass.first_factor, pass.factors);
    Run::gradient_sums(exec_, spread_, term, pass.factor, matrix_.ref().as_const(),
                       sums_.matrix().block(0, 0, pass.sums, size_));
    sums_.download(exec_);
    exec_.fence();
    std::vector<double> totals(pass.sums);
    for (Index s = 0; s < pass.sums; ++s) {
      totals[s] = std::accumulate(sums_.host_row(s).begin(), sums_.host_row(s).end(), 0.0);
    }
    return totals;
  });
}

template <class Exec, class T>
void DenseModel<Exec, T>::reserve(Index queries, bool variance) {
  const Index in_hand = std::min(queries, panel_queries(size_, solver_->method(), is_host<Exec>));
  const Index rows = uses_lu() ? 2 * in_hand : in_hand;
  if (!variance || rows <= panel_.rows()) return;
  exec_.fence();
  panel_ = {};
  panel_ = Matrix<Exec, T>("penta::gp::panel", rows, size_);
  if (trend_kind_ == Trend::none) return;
  trend_errors_ = Matrix<Exec, T>("penta::gp::trend_errors", in_hand, basis_.size());
}

template <class Exec, class T>
void DenseModel<Exec, T>::predict(MatrixRef<const T> queries, double prior_mean, MatrixRef<T> mean,
                                  MatrixRef<T> variance) {
  Run::weighted_sums(exec_, spread_, covariance(), queries, solved().data, prior_mean, mean);
  if (trend_kind_ != Trend::none) Run::add_trend(exec_, spread_, polynomials(), queries, mean);
  if (variance.rows > 0) predict_variance(queries, variance);
}

/// Cholesky has both as L⁻¹ k after one triangular solve. LU needs a panel of twice the rows.
template <class Exec, class T>
auto DenseModel<Exec, T>::explain(MatrixRef<const T> queries, MatrixRef<T> panel,
                                  MatrixRef<T> trend_errors) -> Explained {
  restore_factor();
  const auto covariances_at = [&](Index panel_row) {
    const MatrixRef<T> rows = panel.block(panel_row, 0, queries.rows, size_);
    Run::covariances(exec_, spread_, covariance(), queries, 0, Part::whole, rows);
    return rows;
  };
  const MatrixRef<T> k = covariances_at(0);
  if (trend_kind_ != Trend::none) {
    Run::trend_errors(exec_, spread_, polynomials(), queries, k.as_const(),
                      results_.matrix().block(1, 0, basis_.size(), size_).as_const(), trend_errors);
  }
  if (!uses_lu()) {
    solver_->solve_lower(matrix().as_const(), k.transposed());
    return {k.as_const(), k.as_const()};
  }
  solver_->solve(matrix().as_const(), k.transposed());
  return {k.as_const(), covariances_at(queries.rows).as_const()};
}

template <class Exec, class T>
void DenseModel<Exec, T>::predict_variance(MatrixRef<const T> queries, MatrixRef<T> variance) {
  const Index in_hand = uses_lu() ? panel_.rows() / 2 : panel_.rows();
  const Rescale from_prior{.offset = covariance().signal, .scale = -1, .least = 0};
  for (Index first = 0; first < queries.rows; first += in_hand) {
    const Index count = std::min(in_hand, queries.rows - first);
    const MatrixRef<T> out = variance.block(first, 0, count, 1);
    const MatrixRef<T> errors = trend_errors_.top(count);
    const auto [left, right] =
        explain(queries.block(first, 0, count, axes_.dimensions), panel_.ref(), errors);
    Run::row_products(exec_, spread_, left, right, from_prior, out);
    if (trend_kind_ == Trend::none) continue;
    Run::row_products(exec_, spread_, errors.as_const(), errors.as_const(), {}, out, /*add=*/true);
  }
}

/// The lower triangle of the joint covariance, with `jitter` on its diagonal.
template <class Exec, class T>
Matrix<Exec, T> DenseModel<Exec, T>::lower_posterior(MatrixRef<const T> queries, double jitter) {
  using Linalg = detail::Linalg<Exec, T>;
  const Index q = queries.rows;
  const Index panel_rows = uses_lu() ? 2 * q : q;
  require_memory(memory_of<Exec>,
                 {.device_bytes = 1.1 * sizeof(T) * (1.0 * q * q + 1.0 * panel_rows * size_)},
                 "the exact joint posterior of " + std::to_string(q) + " queries");
  Matrix<Exec, T> joint("penta::gp::joint", q, q);
  Matrix<Exec, T> panel("penta::gp::panel", panel_rows, size_);
  Matrix<Exec, T> errors("penta::gp::trend_errors", q, basis_.size());
  const Mirror<T> axes = mirrored<Exec, T>("penta::gp::queries", axes_.dimensions, q);
  axes.upload(exec_);  // zeros the padding
  Run::copy(exec_, spread_, queries, axes.matrix().transposed());
  Covariance<T> prior = covariance();
  prior.axes = axes.matrix().as_const();
  Run::covariances(exec_, spread_, prior, queries, static_cast<T>(jitter),
                   uses_lu() ? Part::whole : Part::lower, joint.ref());
  const auto [left, right] = explain(queries, panel.ref(), errors.ref());
  if (uses_lu()) {
    Linalg::gemm(exec_, -1, left, right.transposed(), 1, joint.ref(), tuning_);
  } else {
    Linalg::syrk(exec_, -1, left, 1, joint.ref(), tuning_);
  }
  if (trend_kind_ != Trend::none)
    Linalg::syrk(exec_, 1, errors.ref().as_const(), 1, joint.ref(), tuning_);
  exec_.fence();
  return joint;
}

template <class Exec, class T>
void DenseModel<Exec, T>::joint_covariance(MatrixRef<const T> queries, MatrixRef<T> out) {
  Matrix<Exec, T> joint = lower_posterior(queries, 0);
  Run::fill_upper(exec_, spread_, /*symmetric=*/true, joint.ref());
  Run::copy(exec_, spread_, joint.ref().as_const(), out);
  exec_.fence();
}

/// The mean plus L times normal numbers. Close queries make the covariance singular, and rounding
/// makes it indefinite, so it gets the least jitter with which it has a Cholesky factor L.
template <class Exec, class T>
void DenseModel<Exec, T>::sample(MatrixRef<const T> queries, double prior_mean, std::uint64_t seed,
                                 MatrixRef<T> out) {
  using Linalg = detail::Linalg<Exec, T>;
  const double signal = parameters_.signal_variance();
  Matrix<Exec, T> joint;
  for (double jitter = (16 + 4.0 * queries.rows) * std::numeric_limits<T>::epsilon() * signal;;
       jitter *= 10) {
    joint = {};
    joint = lower_posterior(queries, jitter);
    try {
      Linalg::cholesky(exec_, joint.ref(), tuning_);
      break;
    } catch (const NotPositiveDefinite&) {
      if (jitter > 1e-3 * signal) throw;
    }
  }
  Run::fill_upper(exec_, spread_, /*symmetric=*/false, joint.ref());
  const Mirror<T> normals = mirrored<Exec, T>("penta::gp::normals", out.rows, out.cols);
  for_each_on_host("penta::gp::normals", out.rows, [&](Index row) {
    for (Index c = 0; c < out.cols; ++c)
      normals.host_matrix()(row, c) = static_cast<T>(standard_normal(seed, c, row));
  });
  normals.upload(exec_);
  Matrix<Exec, T> mean("penta::gp::mean", 1, out.rows);
  predict(queries, prior_mean, row_of(mean.ref(), 0), {});
  Run::copy(exec_, spread_, {mean.ref().data, out.rows, out.cols, 1, 0}, out);
  Linalg::gemm(exec_, 1, joint.ref().as_const(), normals.matrix().as_const(), 1, out, tuning_);
  exec_.fence();
}

template <class Exec, class T>
std::vector<double> DenseModel<Exec, T>::weights() {
  const std::span<const T> row = results_.host_row(0);
  return {row.begin(), row.end()};
}

template <class Exec, class T>
std::vector<double> DenseModel<Exec, T>::inverse_times(std::span<const double> b) {
  restore_factor();
  const Mirror<T> vector = mirrored<Exec, T>("penta::gp::right_hand_side", 1, size_);
  const std::span<T> staged = vector.host_row(0);
  std::copy(b.begin(), b.end(), staged.begin());
  vector.upload(exec_);
  solver_->solve(matrix().as_const(), row_of(vector.matrix(), 0));
  vector.download(exec_);
  exec_.fence();
  return {staged.begin(), staged.end()};
}

template <class Exec, class T>
std::vector<double> DenseModel<Exec, T>::pivots() {
  restore_factor();
  std::vector<double> pivots;
  pivots.reserve(size_);
  for (const double entry : download_with_diagonal()) {
    // Row exchanges, where a solver makes them, can change the sign of a pivot.
    pivots.push_back(uses_lu() ? std::abs(entry) : entry * entry);
  }
  return pivots;
}

PENTA_GP_INSTANTIATE(class DenseModel)

}  // namespace penta::gp
