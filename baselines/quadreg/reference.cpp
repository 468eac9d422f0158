// One pair after another, on one core.

#include <algorithm>
#include <memory>
#include <variant>

#include "workloads/quadreg/solver.hpp"

namespace penta::quadreg {
namespace {

/// Subtotals keep the rounding errors of a long sum from growing with its length.
constexpr std::int64_t rows_per_subtotal = 512;

template <class Number, int Capacity, class Real>
Sums sum_pairs(const Pairs<Real>& pairs, const Basis& basis, int degree) {
  Sums total;
  for (std::int64_t first = 0; first < pairs.rows(); first += rows_per_subtotal) {
    PowerSums<Number, Capacity> subtotal;
    const std::int64_t last = std::min(first + rows_per_subtotal, pairs.rows());
    for (std::int64_t row = first; row < last; ++row) {
      subtotal.template add<double>(basis, pairs.x[row], pairs.y[row], degree);
    }
    total.absorb(subtotal);
  }
  return total;
}

class Reference final : public Solver {
 public:
  Reference(const Data& data, int degree) : data_(data), degree_(degree) {}

  [[nodiscard]] bool refines() const override { return true; }

  Sums sum(const Basis& basis, Pass pass, Stopwatch& stopwatch) override {
    const auto sum_all = [&](const auto& pairs) {
      if (pass == Pass::extended) return sum_pairs<DoubleDouble, max_degree>(pairs, basis, degree_);
      if (degree_ <= 2) return sum_pairs<double, 2>(pairs, basis, 2);
      return sum_pairs<double, max_plain_degree>(pairs, basis, max_plain_degree);
    };
    Sums sums;
    stopwatch.time("kernel", [&] { sums = std::visit(sum_all, data_); });
    return sums;
  }

 private:
  const Data& data_;
  int degree_;
};

std::unique_ptr<Solver> make_reference(const Request& /*request*/, const Data& data, int degree) {
  return std::make_unique<Reference>(data, degree);
}

}  // namespace

void add_baselines() {
  variant_table().add({.name = "reference",
                       .role = Role::reference,
                       .description = "A plain sequential loop on the host, repeated in extended "
                                      "precision for an ill-conditioned fit.",
                       .takes_block = false},
                      make_reference);
}

}  // namespace penta::quadreg
