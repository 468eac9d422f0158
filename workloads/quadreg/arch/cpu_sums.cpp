#include "workloads/quadreg/arch/cpu_sums.hpp"

#include <algorithm>

#include "workloads/quadreg/arch/vector_loop.hpp"

namespace penta::quadreg {
namespace {

/// After each run its sums go into the extended total, so rounding errors do not grow with the
/// data.
template <class Number, int Capacity, class Real>
[[gnu::flatten]] Sums sum_rows(const Real* x, const Real* y, std::int64_t rows, const Basis basis,
                               int degree) {
  PowerSums<Doubled<Lanes>, Capacity> total;
  PowerSums<Number, Capacity> run;
  for_each_vector(
      x, y, rows, basis,
      [&](Lanes xs, Lanes ys, Lanes /*live*/) { run.add(basis, xs, ys, degree); },
      [&] {
        total.merge(run);
        run = PowerSums<Number, Capacity>();
      });
  Sums sums;
  std::ranges::transform(total.values, sums.values, sum_of_lanes);
  return sums;
}

}  // namespace

template <class Real>
Sums sum_in_lanes(const Real* x, const Real* y, std::int64_t rows, const Basis& basis, int degree,
                  Pass pass) {
  if (pass == Pass::extended) {
    if (degree <= 2) return sum_rows<Doubled<Lanes>, 2>(x, y, rows, basis, degree);
    return sum_rows<Doubled<Lanes>, max_degree>(x, y, rows, basis, degree);
  }
  if (degree <= 2) return sum_rows<Lanes, 2>(x, y, rows, basis, 2);
  return sum_rows<Lanes, max_plain_degree>(x, y, rows, basis, max_plain_degree);
}

template Sums sum_in_lanes(const float*, const float*, std::int64_t, const Basis&, int, Pass);
template Sums sum_in_lanes(const double*, const double*, std::int64_t, const Basis&, int, Pass);

}  // namespace penta::quadreg
