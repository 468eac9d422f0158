#pragma once

/// What the variants that launch kernels share: moving data, and choosing their template arguments.

#include <cstdint>
#include <memory>
#include <string>
#include <variant>

#include "core/kokkos.hpp"
#include "workloads/distance/solver.hpp"
#include "workloads/mirrored.hpp"

namespace penta::distance {

/// The points as a kernel sees them.
template <class T>
struct Pairs {
  const T* p = nullptr;
  const T* q = nullptr;
  std::int64_t size = 0;
  double scale = 1;

  [[nodiscard]] KOKKOS_INLINE_FUNCTION SquareOf<T> square(std::int64_t i) const {
    return squared_difference(p[i], q[i], scale);
  }
};

template <class Exec, class T>
class DevicePoints {
 public:
  explicit DevicePoints(const PointsOf<T>& points)
      : p_("penta::distance::p", points.p),
        q_("penta::distance::q", points.q),
        size_(points.size()) {}

  Pairs<T> upload(Stopwatch& stopwatch, double scale) const {
    p_.upload(stopwatch);
    q_.upload(stopwatch);
    return {.p = p_.data(), .q = q_.data(), .size = size_, .scale = scale};
  }

 private:
  Mirrored<Exec, const T> p_;
  Mirrored<Exec, const T> q_;
  std::int64_t size_;
};

/// Terms that a kernel leaves for the host to add up.
template <class Exec, class Term>
class Terms {
 public:
  Terms(const std::string& label, std::int64_t count) : host_(count), device_(label, host_) {}

  [[nodiscard]] Term* data() const { return device_.data(); }

  /// The phases `download` and `host`.
  template <class Total>
  Total add_up(Stopwatch& stopwatch) const {
    device_.download(stopwatch);
    Total total;
    stopwatch.time("host", [&] {
      Total sum;
      for (const Term& term : host_) sum += term;
      total = sum;
    });
    return total;
  }

 private:
  HostArray<Term> host_;
  Mirrored<Exec, Term> device_;
};

/// A team for every `--block` pairs.
inline Launch launch_over(const Request& request, std::int64_t pairs) {
  const Block block = choose_block(request, {.cols = 256});
  return {.block = block, .grid_cols = blocks_to_cover(pairs, block.size())};
}

template <template <class, class> class Kind, class Exec, class T>
std::unique_ptr<Solver> make_solver_on(const Request& request, const PointsOf<T>& points) {
  return std::make_unique<Kind<Exec, T>>(request, points);
}

/// A Kind<Exec, T> for the request's back end and the points' type.
template <template <class, class> class Kind>
std::unique_ptr<Solver> make_solver(const Request& request, const Points& points) {
  return with_backend(request.backend, [&](auto exec) {
    using Exec = decltype(exec);
    return std::visit([&](const auto& typed) { return make_solver_on<Kind, Exec>(request, typed); },
                      points);
  });
}

}  // namespace penta::distance
