#pragma once

/// Gaussian process regression on Kokkos Views of float or double: any layout, and subviews.
/// Points are the rows of a View of rank 2; one of rank 1 holds points on a line.
///
///     penta::GpOptions options{.center = true};
///     options.hyperparameters = penta::fit_hyperparameters(exec, points, values, options);
///     const penta::GaussianProcess process(exec, points, values, options);
///     process.predict(queries, mean, variance);

#include <Kokkos_Core.hpp>
#include <memory>
#include <vector>

#include <penta/gp_options.hpp>
#include <penta/linalg.hpp>

namespace penta {

namespace detail {

template <class T>
struct TrainedGp;

/// The compiled routines, for every enabled execution space, in float and double.
template <class Exec, class T>
struct Gp {
  static std::shared_ptr<TrainedGp<T>> train(const Exec& exec, MatrixRef<const T> points,
                                             MatrixRef<const T> values, const GpOptions& options);
  static void predict(TrainedGp<T>& trained, MatrixRef<const T> queries, MatrixRef<T> mean,
                      const MatrixRef<T>* variance);
  static double log_marginal_likelihood(const TrainedGp<T>& trained);
  static std::vector<Derivative> gradient(TrainedGp<T>& trained);
  static LeaveOneOut leave_one_out(TrainedGp<T>& trained);
  static GpOptions fit_model(const Exec& exec, MatrixRef<const T> points, MatrixRef<const T> values,
                             const GpOptions& options, const FitOptions& fit_options);
  static Hyperparameters fit(const Exec& exec, MatrixRef<const T> points, MatrixRef<const T> values,
                             const GpOptions& options);
};

}  // namespace detail

/// A Gaussian process conditioned on n observations. It holds one n x n matrix in the memory of
/// `Exec`, which copies share. Like a View, it must be gone before Kokkos::finalize().
template <class Exec, class T = double>
class GaussianProcess {
 public:
  /// Copies the data, then builds and factors the covariance matrix on `exec`, and waits for that.
  /// Throws NotPositiveDefinite where points lie too close together for the noise, ResourceError
  /// if the matrix does not fit, and InputError for bad shapes or numbers.
  template <class Points, class Values>
  GaussianProcess(const Exec& exec, const Points& points, const Values& values,
                  const GpOptions& options = {})
      : trained_(Compiled::train(exec, detail::accessible_ref<Exec>(points).as_const(),
                                 detail::accessible_ref<Exec>(values).as_const(), options)) {}

  /// Writes the posterior mean at each query. The work is queued on the constructor's instance.
  template <class Queries, class Mean>
  void predict(const Queries& queries, const Mean& mean) const {
    Compiled::predict(*trained_, detail::accessible_ref<Exec>(queries).as_const(),
                      detail::accessible_ref<Exec>(mean), nullptr);
  }

  /// Also writes the posterior variance, which leaves out the noise and is never negative. Any
  /// number of queries goes through one workspace, so call it from one thread at a time.
  template <class Queries, class Mean, class Variance>
  void predict(const Queries& queries, const Mean& mean, const Variance& variance) const {
    const MatrixRef<T> variances = detail::accessible_ref<Exec>(variance);
    Compiled::predict(*trained_, detail::accessible_ref<Exec>(queries).as_const(),
                      detail::accessible_ref<Exec>(mean), &variances);
  }

  /// The logarithm of the probability density of the values, given the points and the options.
  /// With a trend it is the restricted likelihood: that of what no such polynomial can explain.
  [[nodiscard]] double log_marginal_likelihood() const {
    return Compiled::log_marginal_likelihood(*trained_);
  }

  /// Its exact derivatives, one for each parameter. This call and the next wait, and replace the
  /// factor by the inverse; a later call that needs the factor makes it again.
  [[nodiscard]] std::vector<Derivative> gradient() const { return Compiled::gradient(*trained_); }

  /// After gradient(), it costs next to nothing.
  [[nodiscard]] LeaveOneOut leave_one_out() const { return Compiled::leave_one_out(*trained_); }

 private:
  using Compiled = detail::Gp<Exec, T>;

  std::shared_ptr<detail::TrainedGp<T>> trained_;
};

template <class Exec, class Points, class Values>
GaussianProcess(const Exec&, const Points&, const Values&, const GpOptions& = {})
    -> GaussianProcess<Exec, typename Values::non_const_value_type>;

/// `options` with the kernel and noise of the highest marginal likelihood that a search finds, at
/// the cost of some dozens of factorisations. The given ones are one of its starting points.
template <class Exec, class Points, class Values>
GpOptions fit_model(const Exec& exec, const Points& points, const Values& values,
                    const GpOptions& options, const FitOptions& fit_options = {}) {
  return detail::Gp<Exec, typename Values::non_const_value_type>::fit_model(
      exec, detail::accessible_ref<Exec>(points).as_const(),
      detail::accessible_ref<Exec>(values).as_const(), options, fit_options);
}

/// The same search for the three hyperparameters, where `options` has no kernel.
template <class Exec, class Points, class Values>
Hyperparameters fit_hyperparameters(const Exec& exec, const Points& points, const Values& values,
                                    const GpOptions& options = {}) {
  return detail::Gp<Exec, typename Values::non_const_value_type>::fit(
      exec, detail::accessible_ref<Exec>(points).as_const(),
      detail::accessible_ref<Exec>(values).as_const(), options);
}

}  // namespace penta
