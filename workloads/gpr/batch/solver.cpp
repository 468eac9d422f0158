/// The phases of a batch. Assembly and prediction give each problem a team; the variant brings the
/// factorisation and the solve.

#include "workloads/gpr/batch/solver.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>
#include <memory>
#include <numbers>
#include <vector>

#include <penta/linalg.hpp>

#include "harness/dispatch.hpp"
#include "harness/tuning_options.hpp"

namespace penta::gpr {

template <class Exec, class T>
struct BatchKernels {
  using Teams = Kokkos::TeamPolicy<Exec>;
  using Member = typename Teams::member_type;

  int m;
  int n;
  double signal;
  double noise;
  bool column_major;
  Array<double*, Exec> axis;
  Array<double**, Exec> queries;
  Array<double*, Exec> length_scales;
  Array<T**, Exec> values;
  Array<double***, Exec> correlations;  ///< of the points of one axis
  Array<T***, Exec> matrices;
  Array<T**, Exec> weights;
  Array<int*, Exec> status;
  Array<double**, Exec> means;
  Array<double*, Exec> likelihoods;

  /// On a grid, a covariance is the product of a correlation along each axis.
  void assemble(const Exec& exec) const {
    const BatchKernels k = *this;
    const int lanes = is_host<Exec> ? 1 : std::min<int>(std::bit_ceil<unsigned>(n), 32);
    Kokkos::parallel_for(
        "penta::gpr::batch::assemble",
        Teams(exec, values.extent_int(0), is_host<Exec> ? 1 : 128 / lanes, lanes),
        KOKKOS_LAMBDA(const Member& team) {
          const int p = team.league_rank();
          Kokkos::parallel_for(Kokkos::TeamVectorRange(team, k.n), [&](int i) {
            const double apart = (k.axis(i / k.m) - k.axis(i % k.m)) / k.length_scales(p);
            k.correlations(p, i / k.m, i % k.m) = std::exp(-apart * apart);
            k.weights(p, i) = k.values(p, i);
          });
          team.team_barrier();
          Kokkos::parallel_for(Kokkos::TeamThreadRange(team, k.n), [&](int i) {
            const double* const along_x = &k.correlations(p, i / k.m, 0);
            const double* const along_y = &k.correlations(p, i % k.m, 0);
            const int first = k.column_major ? i : 0;
            const int end = k.column_major ? k.n : i + 1;
            Kokkos::parallel_for(Kokkos::ThreadVectorRange(team, first, end), [&](int j) {
              k.matrices(p, i, j) = static_cast<T>(k.signal * along_x[j / k.m] * along_y[j % k.m] +
                                                   (i == j ? k.noise : 0));
            });
          });
        });
  }

  /// A pivot that is not above `least_pivot` makes the likelihood NaN, whichever library found it.
  void predict(const Exec& exec, double least_pivot) const {
    const BatchKernels k = *this;
    const double constant = n * std::log(2 * std::numbers::pi);
    const double refused = std::numeric_limits<double>::quiet_NaN();
    Kokkos::parallel_for(
        "penta::gpr::batch::predict",
        Teams(exec, values.extent_int(0),
              is_host<Exec> ? 1
              : n > 128     ? 128
                            : 32),
        KOKKOS_LAMBDA(const Member& team) {
          const int p = team.league_rank();
          for (int q = 0; q < k.queries.extent_int(0); ++q) {
            double mean = 0;
            Kokkos::parallel_reduce(
                Kokkos::TeamThreadRange(team, k.n),
                [&](int i, double& sum) {
                  const double dx = (k.axis(i / k.m) - k.queries(q, 0)) / k.length_scales(p);
                  const double dy = (k.axis(i % k.m) - k.queries(q, 1)) / k.length_scales(p);
                  sum += std::exp(-(dx * dx + dy * dy)) * k.weights(p, i);
                },
                mean);
            if (team.team_rank() == 0) k.means(p, q) = k.signal * mean;
          }
          double terms = 0;
          Kokkos::parallel_reduce(
              Kokkos::TeamThreadRange(team, k.n),
              [&](int i, double& sum) {
                const double root = k.matrices(p, i, i);
                const bool good = k.status(p) == 0 && root * root > least_pivot;
                sum +=
                    good ? double{k.values(p, i)} * k.weights(p, i) + 2 * std::log(root) : refused;
              },
              terms);
          if (team.team_rank() == 0) k.likelihoods(p) = -(terms + constant) / 2;
        });
  }

