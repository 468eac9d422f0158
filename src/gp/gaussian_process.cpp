#include <algorithm>
#include <cmath>
#include <mutex>
#include <string>
#include <vector>

#include <penta/gaussian_process.hpp>

#include "gp/fit/copies.hpp"
#include "gp/fit/fit.hpp"
#include "gp/frame.hpp"
#include "gp/instantiate.hpp"
#include "gp/models/make_model.hpp"
#include "gp/models/rows.hpp"

namespace penta::detail {

template <class T>
struct TrainedGp {
  gp::ModelChoice choice;
  gp::ModelSize size;
  gp::Frame frame;
  gp::Observations observations;  ///< in that frame
  gp::Parameters parameters;
  std::function<std::unique_ptr<gp::Model<T>>()> make_model;
  std::function<Mirror<T>(MatrixRef<const T>)> queries_in_frame;
  std::function<void()> fence;
  std::unique_ptr<gp::Model<T>> model;
  gp::Evidence evidence;
  std::mutex turn;
};

namespace {

template <class T>
void require_shape(MatrixRef<T> view, const std::string& name, Index rows, Index cols) {
  if (view.rows == rows && view.cols == cols) return;
  throw InputError("the View of " + name + " must be " + std::to_string(rows) + " x " +
                   std::to_string(cols) + ", but is " + std::to_string(view.rows) + " x " +
                   std::to_string(view.cols));
}

/// Calls `use` with the queries in the model's terms, unless there are none.
template <class T, class Use>
void with_queries(TrainedGp<T>& trained, MatrixRef<const T> queries, const Use& use) {
  const Index dimensions = std::ssize(trained.frame.middle());
  if (queries.cols != dimensions) {
    throw InputError("the queries have " + std::to_string(queries.cols) +
                     " coordinates, but the points have " + std::to_string(dimensions));
  }
  if (queries.rows == 0) return;
  const std::scoped_lock lock(trained.turn);
  if (!trained.frame.sphere()) return use(queries);
  const Mirror<T> placed = trained.queries_in_frame(queries);
  use(placed.matrix().transposed().as_const());
  trained.fence();
}

template <class T>
constexpr Precision precision_of_type = sizeof(T) == 4 ? Precision::f32 : Precision::f64;

/// Calls `use` with a trained model whose factor it may replace by the inverse.
template <class T, class Use>
auto with_own_model(const std::shared_ptr<TrainedGp<T>>& trained, const Use& use) {
  const std::scoped_lock lock(trained->turn);
  if (trained.use_count() == 1) return use(*trained->model);
  gp::require_memory_for(trained->choice, trained->size);
  const std::unique_ptr<gp::Model<T>> own = trained->make_model();
  own->train(trained->parameters);
  return use(*own);
}

/// The observations on the host, once they are known to be usable.
template <class Exec, class T>
gp::Observations checked_observations(const Exec& exec, MatrixRef<const T> points,
                                      MatrixRef<const T> values, const GpOptions& options) {
  if (points.rows == 0 || points.cols == 0) {
    throw InputError("a Gaussian process needs at least one point, of at least one coordinate");
  }
  if (options.geographic && points.cols < 2) {
    throw InputError("geographic points need a longitude and a latitude");
  }
  require_shape(values, "values", points.rows, 1);
  gp::Observations observations{.points = gp::rows_on_host(exec, points),
                                .values = gp::rows_on_host(exec, values).coordinates,
                                .trend = options.trend.value_or(Trend::none)};
  for (Index row = 0; row < points.rows; ++row) {
    const std::span<const double> point = observations.points[row];
    const bool finite = std::isfinite(observations.values[row]) &&
                        std::ranges::all_of(point, [](double x) { return std::isfinite(x); });
    if (finite && !(options.geographic && std::abs(point[1]) > 90)) continue;
    throw InputError("observation " + std::to_string(row) + ", counted from 0, " +
                     (finite ? "has a latitude beyond 90 degrees" : "is not finite"));
  }
  for (const double error : options.standard_errors) {
    if (error < 0) throw InputError("a standard error is below zero");
    observations.variances.push_back(error * error);
  }
  gp::validate(observations);
  if (options.drop_copies) {
    observations = observations.subset(gp::distinct_rows(points.rows, gp::copies_in(observations)));
    gp::validate(observations);
  }
  gp::validate(gp::parameters_of(options), {points.cols + options.geographic, options.geographic},
               precision_of_type<T>);
  return observations;
}

/// The Views are in their own precision already, so the frame need not round them.
gp::Frame frame_of(const gp::Observations& given, const GpOptions& options) {
  return {given, options.center, Precision::f64,
          options.geographic ? std::optional(gp::LonLat{}) : std::nullopt};
}

template <class Exec, class T>
gp::ModelSize size_of(const gp::Observations& sample, bool fitted) {
  return {.points = sample.size(),
          .dimensions = sample.points.dimensions,
          .queries = 0,
          .precision = precision_of_type<T>,
          .backend = memory_of<Exec>,
          .trend = sample.trend,
          .inverse = fitted};
}

gp::ModelChoice model_for(const gp::ModelSize& size, const GpOptions& options) {
  const gp::ModelChoice choice =
      gp::choose_model({.method = options.method, .tuning = options.tuning}, {"dense", "vecchia"},
                       options.neighbors, size, /*fitted=*/size.inverse);
  gp::require_memory_for(choice, size);
  return choice;
}

}  // namespace

template <class Exec, class T>
std::shared_ptr<TrainedGp<T>> Gp<Exec, T>::train(const Exec& exec, MatrixRef<const T> points,
                                                 MatrixRef<const T> values,
                                                 const GpOptions& options) {
  const gp::Observations given = checked_observations(exec, points, values, options);
  auto trained = std::make_shared<TrainedGp<T>>();
  trained->frame = frame_of(given, options);
  trained->observations = trained->frame.observations(given);
  trained->parameters = gp::parameters_of(options);
  trained->size = size_of<Exec, T>(trained->observations, false);
  trained->choice = model_for(trained->size, options);
  trained->make_model = [exec, &sample = trained->observations, &choice = trained->choice] {
    std::unique_ptr<gp::Model<T>> model = gp::Models<Exec, T>::make(exec, sample, choice);
    model->upload();
    return model;
  };
  trained->queries_in_frame = [exec, &frame = trained->frame](MatrixRef<const T> queries) {
    Mirror<T> placed =
        gp::mirrored<Exec, T>("penta::gp::queries", frame.points(gp::rows_on_host(exec, queries)));
    placed.upload(exec);
    return placed;
  };
  trained->fence = [exec] { exec.fence(); };
  trained->model = trained->make_model();
  trained->evidence = trained->model->train(trained->parameters);
  return trained;
}

template <class Exec, class T>
void Gp<Exec, T>::predict(TrainedGp<T>& trained, MatrixRef<const T> queries, MatrixRef<T> mean,
                          const MatrixRef<T>* variance) {
  require_shape(mean, "means", queries.rows, 1);
  if (variance != nullptr) require_shape(*variance, "variances", queries.rows, 1);
  with_queries(trained, queries, [&](MatrixRef<const T> placed) {
    trained.model->reserve(placed.rows, variance != nullptr);
    trained.model->predict(placed, trained.frame.prior_mean(), mean,
                           variance != nullptr ? *variance : MatrixRef<T>{});
  });
}

template <class Exec, class T>
void Gp<Exec, T>::covariance(TrainedGp<T>& trained, MatrixRef<const T> queries, MatrixRef<T> out) {
  require_shape(out, "covariances", queries.rows, queries.rows);
  with_queries(trained, queries, [&](MatrixRef<const T> placed) {
    trained.model->joint_posterior()->joint_covariance(placed, out);
  });
}

template <class Exec, class T>
void Gp<Exec, T>::sample(TrainedGp<T>& trained, MatrixRef<const T> queries, MatrixRef<T> out,
                         std::uint64_t seed) {
  require_shape(out, "samples", queries.rows, out.cols);
  with_queries(trained, queries, [&](MatrixRef<const T> placed) {
    if (out.cols > 0)
      trained.model->joint_posterior()->sample(placed, trained.frame.prior_mean(), seed, out);
  });
}

template <class Exec, class T>
Index Gp<Exec, T>::neighbors(const TrainedGp<T>& trained) {
  return trained.choice.neighbors;
}

template <class Exec, class T>
double Gp<Exec, T>::log_marginal_likelihood(const TrainedGp<T>& trained) {
  return trained.evidence.log_marginal_likelihood();
}

template <class Exec, class T>
std::vector<Derivative> Gp<Exec, T>::gradient(const std::shared_ptr<TrainedGp<T>>& trained) {
  const std::vector<double> values =
      with_own_model(trained, [](gp::Model<T>& model) { return model.gradient(1); });
  std::vector<Derivative> named;
  for (const gp::Parameter& parameter : trained->parameters.list()) {
    named.push_back({trained->parameters.name_of(parameter), values[named.size()]});
  }
  return named;
}

template <class Exec, class T>
LeaveOneOut Gp<Exec, T>::leave_one_out(const std::shared_ptr<TrainedGp<T>>& trained) {
  std::vector<double> values = trained->observations.values;
  for (double& value : values) value += trained->frame.prior_mean();
  return with_own_model(trained, [&](gp::Model<T>& model) {
    return gp::leave_one_out(values, model.weights(), model.precisions());
  });
}

template <class Exec, class T>
GpOptions Gp<Exec, T>::fit_model(const Exec& exec, MatrixRef<const T> points,
                                 MatrixRef<const T> values, const GpOptions& options,
                                 const FitOptions& fit_options) {
  GpOptions fitted = options;
  fitted.trend = options.trend.value_or(gp::default_trend(options.center));
  require_shape(values, "values", points.rows, std::max<Index>(values.cols, 1));
  const auto output = [&](Index column) {
    return checked_observations(exec, points, values.block(0, column, values.rows, 1), fitted);
  };
  if (values.cols > 1 && options.drop_copies)
    throw InputError("drop_copies is for a single output");
  gp::Observations given = output(0);
  const bool fits_noise = std::ranges::count(fit_options.fixed, "noise") == 0;
  if (const gp::Copies copies = gp::copies_in(given);
      !copies.rows.empty() && !copies.by_chance && values.cols == 1 && fits_noise) {
    fitted.drop_copies = true;
    given = output(0);
  }
  gp::Observations sample = frame_of(given, options).observations(given);
  for (Index column = 1; column < values.cols; ++column) {
    given = output(column);
    sample.more_values.push_back(frame_of(given, options).observations(given).values);
  }
  const gp::ModelChoice model = model_for(size_of<Exec, T>(sample, true), options);
  fitted.neighbors = model.neighbors;
  const gp::FitRequest request{gp::parameters_of(options), !options.kernel, fit_options, model,
                               precision_of_type<T>};
  const gp::Fit found = gp::fit(sample, request, gp::Models<Exec, T>::maker(exec));
  fitted.kernel = found.parameters.kernel;
  fitted.noise = found.parameters.noise;
  return fitted;
}

PENTA_GP_INSTANTIATE(struct Gp)

}  // namespace penta::detail
