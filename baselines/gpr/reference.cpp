/// The whole problem in plain sequential loops. The inner loops of the factorisation run along
/// rows and are not sums, so the compiler may vectorise them.

#include <algorithm>
#include <cmath>

#include <penta/error.hpp>

#include "baselines/gpr/baselines.hpp"
#include "core/host_array.hpp"
#include "gp/covariance.hpp"
#include "gp/model.hpp"
#include "workloads/gpr/factor_residual.hpp"

namespace penta::gpr {
namespace {

/// Cholesky works in the upper triangle, and leaves U = Lᵀ there.
template <class T>
class Reference {
 public:
  explicit Reference(const Problem& problem)
      : problem_(problem),
        n_(problem.sample.size()),
        lu_(problem.method == GpMethod::lu),
        storage_(n_ * n_),
        a_{storage_.data(), n_, n_, n_, 1} {}

  Answer run(Stopwatch& stopwatch) {
    Answer answer;
    stopwatch.time("assemble", [&] { assemble(); });
    stopwatch.time("factor", [&] { factor(); });
    stopwatch.time("solve", [&] { weights_ = inverse_times(problem_.sample.values); });
    stopwatch.time("predict", [&] {
      answer.prediction = predict_at(problem_.queries, problem_.variance);
      answer.log_marginal_likelihood = evidence().log_marginal_likelihood();
    });
    answer.weights = weights_;
    answer.predict = [this](const gp::Points& points) { return predict_at(points, true); };
    answer.inverse_times = [this](std::span<const double> b) { return inverse_times(b); };
    answer.pivots = [this] { return pivots(); };
    answer.factor_residual = [this] { return factor_residual(); };
    return answer;
  }

 private:
  [[nodiscard]] std::vector<double> pivots() const {
    std::vector<double> pivots(n_);
    for (Index i = 0; i < n_; ++i) pivots[i] = lu_ ? a_(i, i) : double{a_(i, i)} * a_(i, i);
    return pivots;
  }

  [[nodiscard]] std::vector<double> inverse_times(std::span<const double> b) const {
    std::vector<T> x(b.begin(), b.end());
    solve_forward(x);
    solve_backward(x);
    return {x.begin(), x.end()};
  }

  double factor_residual() {
    const MatrixRef<const T> matrix = (lu_ ? a_ : a_.transposed()).as_const();
    assemble();
    const FactorProbe<T> probe(matrix, problem_.method);
    factor();
    return probe.residual(matrix, {});
  }

  [[nodiscard]] T covariance(std::span<const double> a, std::span<const double> b) const {
    T squared = 0;
    for (std::size_t axis = 0; axis < a.size(); ++axis) {
      const auto apart =
          static_cast<T>((a[axis] - b[axis]) / problem_.hyperparameters.length_scale);
      squared += apart * apart;
    }
    if (squared > gp::negligible_beyond<T>) return 0;
    return static_cast<T>(problem_.hyperparameters.signal_variance) * std::exp(-squared);
  }

  void assemble() {
    const gp::Points& points = problem_.sample.points;
    for (Index i = 0; i < n_; ++i) {
      for (Index j = lu_ ? 0 : i; j < n_; ++j) a_(i, j) = covariance(points[i], points[j]);
      a_(i, i) += static_cast<T>(problem_.hyperparameters.noise);
    }
  }

  void factor() {
    const double limit = gp::pivot_limit<T>(n_, problem_.hyperparameters);
    for (Index i = 0; i < n_; ++i) {
      T* row = &a_(i, 0);
      for (Index k = 0; k < i; ++k) {
        const T* above = &a_(k, 0);
        if (lu_) row[k] /= above[k];
        const T multiple = lu_ ? row[k] : above[i];
        for (Index j = lu_ ? k + 1 : i; j < n_; ++j) row[j] -= multiple * above[j];
      }
      if (!(row[i] > limit)) gp::refuse_pivot(i, row[i]);
      if (lu_) continue;
      const T root = std::sqrt(row[i]);
      row[i] = root;
      for (Index j = i + 1; j < n_; ++j) row[j] /= root;
    }
  }

  void solve_forward(std::vector<T>& x) const {
    for (Index i = 0; i < n_; ++i) {
      const T* row = &a_(i, 0);
      if (lu_) {
        T sum = 0;
        for (Index j = 0; j < i; ++j) sum += row[j] * x[j];
        x[i] -= sum;
      } else {
        const T unknown = x[i] /= row[i];
        for (Index j = i + 1; j < n_; ++j) x[j] -= row[j] * unknown;
      }
    }
  }

  void solve_backward(std::vector<T>& x) const {
    for (Index i = n_ - 1; i >= 0; --i) {
      const T* row = &a_(i, 0);
      T sum = 0;
      for (Index j = i + 1; j < n_; ++j) sum += row[j] * x[j];
      x[i] = (x[i] - sum) / row[i];
    }
  }

  /// kᵀ K'⁻¹ k, which for Cholesky is |L⁻¹ k|².
  [[nodiscard]] double explained_by(const std::vector<T>& k) const {
    std::vector<T> x = k;
    solve_forward(x);
    if (lu_) solve_backward(x);
    double sum = 0;
    for (Index i = 0; i < n_; ++i) sum += double{x[i]} * (lu_ ? k[i] : x[i]);
    return sum;
  }

  [[nodiscard]] Prediction predict_at(const gp::Points& queries, bool variance) const {
    Prediction prediction;
    std::vector<T> k(n_);
    for (Index query = 0; query < queries.count(); ++query) {
      double mean = 0;
      for (Index i = 0; i < n_; ++i) {
        k[i] = covariance(problem_.sample.points[i], queries[query]);
        mean += k[i] * weights_[i];
      }
      prediction.mean.push_back(mean);
      if (variance) {
        prediction.variance.push_back(
            std::max(problem_.hyperparameters.signal_variance - explained_by(k), 0.0));
      }
    }
    return prediction;
  }

  [[nodiscard]] gp::Evidence evidence() const {
    gp::Evidence evidence{.size = n_};
    for (Index i = 0; i < n_; ++i) {
      evidence.misfit += problem_.sample.values[i] * weights_[i];
      evidence.log_determinant += (lu_ ? 1 : 2) * std::log(double{a_(i, i)});
    }
    return evidence;
  }

  const Problem& problem_;
  Index n_;
  bool lu_;
  HostArray<T> storage_;
  MatrixRef<T> a_;
  std::vector<double> weights_;
};

}  // namespace

Solver reference(const Request& /*request*/, const Problem& problem) {
  return with_real(problem.precision, [&]<class T>(T) {
    return Solver{
        [&problem, loops = std::make_shared<Reference<T>>(problem)](Stopwatch& stopwatch) {
          try {
            return loops->run(stopwatch);
          } catch (const NotPositiveDefinite& error) {
            throw explained(error, problem);
          }
        }};
  });
}

}  // namespace penta::gpr
