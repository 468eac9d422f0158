// The top rung reads at the speed of memory. Each thread keeps its sums in registers over many
// pairs, which it loads wide and well ahead of use, so threads meet only once, at the end. The
// host adds one set of sums for each team. Where the fit is too sensitive for sums in doubles,
// the same kernel runs again in double-doubles.

#include <algorithm>

#include "harness/streaming.hpp"
#include "workloads/quadreg/arch/cpu_sums.hpp"
#include "workloads/quadreg/device_solver.hpp"

namespace penta::quadreg {
namespace {

constexpr int max_tuned_block = 256;
constexpr int threads_per_multiprocessor = 1024;
constexpr int packs_in_flight = 2;

/// On the host, a team's share is this many rows for each thread of its block.
constexpr int host_rows_per_thread = 128;
/// A GPU gets fewer teams than it could hold, rather than threads with fewer rows than this.
constexpr int least_rows_per_thread = 8;

template <class Exec, class Real, class Number, int Capacity>
struct StreamPairs {
  /// Extended sums take all the registers that a thread can have, and are bound by arithmetic.
  static constexpr bool plain = std::is_same_v<Number, double>;
  using Policy = Kokkos::TeamPolicy<
      Exec, Kokkos::LaunchBounds<max_tuned_block,
                                 plain ? threads_per_multiprocessor / max_tuned_block : 1>>;
  using Slots = Scratch<Number*, Exec>;

  DevicePairs<Real> pairs;
  Basis basis;
  int degree;
  DoubleDouble* partials;

  KOKKOS_FUNCTION void operator()(const typename Policy::member_type& team) const {
    PowerSums<Number, Capacity> mine;
    streaming::visit_interleaved<plain ? packs_in_flight : 1>(
        team, pairs.x, pairs.y, pairs.rows,
        [&](double x, double y) { mine.add(basis, x, y, plain ? Capacity : degree); }, [] {});

    const Slots slots(team.team_scratch(0), team.team_size());
    const int count = sum_count(degree);
    PENTA_UNROLL
    for (int index = 0; index < sum_count(Capacity); ++index) {
      if (index >= count) break;
      const Number sum = streaming::team_sum(team, slots.data(), mine.values[index]);
      if (team.team_rank() == 0) partials[team.league_rank() * count + index] = widened(sum);
    }
  }

  void launch(const Launch& shape) const {
    Policy policy(Exec(), static_cast<int>(shape.grid_cols), shape.block.size());
    policy.set_scratch_size(
        0, Kokkos::PerTeam(static_cast<int>(Slots::shmem_size(shape.block.size()))));
    Kokkos::parallel_for("penta::quadreg::tuned", policy, *this);
  }
};

template <class Exec, class Real>
class Tuned final : public DeviceSolver<Exec, Real> {
 public:
  Tuned(const Pairs<Real>& pairs, int degree, Block block)
      : DeviceSolver<Exec, Real>(pairs, block, team_count(pairs.rows(), block.size())),
        degree_(degree),
        host_partials_(this->launch()->grid_cols * sum_count(degree)),
        partials_("penta::quadreg::partials", host_partials_) {}

  [[nodiscard]] bool refines() const override { return true; }

  Sums sum(const Basis& basis, Pass pass, Stopwatch& stopwatch) override {
    Sums sums;
    stopwatch.time("kernel", [&] { sum_each_team(basis, pass); });
    partials_.download(stopwatch);
    stopwatch.time("host", [&] {
      for (auto partial = host_partials_.begin(); partial != host_partials_.end();) {
        for (int index = 0; index < sum_count(degree_); ++index) sums.values[index] += *partial++;
      }
    });
    return sums;
  }

 private:
  static std::int64_t team_count(std::int64_t rows, int block) {
    if (is_host<Exec>) return blocks_to_cover(rows, block * host_rows_per_thread);
    return std::min<std::int64_t>(
        blocks_to_cover(rows, block * least_rows_per_thread),
        processor_count(Backend::cuda) * threads_per_multiprocessor / block);
  }

  void sum_each_team(const Basis& basis, Pass pass) const {
    const DevicePairs<Real> pairs = this->pairs();
    const Launch shape = *this->launch();
    DoubleDouble* const partials = partials_.data();
    if constexpr (is_host<Exec>) {
      const std::int64_t share = shape.block.size() * host_rows_per_thread;
      Kokkos::parallel_for(
          "penta::quadreg::tuned", Range<Exec>(0, shape.grid_cols), [&](std::int64_t team) {
            const std::int64_t first = team * share;
            const Sums sums =
                sum_in_lanes(pairs.x + first, pairs.y + first, std::min(share, pairs.rows - first),
                             basis, degree_, pass);
            std::copy_n(sums.values, sum_count(degree_), partials + team * sum_count(degree_));
          });
    } else if (pass == Pass::extended) {
      StreamPairs<Exec, Real, DoubleDouble, max_degree>{pairs, basis, degree_, partials}.launch(
          shape);
    } else if (degree_ <= 2) {
      StreamPairs<Exec, Real, double, 2>{pairs, basis, degree_, partials}.launch(shape);
    } else {
      StreamPairs<Exec, Real, double, max_plain_degree>{pairs, basis, degree_, partials}.launch(
          shape);
    }
  }

  int degree_;
  HostArray<DoubleDouble> host_partials_;
  Mirrored<Exec, DoubleDouble> partials_;
};

}  // namespace

std::unique_ptr<Solver> make_tuned(const Request& request, const Data& data, int degree) {
  const Block block = choose_legal_block(request, {{.cols = max_tuned_block}, {.cols = 128}});
  return make_rung<Tuned>(request.backend, data, degree, block);
}

}  // namespace penta::quadreg
