// One pair after another, on one core.

#include <algorithm>
#include <cstdint>

#include "workloads/quadreg/solver.hpp"

namespace penta::quadreg {
namespace {

/// Subtotals keep the rounding errors of a long sum from growing with its length.
constexpr std::int64_t rows_per_subtotal = 512;

template <class Number, int Capacity, class Real>
Sums sum_pairs(const PassInput<Real>& in, int degree) {
  Sums total;
  for (std::int64_t first = 0; first < in.rows; first += rows_per_subtotal) {
    PowerSums<Number, Capacity> subtotal;
    const std::int64_t last = std::min(first + rows_per_subtotal, in.rows);
    for (std::int64_t row = first; row < last; ++row) {
      subtotal.template add<double>(in.basis, in.x[row], in.y[row], degree);
    }
    total.merge(subtotal);
  }
  return total;
}

template <class Real>
Sums sum_weighted_pairs(const PassInput<Real>& in) {
  Sums total;
  for (std::int64_t first = 0; first < in.rows; first += rows_per_subtotal) {
    Sums subtotal;
    for (std::int64_t row = first; row < std::min(first + rows_per_subtotal, in.rows); ++row) {
      subtotal.add_weighted(in.basis, in.x[row], in.y[row], in.weights[row], in.degree);
    }
    total.merge(subtotal);
  }
  return total;
}

Solver reference(const Request& request, const Problem& problem) {
  const auto sum = [](const auto& in, Stopwatch& stopwatch) {
    return stopwatch.time("kernel", [&] {
      if (in.weights != nullptr) return sum_weighted_pairs(in);
      if (in.pass == Pass::extended) return sum_pairs<DoubleDouble, max_degree>(in, in.degree);
      if (in.degree <= 2) return sum_pairs<double, 2>(in, 2);
      return sum_pairs<double, max_plain_degree>(in, max_plain_degree);
    });
  };
  return with_real(problem.precision, [&]<class Real>(Real) {
    return make_solver<Real>(request, problem, sum, {}, Pass::extended);
  });
}

}  // namespace

Variants baseline_variants() {
  return {{{.name = "reference",
            .role = Role::reference,
            .description = "A plain sequential loop on the host, repeated in extended "
                           "precision for an ill-conditioned fit.",
            .takes_block = false},
           reference}};
}

}  // namespace penta::quadreg
