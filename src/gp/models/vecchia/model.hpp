#pragma once

/// Vecchia's model on a Kokkos back end: the launches of its blocks, and its queries' transfers.

#include <algorithm>
#include <cmath>
#include <limits>
#include <memory>
#include <vector>

#include <penta/linalg.hpp>

#include "core/blocks.hpp"
#include "gp/covariance/formulas.hpp"
#include "gp/models/normals.hpp"
#include "gp/models/rows.hpp"
#include "gp/models/vecchia/arch/simd_blocks.hpp"
#include "gp/models/vecchia/vecchia.hpp"
#ifdef KOKKOS_ENABLE_CUDA
#include "gp/models/vecchia/arch/warp_blocks.hpp"
#endif

namespace penta::gp {

/// The blocks on a CPU without SIMD.
namespace portable {

using namespace scalar;  // NOLINT(google-build-using-namespace): the covariance formulas
using Team = OneThread;
constexpr int lanes = 1;

PENTA_FORMULA double load(const double* from) { return *from; }
PENTA_FORMULA void store(double value, double* to) { *to = value; }
PENTA_FORMULA double inverse_root(double x) { return 1 / std::sqrt(x); }

#include "gp/models/vecchia/blocks-inl.hpp"

}  // namespace portable

template <class Exec>
class KokkosBlockSolver final : public BlockSolver {
 public:
  KokkosBlockSolver(const Exec& exec, const Tuning& tuning)
      : exec_(exec), simd_(spread_for(tuning).simd) {}

  [[nodiscard]] Backend memory() const override { return memory_of<Exec>; }

  void transfer(Transfer way, void* gpu, std::span<const std::byte> host) override {
    transfer_bytes(exec_, way, gpu, host);
    exec_.fence();
  }

  void set(const Parameters& parameters, const Axes& axes) override {
    parameters_ = parameters;
    expression_.upload(exec_, parameters.kernel, axes);
  }

  void condition(const Blocks& blocks, MatrixRef<double> out) override {
    BlockTask task = task_for(BlockJob::condition, blocks);
    task.out = out;
    launch<false>(task, workers_for(task));
    exec_.fence();
  }

  std::vector<double> likelihood_sums(const Blocks& blocks) override {
    return totals<false>(task_for(BlockJob::likelihood, blocks),
                         1 + blocks.sides() * blocks.sides());
  }

  std::vector<double> gradient_sums(const Blocks& blocks,
                                    const std::vector<double>& mixing) override {
    if (mixing_.host().size() != mixing.size()) {
      mixing_ = {memory(), "penta::gp::mixing", std::ssize(mixing)};
    }
    std::ranges::copy(mixing, mixing_.host().begin());
    mixing_.upload(exec_);
    BlockTask task = task_for(BlockJob::gradient, blocks);
    task.mixing = mixing_.data();
    return totals<true>(
        task, 1 + task.expression.factor_count() * (first_axis_sum + 2 * blocks.dimensions));
  }

 private:
  [[nodiscard]] BlockTask task_for(BlockJob job, const Blocks& blocks) const {
    return {job,
            blocks,
            expression_.get(),
            parameters_.signal_variance() + parameters_.noise,
            pivot_limit(blocks.size(), parameters_, epsilon_of(Precision::f64)),
            nullptr,
            {}};
  }

  /// A worker is a CPU's core or a GPU's warp. It has one workspace, and takes many blocks in turn.
  [[nodiscard]] Index workers_for([[maybe_unused]] const BlockTask& task) const {
    PENTA_IF_CUDA(if constexpr (!is_host<Exec>) return warp::warps_for(exec_, task); else)
    return exec_.concurrency();
  }

  double* workspaces(Index size) {
    if (size > workspace_.ref().cols) {
      exec_.fence();
      workspace_ = {};
      workspace_ = Matrix<Exec, double>("penta::gp::vecchia_workspace", 1, size);
    }
    return workspace_.ref().data;
  }

  template <bool Gradient>
  void launch(const BlockTask& task, Index workers) {
    const char* const label =
        Gradient ? "penta::gp::vecchia_gradient" : "penta::gp::vecchia_blocks";
    if constexpr (is_host<Exec>) {
      constexpr Index run = 8 * most_lanes;
      const Index size = task.workspace_size() * Index{most_lanes};
      double* const memory = workspaces(workers * size);
      Kokkos::parallel_for(label, Range<Exec>(exec_, 0, workers), [=, simd = simd_](Index worker) {
        double* const own = memory + worker * size;
        if (simd) return solve_share_in_simd(task, worker, workers, run, own);
        portable::solve_share<Gradient>(task, worker, workers, run, {own});
      });
    } else {
#ifdef KOKKOS_ENABLE_CUDA
      const Index size = warp::fits_in_scratch(task) ? 0 : task.workspace_size();
      warp::launch<Gradient>(label, exec_, task, workers, workspaces(workers * size));
#endif
    }
  }

