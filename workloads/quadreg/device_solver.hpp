#pragma once

#include <memory>
#include <type_traits>
#include <variant>

#include "core/memory.hpp"
#include "core/teams.hpp"
#include "workloads/quadreg/solver.hpp"

namespace penta::quadreg {

/// A host array, page-locked, and its twin on the device. A host back end works in the first.
template <class T, class Exec>
class Mirrored {
 public:
  Mirrored(Backend backend, const char* label, T* host, std::size_t size)
      : host_(host, size), pinned_(backend, host, size * sizeof(T)) {
    if constexpr (!is_host<Exec>) device_ = allocate<std::remove_const_t<T>*, Exec>(label, size);
  }

  [[nodiscard]] T* data() const { return is_host<Exec> ? host_.data() : device_.data(); }

  void upload() const {
    if constexpr (!is_host<Exec>) Kokkos::deep_copy(device_, host_);
  }

  void download(std::size_t count) const {
    if constexpr (!is_host<Exec>) {
      const Kokkos::pair<std::size_t, std::size_t> part(0, count);
      Kokkos::deep_copy(Kokkos::subview(host_, part), Kokkos::subview(device_, part));
    }
  }

 private:
  HostSpan<T*> host_;
  Pinned pinned_;
  Array<std::remove_const_t<T>*, Exec> device_;
};

/// The pairs, as a kernel sees them.
template <class Real>
struct DevicePairs {
  const Real* x;
  const Real* y;
  std::int64_t rows;
};

/// What the rungs share: the pairs on the device, and the shape of the launch.
template <class Exec, class Real>
class DeviceSolver : public Solver {
 public:
  DeviceSolver(Backend backend, const Pairs<Real>& pairs, Block block, std::int64_t teams)
      : x_(backend, "penta::quadreg::x", pairs.x.data(), pairs.x.size()),
        y_(backend, "penta::quadreg::y", pairs.y.data(), pairs.y.size()),
        rows_(pairs.rows()),
        launch_{.block = block, .grid_cols = teams} {}

  void upload(Stopwatch& stopwatch) final {
    stopwatch.time("upload", [&] {
      x_.upload();
      y_.upload();
    });
  }

  [[nodiscard]] std::optional<Launch> launch() const final { return launch_; }

 protected:
  [[nodiscard]] DevicePairs<Real> pairs() const { return {x_.data(), y_.data(), rows_}; }

 private:
  Mirrored<const Real, Exec> x_;
  Mirrored<const Real, Exec> y_;
  std::int64_t rows_;
  Launch launch_;
};

/// The Rung for the request's back end and the data's precision.
template <template <class, class> class Rung>
std::unique_ptr<Solver> make_rung(Backend backend, const Data& data, int degree, Block block) {
  return with_backend(backend, [&]<class Exec>(const Exec&) -> std::unique_ptr<Solver> {
    if (const auto* floats = std::get_if<Pairs<float>>(&data)) {
      return std::make_unique<Rung<Exec, float>>(backend, *floats, degree, block);
    }
    return std::make_unique<Rung<Exec, double>>(backend, std::get<Pairs<double>>(data), degree,
                                                block);
  });
}

}  // namespace penta::quadreg
