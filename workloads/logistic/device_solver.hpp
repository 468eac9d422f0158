#pragma once

/// What the rungs share: they differ only in the kernel that fills the counts.

#include <functional>
#include <memory>
#include <utility>

#include "core/teams.hpp"
#include "workloads/logistic/solver.hpp"
#include "workloads/mirrored.hpp"

namespace penta::logistic {

template <class Exec>
using Counts = Array<Count**, Exec>;

/// Adds to a counter that a whole team shares. A host team is one thread, and needs no atomic.
template <class Exec, class Counter>
KOKKOS_INLINE_FUNCTION void add_in_team(Counter& counter, int amount) {
  if constexpr (is_host<Exec>) {
    counter += static_cast<Counter>(amount);
  } else {
    Kokkos::atomic_add(&counter, static_cast<Counter>(amount));
  }
}

template <class Exec>
void scale_to_maximum(const Exec& exec, const Counts<Exec>& counts,
                      const Array<double**, Exec>& density) {
  constexpr int block = 256;
  const int bins = counts.extent_int(1);
  Kokkos::parallel_for(
      "penta::logistic::scale", teams(exec, counts.extent(0), block),
      KOKKOS_LAMBDA(const Team<Exec>& team) {
        const int column = team.league_rank();
        double highest = 0;
        Kokkos::parallel_reduce(
            Kokkos::TeamThreadRange(team, bins),
            [&](int bin, double& so_far) {
              so_far = fmax(so_far, static_cast<double>(counts(column, bin)));
            },
            Kokkos::Max<double>(highest));
        Kokkos::parallel_for(Kokkos::TeamThreadRange(team, bins), [&](int bin) {
          density(column, bin) = static_cast<double>(counts(column, bin)) / fmax(highest, 1.0);
        });
      });
}

template <class Exec>
class DeviceSolver final : public Solver {
 public:
  using Kernel = std::function<void(const Counts<Exec>&)>;

  DeviceSolver(const Problem& problem, Diagram& diagram, Launch launch, Kernel count)
      : problem_(problem),
        counts_("penta::logistic::counts", diagram.counts),
        density_("penta::logistic::density", diagram.density),
        launch_(std::move(launch)),
        count_(std::move(count)) {}

  void run(Stopwatch& stopwatch) override {
    const Counts<Exec> counts(counts_.data(), problem_.a_steps, problem_.bins);
    const Array<double**, Exec> density(density_.data(), problem_.a_steps, problem_.bins);
    stopwatch.time("kernel", [&] {
      Kokkos::deep_copy(Exec(), Array<Count*, Exec>(counts.data(), counts.size()), Count{0});
      count_(counts);
      scale_to_maximum(Exec(), counts, density);
    });
    counts_.download(stopwatch);
    density_.download(stopwatch);
  }

  [[nodiscard]] std::optional<Launch> launch() const override { return launch_; }

 private:
  Problem problem_;
  Mirrored<Exec, Count> counts_;
  Mirrored<Exec, double> density_;
  Launch launch_;
  Kernel count_;
};

/// A solver whose kernel is `count(exec, real, counts)`, where `real` only names the precision.
template <class Kernel>
std::unique_ptr<Solver> make_device_solver(const Request& request, const Problem& problem,
                                           Diagram& diagram, const Launch& launch, Kernel count) {
  return with_backend(request.backend, [&]<class Exec>(const Exec&) -> std::unique_ptr<Solver> {
    return std::make_unique<DeviceSolver<Exec>>(
        problem, diagram, launch,
        [count, precision = problem.precision](const Counts<Exec>& counts) {
          with_real(precision, [&](auto real) { count(Exec(), real, counts); });
        });
  });
}

}  // namespace penta::logistic
