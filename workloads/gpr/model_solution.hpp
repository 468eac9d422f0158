#pragma once

/// Times the steps of a model as the workload's phases, and moves queries and answers.

#include <memory>
#include <utility>

#include "gp/model.hpp"
#include "gp/storage.hpp"
#include "workloads/gpr/problem.hpp"

namespace penta::gpr {

/// Queries and their answers, on the host and in the back end's memory.
template <class Exec, class T>
class Queries {
 public:
  Queries(gp::Model<T>& model, const gp::Points& points, bool variance)
      : variance_(variance),
        axes_("penta::gpr::queries", points.dimensions, points.count()),
        answers_("penta::gpr::answers", variance ? 2 : 1, points.count()) {
    const MatrixRef<T> staged = axes_.host();
    for (Index point = 0; point < staged.cols; ++point) {
      for (Index axis = 0; axis < staged.rows; ++axis) {
        staged(axis, point) = static_cast<T>(points[point][axis]);
      }
    }
    model.reserve(points.count(), variance);
  }

  void upload(const Exec& exec) { axes_.upload(exec); }

  void predict(const Exec& exec, gp::Model<T>& model) {
    const MatrixRef<const T> points = axes_.device().transposed().as_const();
    model.predict_mean(points, 0, gp::row_of(answers_.device(), 0));
    if (variance_) model.predict_variance(points, gp::row_of(answers_.device(), 1));
    answers_.download(exec);
  }

  /// After a fence.
  Prediction prediction() {
    Prediction prediction;
    prediction.mean.assign(answers_.host_row(0).begin(), answers_.host_row(0).end());
    if (variance_)
      prediction.variance.assign(answers_.host_row(1).begin(), answers_.host_row(1).end());
    return prediction;
  }

 private:
  bool variance_;
  gp::Mirrored<Exec, T> axes_;
  gp::Mirrored<Exec, T> answers_;
};

template <class Exec, class T>
class ModelSolution : public Solution {
 public:
  ModelSolution(const Exec& exec, const Problem& problem, std::unique_ptr<gp::Model<T>> model,
                std::optional<Launch> launch)
      : exec_(exec),
        problem_(problem),
        model_(std::move(model)),
        queries_(*model_, problem.queries, problem.variance),
        launch_(std::move(launch)) {}

  void run(Stopwatch& stopwatch) override {
    stopwatch.time("upload", [&] {
      model_->upload();
      queries_.upload(exec_);
    });
    stopwatch.time("assemble", [&] { model_->assemble(problem_.hyperparameters); });
    stopwatch.time("factor", [&] { model_->factor(); });
    stopwatch.time("solve", [&] { model_->solve(); });
    stopwatch.time("predict", [&] {
      queries_.predict(exec_, *model_);
      evidence_ = model_->evidence();
    });
  }

  Answer answer() override {
    return {queries_.prediction(), evidence_.log_marginal_likelihood(), model_->weights()};
  }

  Prediction predict(const gp::Points& points) override {
    Queries<Exec, T> queries(*model_, points, true);
    queries.upload(exec_);
    queries.predict(exec_, *model_);
    exec_.fence();
    return queries.prediction();
  }

  std::vector<double> inverse_times(std::span<const double> b) override {
    return model_->inverse_times(b);
  }

  [[nodiscard]] std::optional<Launch> launch() const override { return launch_; }

 protected:
  Exec exec_;
  const Problem& problem_;
  std::unique_ptr<gp::Model<T>> model_;

 private:
  Queries<Exec, T> queries_;
  std::optional<Launch> launch_;
  gp::Evidence evidence_;
};

/// Calls `function` with the request's execution space and a number of the problem's precision.
template <class Function>
auto with_types(const Problem& problem, Backend backend, Function&& function) {
  return with_backend(backend, [&](const auto& exec) {
    return with_real(problem.precision, [&](auto real) { return function(exec, real); });
  });
}

}  // namespace penta::gpr
