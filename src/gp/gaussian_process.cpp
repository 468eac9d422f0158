#include <cmath>
#include <limits>
#include <string>
#include <vector>

#include <penta/gaussian_process.hpp>

#include "gp/dense_model.hpp"
#include "gp/fit.hpp"
#include "gp/instantiate.hpp"

namespace penta::detail {

template <class T>
struct TrainedGp {
  std::unique_ptr<gp::Model<T>> model;
  Index dimensions = 0;
  double prior_mean = 0;
  gp::Evidence evidence;
  gp::Parameters parameters;
  std::vector<double> values;
};

namespace {

template <class T>
void require_one_each(MatrixRef<T> vector, const std::string& name, Index count,
                      const std::string& owners) {
  if (vector.rows == count && vector.cols == 1) return;
  throw InputError("the " + name + " must be one number for each of the " + std::to_string(count) +
                   " " + owners + ", but is " + std::to_string(vector.rows) + " x " +
                   std::to_string(vector.cols));
}

gp::Parameters parameters_of(const GpOptions& options) {
  if (!options.kernel) return options.hyperparameters;
  return {*options.kernel, options.hyperparameters.noise};
}

/// The observations on the host, once they are known to be usable and their matrix to fit.
template <class Exec, class T>
gp::Observations checked_observations(const Exec& exec, MatrixRef<const T> points,
                                      MatrixRef<const T> values, const GpOptions& options) {
  const Index size = points.rows;
  const Index dimensions = points.cols;
  if (size == 0 || dimensions == 0) {
    throw InputError("a Gaussian process needs at least one point, of at least one coordinate");
  }
  require_one_each(values, "View of values", size, "points");
  gp::validate<T>(parameters_of(options), dimensions);
  require_memory(
      gp::memory_of<Exec>,
      {.device_bytes = gp::dense_model_bytes(size, dimensions, sizeof(T), false, is_host<Exec>)},
      "a Gaussian process of " + std::to_string(size) + " points");

  gp::StagedMatrix<Exec, T> table("penta::gp::observations", dimensions + 1, size);
  const MatrixRef<T> gathered = table.device().transposed();
  gp::Kernels<Exec, T>::copy(exec, {}, points, gathered.block(0, 0, size, dimensions));
  gp::Kernels<Exec, T>::copy(exec, {}, values, gathered.block(0, dimensions, size, 1));
  table.download(exec);
  exec.fence();

  gp::Observations observations{.points = {.dimensions = dimensions}, .trend = options.trend};
  for (Index point = 0; point < size; ++point) {
    for (Index column = 0; column <= dimensions; ++column) {
      const double number = table.host()(column, point);
      if (!std::isfinite(number)) {
        throw InputError("observation " + std::to_string(point) +
                         ", counted from 0, is not finite");
      }
      (column < dimensions ? observations.points.coordinates : observations.values)
          .push_back(number);
    }
  }
  for (const double error : options.standard_errors) {
    if (error < 0) throw InputError("a standard error is below zero");
    observations.variances.push_back(error * error);
  }
  gp::validate(observations);
  return observations;
}

}  // namespace

template <class Exec, class T>
std::shared_ptr<TrainedGp<T>> Gp<Exec, T>::train(const Exec& exec, MatrixRef<const T> points,
                                                 MatrixRef<const T> values,
                                                 const GpOptions& options) {
  gp::Observations observations = checked_observations(exec, points, values, options);
  auto trained = std::make_shared<TrainedGp<T>>();
  trained->dimensions = points.cols;
  trained->parameters = parameters_of(options);
  trained->values = observations.values;
  if (options.center) trained->prior_mean = gp::center(observations.values);
  trained->model =
      std::make_unique<gp::DenseModel<Exec, T>>(exec, observations, options.method, options.tuning);
  trained->model->upload();
  trained->evidence = trained->model->train(trained->parameters);
  return trained;
}

template <class Exec, class T>
void Gp<Exec, T>::predict(TrainedGp<T>& trained, MatrixRef<const T> queries, MatrixRef<T> mean,
                          const MatrixRef<T>* variance) {
  if (queries.cols != trained.dimensions) {
    throw InputError("the queries have " + std::to_string(queries.cols) +
                     " coordinates, but the points have " + std::to_string(trained.dimensions));
  }
  require_one_each(mean, "View of means", queries.rows, "queries");
  if (variance != nullptr)
    require_one_each(*variance, "View of variances", queries.rows, "queries");
  trained.model->reserve(queries.rows, variance != nullptr);
  trained.model->predict_mean(queries, trained.prior_mean, mean);
  if (variance != nullptr) trained.model->predict_variance(queries, *variance);
}

template <class Exec, class T>
double Gp<Exec, T>::log_marginal_likelihood(const TrainedGp<T>& trained) {
  return trained.evidence.log_marginal_likelihood();
}

template <class Exec, class T>
std::vector<Derivative> Gp<Exec, T>::gradient(TrainedGp<T>& trained) {
  const std::vector<double> values = trained.model->gradient(1);
  std::vector<Derivative> named;
  for (const gp::Parameter& parameter : trained.parameters.list()) {
    named.push_back({trained.parameters.name_of(parameter), values[named.size()]});
  }
  return named;
}

template <class Exec, class T>
LeaveOneOut Gp<Exec, T>::leave_one_out(TrainedGp<T>& trained) {
  return gp::leave_one_out(trained.values, trained.model->weights(), trained.model->precisions());
}

template <class Exec, class T>
GpOptions Gp<Exec, T>::fit_model(const Exec& exec, MatrixRef<const T> points,
                                 MatrixRef<const T> values, const GpOptions& options,
                                 const FitOptions& fit_options) {
  gp::Observations observations = checked_observations(exec, points, values, options);
  if (options.center) gp::center(observations.values);
  const gp::ModelMaker make_model = [&](const gp::Observations& part) {
    return std::make_unique<gp::DenseModel<Exec, T>>(exec, part, GpMethod::cholesky,
                                                     options.tuning);
  };
  const gp::Fit found = gp::fit(observations, parameters_of(options), fit_options, make_model,
                                std::numeric_limits<T>::epsilon());
  GpOptions fitted = options;
  fitted.kernel = found.parameters.kernel;
  fitted.hyperparameters = found.parameters.basic().value_or(options.hyperparameters);
  fitted.hyperparameters.noise = found.parameters.noise;
  return fitted;
}

template <class Exec, class T>
Hyperparameters Gp<Exec, T>::fit(const Exec& exec, MatrixRef<const T> points,
                                 MatrixRef<const T> values, const GpOptions& options) {
  if (options.kernel) throw InputError("fit_hyperparameters cannot return a kernel; use fit_model");
  return fit_model(exec, points, values, options, {}).hyperparameters;
}

PENTA_GP_INSTANTIATE(struct Gp)

}  // namespace penta::detail