  /// Each worker has a row of sums, in cache lines of its own.
  template <bool Gradient>
  std::vector<double> totals(BlockTask task, Index count) {
    const Index workers = workers_for(task);
    const Index stride = is_host<Exec> ? padded(count, true) : count;
    if (std::ssize(sums_.host()) < workers * stride) {
      sums_ = {memory(), "penta::gp::vecchia_sums", workers * stride};
    }
    task.out = {sums_.data(), workers, count, stride};
    launch<Gradient>(task, workers);
    sums_.download(exec_);
    exec_.fence();
    task.out.data = sums_.host().data();
    std::vector<double> totals(count);
    for (Index s = 0; s < count; ++s) {
      for (Index worker = 0; worker < workers; ++worker) totals[s] += task.out(worker, s);
    }
    return totals;
  }

  Exec exec_;
  bool simd_;
  Parameters parameters_;
  MirroredExpression<Exec, double> expression_;
  Matrix<Exec, double> workspace_;
  Mirror<double> mixing_;
  Mirror<double> sums_;
};

template <class Exec, class T>
class VecchiaModel final : public Model<T>, public JointPosterior<T> {
 public:
  VecchiaModel(const Exec& exec, const Observations& observations, const ModelChoice& choice)
      : exec_(exec),
        tuning_(choice.tuning),
        vecchia_(observations, choice,
                 std::make_unique<KokkosBlockSolver<Exec>>(exec, choice.tuning)) {}

  bool adapt(const Parameters& parameters) override { return vecchia_.adapt(parameters); }
  bool thin(bool on) override { return vecchia_.thin(on); }
  void upload() override { vecchia_.upload(); }
  void assemble(const Parameters& parameters) override { vecchia_.assemble(parameters); }
  void factor() override { vecchia_.factor(); }
  void solve() override { vecchia_.solve(); }
  Evidence evidence() override { return vecchia_.evidence(); }
  std::vector<double> gradient(double scale) override { return vecchia_.gradient(scale); }

  void reserve(Index /*queries*/, bool /*variance*/) override {}

  /// The neighbours are found on the host, so this waits.
  void predict(MatrixRef<const T> queries, double prior_mean, MatrixRef<T> mean,
               MatrixRef<T> variance) override {
    Prediction prediction = vecchia_.predict(rows_on_host(exec_, queries));
    for (double& one : prediction.mean) one += prior_mean;
    write_rows(exec_, prediction.mean, mean);
    write_rows(exec_, prediction.variance, variance);
  }

  JointPosterior<T>* joint_posterior() override { return this; }

  void sample(MatrixRef<const T> queries, double prior_mean, std::uint64_t seed,
              MatrixRef<T> out) override {
    std::vector<double> values =
        vecchia_.simulate(rows_on_host(exec_, queries), out.cols, true,
                          [seed](Index c, Index i) { return standard_normal(seed, c, i); });
    for (double& value : values) value += prior_mean;
    write_rows(exec_, values, out);
  }

  /// A sample is X times normal numbers, so the covariance is X Xᵀ.
  void joint_covariance(MatrixRef<const T> queries, MatrixRef<T> out) override {
    const Index columns = queries.rows + basis_size(vecchia_.trend());
    const std::vector<double> values =
        vecchia_.simulate(rows_on_host(exec_, queries), columns, false,
                          [](Index c, Index i) { return c == i ? 1.0 : 0.0; });
    Matrix<Exec, T> x("penta::gp::joint_factor", queries.rows, columns);
    write_rows(exec_, values, x.ref());
    detail::Linalg<Exec, T>::syrk(exec_, 1, x.ref().as_const(), 0, out, tuning_);
    Kernels<Exec, T>::fill_upper(exec_, {}, /*symmetric=*/true, out);
    exec_.fence();
  }

  std::vector<double> weights() override { return vecchia_.leave_one_out().weights; }
  std::vector<double> precisions() override { return vecchia_.leave_one_out().precisions; }
  TrendEstimate trend() override { return vecchia_.trend(); }
  Conditioning* conditioning() override { return &vecchia_; }
  [[nodiscard]] std::optional<LaunchShape> launch_shape() const override { return {}; }

 private:
  Exec exec_;
  Tuning tuning_;
  Vecchia vecchia_;
};

}  // namespace penta::gp