  [[nodiscard]] BatchDetails details(const Exec& exec) const {
    const BatchKernels k = *this;
    const auto count = static_cast<Index>(weights.size());
    const auto both = allocate<double**, Exec>("penta::gpr::batch::details", 2, count);
    Kokkos::parallel_for(
        "penta::gpr::batch::details", Range<Exec>(exec, 0, count), KOKKOS_LAMBDA(Index e) {
          const double root = k.matrices(e / k.n, e % k.n, e % k.n);
          both(0, e) = k.weights(e / k.n, e % k.n);
          both(1, e) = root * root;
        });
    BatchDetails details{std::vector<double>(count), std::vector<double>(count)};
    Kokkos::deep_copy(HostSpan<double*>(details.weights.data(), count),
                      Kokkos::subview(both, 0, Kokkos::ALL));
    Kokkos::deep_copy(HostSpan<double*>(details.pivots.data(), count),
                      Kokkos::subview(both, 1, Kokkos::ALL));
    return details;
  }
};

namespace {

template <class Exec, class T>
class BatchRun {
 public:
  BatchRun(const Exec& exec, const Batch& batch, bool column_major)
      : exec_(exec),
        batch_(batch),
        values_(batch.values.begin(), batch.values.end()),
        means_(batch.count() * batch.query_count()),
        likelihoods_(batch.count()) {
    const Index count = batch.count();
    const Index m = std::ssize(batch.axis);
    const Index n = batch.size();
    kernels_ = {static_cast<int>(m),
                static_cast<int>(n),
                batch.signal_variance,
                batch.noise,
                column_major,
                allocate<double*, Exec>("penta::gpr::batch::axis", m),
                allocate<double**, Exec>("penta::gpr::batch::queries", batch.query_count(), 2),
                allocate<double*, Exec>("penta::gpr::batch::length_scales", count),
                allocate<T**, Exec>("penta::gpr::batch::values", count, n),
                allocate<double***, Exec>("penta::gpr::batch::correlations", count, m, m),
                Array<T***, Exec>("penta::gpr::batch::matrices", count, n, n),
                allocate<T**, Exec>("penta::gpr::batch::weights", count, n),
                allocate<int*, Exec>("penta::gpr::batch::status", count),
                allocate<double**, Exec>("penta::gpr::batch::means", count, batch.query_count()),
                allocate<double*, Exec>("penta::gpr::batch::likelihoods", count)};
  }

  [[nodiscard]] BatchSystems<T> systems() const {
    BatchRef<T> matrices = batch_ref(kernels_.matrices);
    if (kernels_.column_major) matrices.first = matrices.first.transposed();
    return {matrices, batch_ref(kernels_.weights), matrix_ref(kernels_.status)};
  }

  BatchAnswer run(const BatchCalls& calls, Stopwatch& stopwatch) {
    stopwatch.time("upload", [&] {
      copy_in(kernels_.axis, batch_.axis.data());
      copy_in(kernels_.queries, batch_.queries.data());
      copy_in(kernels_.length_scales, batch_.length_scales.data());
      copy_in(kernels_.values, values_.data());
    });
    stopwatch.time("assemble", [&] { kernels_.assemble(exec_); });
    stopwatch.time("factor", calls.factor);
    stopwatch.time("solve", calls.solve);
    stopwatch.time("predict", [&] {
      kernels_.predict(exec_, batch_.least_pivot());
      copy_out(means_.data(), kernels_.means);
      copy_out(likelihoods_.data(), kernels_.likelihoods);
    });
    const auto bad =
        std::ranges::find_if(likelihoods_, [](double value) { return std::isnan(value); });
    if (bad != likelihoods_.end()) batch_.throw_not_definite(bad - likelihoods_.begin());
    return {means_, likelihoods_, [this] { return kernels_.details(exec_); }};
  }

 private:
  template <class View, class Element>
  void copy_in(const View& view, const Element* host) const {
    Kokkos::deep_copy(exec_, Array<Element*, Exec>(view.data(), view.size()),
                      HostSpan<const Element*>(host, view.size()));
  }

  template <class View>
  void copy_out(double* host, const View& view) const {
    Kokkos::deep_copy(exec_, HostSpan<double*>(host, view.size()),
                      Array<double*, Exec>(view.data(), view.size()));
  }

  Exec exec_;
  const Batch& batch_;
  std::vector<T> values_;
  std::vector<double> means_;
  std::vector<double> likelihoods_;
  BatchKernels<Exec, T> kernels_;
};

}  // namespace

template <class T>
Solver make_batch_solver(const Request& request, const Problem& problem, bool column_major,
                         const std::function<BatchCalls(const BatchSystems<T>&)>& prepare) {
  return with_backend(request.backend, [&]<class Exec>(Exec exec) {
    const auto batch = std::make_shared<BatchRun<Exec, T>>(exec, *problem.batch, column_major);
    return Solver{[batch, calls = prepare(batch->systems())](Stopwatch& stopwatch) {
      Answer answer;
      answer.batch = batch->run(calls, stopwatch);
      return answer;
    }};
  });
}

template Solver make_batch_solver(const Request&, const Problem&, bool,
                                  const std::function<BatchCalls(const BatchSystems<float>&)>&);
template Solver make_batch_solver(const Request&, const Problem&, bool,
                                  const std::function<BatchCalls(const BatchSystems<double>&)>&);

Solver tuned_batch(const Request& request, const Problem& problem) {
  const Tuning tuning = tuning_of(request);
  return dispatch(request.backend, problem.precision, [&]<class Exec, class T>(Exec exec, T) {
    return make_batch_solver<T>(request, problem, false, [&](const BatchSystems<T>& s) {
      using Linalg = detail::Linalg<Exec, T>;
      return BatchCalls{
          [=] { Linalg::batched_cholesky(exec, s.matrices, s.status, tuning); },
          [=] { Linalg::batched_cholesky_solve(exec, s.matrices.as_const(), s.vectors); }};
    });
  });
}

}  // namespace penta::gpr
