#pragma once

/// What the rungs share: they differ only in the kernel that fills the counts.

#include <functional>
#include <memory>
#include <utility>

#include "core/memory.hpp"
#include "core/teams.hpp"
#include "workloads/logistic/solver.hpp"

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
  constexpr int block = 128;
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

  DeviceSolver(Backend backend, const Problem& problem, Diagram& diagram, Launch launch,
               Kernel count)
      : host_counts_(diagram.counts.data(), problem.a_steps, problem.bins),
        host_density_(diagram.density.data(), problem.a_steps, problem.bins),
        pinned_counts_(backend, host_counts_.data(), host_counts_.size() * sizeof(Count)),
        pinned_density_(backend, host_density_.data(), host_density_.size() * sizeof(double)),
        counts_(on_device(host_counts_, "penta::logistic::counts")),
        density_(on_device(host_density_, "penta::logistic::density")),
        launch_(std::move(launch)),
        count_(std::move(count)) {}

  void run(Stopwatch& stopwatch) override {
    stopwatch.time("kernel", [&] {
      Kokkos::deep_copy(Exec(), counts_, Count{0});
      count_(counts_);
      scale_to_maximum(Exec(), counts_, density_);
    });
    stopwatch.time("download", [&] {
      if constexpr (!is_host<Exec>) {
        Kokkos::deep_copy(host_counts_, counts_);
        Kokkos::deep_copy(host_density_, density_);
      }
    });
  }

  [[nodiscard]] std::optional<Launch> launch() const override { return launch_; }

 private:
  /// A host back end works in the Diagram itself.
  template <class T>
  static Array<T**, Exec> on_device(const HostSpan<T**>& host, const char* label) {
    if constexpr (is_host<Exec>) {
      return host;
    } else {
      return allocate<T**, Exec>(label, host.extent(0), host.extent(1));
    }
  }

  HostSpan<Count**> host_counts_;
  HostSpan<double**> host_density_;
  Pinned pinned_counts_;
  Pinned pinned_density_;
  Counts<Exec> counts_;
  Array<double**, Exec> density_;
  Launch launch_;
  Kernel count_;
};

/// A solver whose kernel is `count(exec, real, counts)`, where `real` only names the precision.
template <class Kernel>
std::unique_ptr<Solver> make_device_solver(const Request& request, const Problem& problem,
                                           Diagram& diagram, const Launch& launch, Kernel count) {
  return with_backend(request.backend, [&]<class Exec>(const Exec&) -> std::unique_ptr<Solver> {
    return std::make_unique<DeviceSolver<Exec>>(
        request.backend, problem, diagram, launch,
        [count, precision = problem.precision](const Counts<Exec>& counts) {
          with_real(precision, [&](auto real) { count(Exec(), real, counts); });
        });
  });
}

}  // namespace penta::logistic
