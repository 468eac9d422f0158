#include "python/binding/calls.hpp"

#include <algorithm>
#include <span>

#include <penta/gaussian_process.hpp>

#include "core/gpu.hpp"
#include "core/kokkos.hpp"
#include "core/mirror.hpp"
#include "core/threads.hpp"
#include "gp/models/rows.hpp"

namespace penta::python {
namespace {

/// The fences put the work on a GPU after all that the arrays' owners have queued, on any stream,
/// and before all that they will.
template <class Function>
void on_device(bool on_gpu, const Function& function) {
  if (!on_gpu) return function(Kokkos::DefaultHostExecutionSpace());
  Kokkos::fence();
  with_backend(Backend::cuda, function);
  Kokkos::fence();
}

template <class Function>
void where_it_lies(const AnyMatrix& matrix, const Function& function) {
  on_device(matrix.on_gpu, [&](auto exec) {
    with_real(matrix.precision, [&](auto real) { function(exec, real); });
  });
}

/// Allocating on a GPU and page-locking cost more than a small prediction, so an array of at most
/// this many numbers passes through a buffer that lasts from call to call.
constexpr Index most_buffered = 2048;

/// An array where `Exec` can reach it. Only one on the host is copied, and only for a GPU. An empty
/// `buffer` is allocated when it is first needed.
template <class Exec>
class Staged {
 public:
  Staged(const Exec& exec, const AnyMatrix& given, Mirror<double>* buffer = nullptr)
      : exec_(exec), matrix_(given.as<double>()) {
    if (is_host<Exec> && given.on_gpu)
      throw InputError("a model on the CPU takes no arrays on a GPU");
    if (is_host<Exec> || given.on_gpu || matrix_.rows * matrix_.cols == 0) return;
    const std::span numbers(matrix_.data, matrix_.rows * matrix_.cols);
    if (buffer == nullptr || std::ssize(numbers) > most_buffered) {
      mirror_ = {memory_of<Exec>, "penta::python::staged", numbers};
    } else {
      if (buffer->host().empty())
        *buffer = {memory_of<Exec>, "penta::python::buffer", most_buffered};
      mirror_ = *buffer;
      buffered_ = numbers;
    }
    matrix_.data = mirror_.data();
  }

  [[nodiscard]] MatrixRef<const double> input() const {
    std::ranges::copy(buffered_, mirror_.host().begin());
    mirror_.upload(exec_);
    return matrix_.as_const();
  }
  [[nodiscard]] MatrixRef<double> output() const { return matrix_; }

  void finish() const {
    mirror_.download(exec_);
    exec_.fence();
    std::copy_n(mirror_.host().begin(), buffered_.size(), buffered_.begin());
  }

 private:
  Exec exec_;
  MatrixRef<double> matrix_;
  Mirror<double> mirror_;
  std::span<double> buffered_;  ///< the caller's array, if mirror_ is a buffer
};

template <class Exec>
class ProcessOn final : public Process {
 public:
  ProcessOn(const Exec& exec, const AnyMatrix& points, const AnyMatrix& values,
            const GpOptions& options)
      : exec_(exec),
        trained_(
            Gp::train(exec, Staged(exec, points).input(), Staged(exec, values).input(), options)) {}

  void predict(const AnyMatrix& queries, const AnyMatrix& mean,
               const AnyMatrix& variance) override {
    const Staged variances(exec_, variance, &variance_buffer_);
    const MatrixRef<double> wanted = variances.output();
    fill(queries, mean, [&](MatrixRef<const double> at, MatrixRef<double> means) {
      Gp::predict(*trained_, at, means, wanted.rows > 0 ? &wanted : nullptr);
    });
    variances.finish();
  }

  void covariance(const AnyMatrix& queries, const AnyMatrix& out) override {
    fill(queries, out, [&](MatrixRef<const double> at, MatrixRef<double> to) {
      Gp::covariance(*trained_, at, to);
    });
  }

  void sample(const AnyMatrix& queries, const AnyMatrix& out, std::uint64_t seed) override {
    fill(queries, out, [&](MatrixRef<const double> at, MatrixRef<double> to) {
      Gp::sample(*trained_, at, to, seed);
    });
  }

  Index neighbors() override { return Gp::neighbors(*trained_); }
  double log_marginal_likelihood() override { return Gp::log_marginal_likelihood(*trained_); }

  std::map<std::string, double> gradient() override {
    std::map<std::string, double> named;
    for (const Derivative& one : Gp::gradient(trained_)) named[one.parameter] = one.value;
    return named;
  }

 private:
  using Gp = detail::Gp<Exec, double>;

  template <class Fill>
  void fill(const AnyMatrix& queries, const AnyMatrix& out, const Fill& write) {
    if (queries.on_gpu) Kokkos::fence();
    const Staged at(exec_, queries, &query_buffer_);
    const Staged to(exec_, out, &output_buffer_);
    write(at.input(), to.output());
    to.finish();
  }

  Exec exec_;
  std::shared_ptr<detail::TrainedGp<double>> trained_;
  Mirror<double> query_buffer_;
  Mirror<double> output_buffer_;
  Mirror<double> variance_buffer_;
};

}  // namespace

int start_kokkos() {
  KokkosSettings settings = read_kokkos_settings();
  settings.num_threads = default_thread_count();
  settings.device_id = open_gpu();
  settings.disable_warnings = true;  // they advise binding the threads
  initialize_kokkos(settings);
  return *settings.device_id;
}

void stop_kokkos() { Kokkos::finalize(); }

void matmul(const AnyMatrix& a, const AnyMatrix& b, const AnyMatrix& c, bool exact_products) {
  where_it_lies(c, [&]<class Exec, class T>(Exec exec, T) {
    detail::Linalg<Exec, T>::matmul(exec, a.as<const T>(), b.as<const T>(), c.as<T>(),
                                    {.exact_products = exact_products});
  });
}

void cholesky(const AnyMatrix& a, bool exact_products) {
  where_it_lies(a, [&]<class Exec, class T>(Exec exec, T) {
    detail::Linalg<Exec, T>::cholesky(exec, a.as<T>(), {.exact_products = exact_products});
  });
}

void solve(const AnyMatrix& a, const AnyMatrix& b, bool exact_products) {
  where_it_lies(b, [&]<class Exec, class T>(Exec exec, T) {
    detail::Linalg<Exec, T>::solve(exec, a.as<T>(), b.as<T>(), {.exact_products = exact_products});
  });
}

void download(const AnyMatrix& from, const AnyMatrix& to) {
  where_it_lies(from, [&]<class Exec, class T>(Exec exec, T) {
    std::ranges::copy(gp::rows_on_host(exec, from.as<const T>()).coordinates, to.as<double>().data);
  });
}

std::unique_ptr<Process> condition(const AnyMatrix& points, const AnyMatrix& values,
                                   const GpOptions& options, bool on_gpu) {
  std::unique_ptr<Process> process;
  on_device(on_gpu, [&]<class Exec>(Exec exec) {
    process = std::make_unique<ProcessOn<Exec>>(exec, points, values, options);
  });
  return process;
}

GpOptions fit(const AnyMatrix& points, const AnyMatrix& values, const GpOptions& options,
              const FitOptions& fit_options, bool on_gpu) {
  GpOptions fitted;
  on_device(on_gpu, [&]<class Exec>(Exec exec) {
    fitted = detail::Gp<Exec, double>::fit_model(
        exec, Staged(exec, points).input(), Staged(exec, values).input(), options, fit_options);
  });
  return fitted;
}

}  // namespace penta::python
