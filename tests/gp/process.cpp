#include "tests/gp/process.hpp"

#include <penta/gaussian_process.hpp>

#include "core/kokkos.hpp"

namespace penta::test {
namespace {

template <class Exec, class T>
Array<T**, Exec> matrix_of(const std::vector<double>& numbers, Index columns) {
  const std::vector<T> rounded(numbers.begin(), numbers.end());
  const Index rows = std::ssize(numbers) / columns;
  auto matrix = allocate<T**, Exec>("penta::test::matrix", rows, columns);
  Kokkos::deep_copy(Array<T*, Exec>(matrix.data(), rounded.size()),
                    HostSpan<const T*>(rounded.data(), rounded.size()));
  return matrix;
}

template <class Exec, class T>
std::vector<double> numbers_of(const Array<T**, Exec>& matrix) {
  std::vector<T> numbers(matrix.size());
  Kokkos::deep_copy(HostSpan<T*>(numbers.data(), numbers.size()),
                    Array<T*, Exec>(matrix.data(), numbers.size()));
  return {numbers.begin(), numbers.end()};
}

template <class T, class Exec>
GpAnswers answers_of(const Exec& exec, const GpData& data, const GpOptions& options) {
  const GaussianProcess process(exec,
                                matrix_of<Exec, T>(data.points.coordinates, data.points.dimensions),
                                matrix_of<Exec, T>(data.values, 1), options);
  GpAnswers answers{
      process.log_marginal_likelihood(), process.gradient(), process.leave_one_out(), {}, {}};
  const std::vector<double> zeros(data.queries.count());
  const auto mean = matrix_of<Exec, T>(zeros, 1);
  const auto variance = matrix_of<Exec, T>(zeros, 1);
  process.predict(matrix_of<Exec, T>(data.queries.coordinates, data.points.dimensions), mean,
                  variance);
  exec.fence();
  answers.mean = numbers_of<Exec, T>(mean);
  answers.variance = numbers_of<Exec, T>(variance);
  return answers;
}

}  // namespace

GpAnswers run_process(const GpData& data, const GpOptions& options, Backend backend,
                      Precision precision) {
  return with_backend(backend, [&](const auto& exec) {
    return precision == Precision::f32 ? answers_of<float>(exec, data, options)
                                       : answers_of<double>(exec, data, options);
  });
}

GpOptions run_fit(const GpData& data, const GpOptions& options, const FitOptions& fit_options) {
  using Exec = Kokkos::DefaultExecutionSpace;
  return fit_model(Exec(), matrix_of<Exec, double>(data.points.coordinates, data.points.dimensions),
                   matrix_of<Exec, double>(data.values, 1), options, fit_options);
}

}  // namespace penta::test
