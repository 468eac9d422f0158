#include <cmath>
#include <string>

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

/// The observations on the host, once they are known to be usable and their matrix to fit.
template <class Exec, class T>
gp::Sample checked_sample(const Exec& exec, MatrixRef<const T> points, MatrixRef<const T> values) {
  const Index size = points.rows;
  const Index dimensions = points.cols;
  if (size == 0 || dimensions == 0) {
    throw InputError("a Gaussian process needs at least one point, of at least one coordinate");
  }
  require_one_each(values, "View of values", size, "points");
  require_memory(
      gp::memory_of<Exec>,
      {.device_bytes = gp::dense_model_bytes(size, dimensions, sizeof(T), false, is_host<Exec>)},
      "a Gaussian process of " + std::to_string(size) + " points");

  gp::Mirrored<Exec, T> table("penta::gp::observations", dimensions + 1, size);
  const MatrixRef<T> gathered = table.device().transposed();
  gp::Kernels<Exec, T>::copy(exec, {}, points, gathered.block(0, 0, size, dimensions));
  gp::Kernels<Exec, T>::copy(exec, {}, values, gathered.block(0, dimensions, size, 1));
  table.download(exec);
  exec.fence();

  gp::Sample sample{.points = {.dimensions = dimensions}};
  for (Index point = 0; point < size; ++point) {
    for (Index column = 0; column <= dimensions; ++column) {
      const double number = table.host()(column, point);
      if (!std::isfinite(number)) {
        throw InputError("observation " + std::to_string(point) +
                         ", counted from 0, is not finite");
      }
      (column < dimensions ? sample.points.coordinates : sample.values).push_back(number);
    }
  }
  return sample;
}

}  // namespace

template <class Exec, class T>
std::shared_ptr<TrainedGp<T>> Gp<Exec, T>::train(const Exec& exec, MatrixRef<const T> points,
                                                 MatrixRef<const T> values,
                                                 const GpOptions& options) {
  gp::validate<T>(options.hyperparameters);
  gp::Sample sample = checked_sample(exec, points, values);
  auto trained = std::make_shared<TrainedGp<T>>();
  trained->dimensions = points.cols;
  if (options.center) trained->prior_mean = gp::center(sample.values);
  trained->model =
      std::make_unique<gp::DenseModel<Exec, T>>(exec, sample, options.method, options.tuning);
  trained->model->upload();
  trained->evidence = trained->model->train(options.hyperparameters);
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
Hyperparameters Gp<Exec, T>::fit(const Exec& exec, MatrixRef<const T> points,
                                 MatrixRef<const T> values, const GpOptions& options) {
  gp::validate<T>(options.hyperparameters);
  gp::Sample sample = checked_sample(exec, points, values);
  if (options.center) gp::center(sample.values);
  const gp::ModelMaker<T> make_model = [&](const gp::Sample& part) {
    return std::make_unique<gp::DenseModel<Exec, T>>(exec, part, GpMethod::cholesky,
                                                     options.tuning);
  };
  return gp::fit<T>(sample, options.hyperparameters, make_model).hyperparameters;
}

PENTA_GP_INSTANTIATE(struct Gp)

}  // namespace penta::detail
