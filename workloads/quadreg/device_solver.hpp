#pragma once

#include <memory>
#include <variant>

#include "core/teams.hpp"
#include "workloads/mirrored.hpp"
#include "workloads/quadreg/solver.hpp"

namespace penta::quadreg {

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
  DeviceSolver(const Pairs<Real>& pairs, Block block, std::int64_t teams)
      : x_("penta::quadreg::x", pairs.x),
        y_("penta::quadreg::y", pairs.y),
        rows_(pairs.rows()),
        launch_{.block = block, .grid_cols = teams} {}

  void upload(Stopwatch& stopwatch) final {
    x_.upload(stopwatch);
    y_.upload(stopwatch);
  }

  [[nodiscard]] std::optional<Launch> launch() const final { return launch_; }

 protected:
  [[nodiscard]] DevicePairs<Real> pairs() const { return {x_.data(), y_.data(), rows_}; }

 private:
  Mirrored<Exec, const Real> x_;
  Mirrored<Exec, const Real> y_;
  std::int64_t rows_;
  Launch launch_;
};

/// The Rung for the request's back end and the data's precision.
template <template <class, class> class Rung>
std::unique_ptr<Solver> make_rung(Backend backend, const Data& data, int degree, Block block) {
  return with_backend(backend, [&]<class Exec>(const Exec&) -> std::unique_ptr<Solver> {
    if (const auto* floats = std::get_if<Pairs<float>>(&data)) {
      return std::make_unique<Rung<Exec, float>>(*floats, degree, block);
    }
    return std::make_unique<Rung<Exec, double>>(std::get<Pairs<double>>(data), degree, block);
  });
}

}  // namespace penta::quadreg
