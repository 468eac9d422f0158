#include "workloads/quadreg/residuals.hpp"

#include <algorithm>
#include <array>
#include <vector>

#include "core/blocks.hpp"
#include "core/host_loop.hpp"
#include "workloads/quadreg/arch/vector_loop.hpp"

namespace penta::quadreg {
namespace {

constexpr std::int64_t rows_per_share = 16384;

void widen(Interval& interval, const Interval& other) {
  interval = {std::min(interval.low, other.low), std::max(interval.high, other.high)};
}

struct LaneInterval {
  Lanes low = Interval().low;
  Lanes high = Interval().high;

  void include(Lanes values) { *this = {lesser(low, values), greater(high, values)}; }

  [[nodiscard]] Interval over_lanes() const {
    Interval all;
    for (int lane = 0; lane < Lanes::size; ++lane)
      widen(all, {low.values[lane], high.values[lane]});
    return all;
  }
};

template <class Number>
Number as_number(Lanes hi, Lanes lo = {}) {
  if constexpr (std::is_same_v<Number, Lanes>) {
    return hi;
  } else {
    return {hi, lo};
  }
}

/// `FixedDegree` is zero, or the fit's degree, which lets the sums stay in registers.
template <class Number, int FixedDegree, class Real>
[[gnu::flatten]] Residuals residuals_of_share(const Real* x, const Real* y, std::int64_t rows,
                                              const Fit& fit) {
  constexpr int capacity = FixedDegree > 0 ? FixedDegree : max_degree;
  const int degree = FixedDegree > 0 ? FixedDegree : static_cast<int>(fit.centred.size()) - 1;
  const Basis basis = fit.basis;
  std::array<Number, capacity + 1> coefficients{};
  for (int k = 0; k <= degree; ++k) {
    coefficients[k] = as_number<Number>(fit.centred[k].hi, fit.centred[k].lo);
  }

  std::array<Number, 2 * capacity + 1> powers{};
  std::array<Number, capacity + 1> gradient{};
  Number sum_of_u{};
  Number squares_of_u{};
  Number squares_of_r{};
  LaneInterval x_range;
  LaneInterval y_range;
  const auto visit = [&](Lanes xs, Lanes ys, Lanes live) {
    const auto t = basis.x.centred<Number>(xs);
    const auto u = basis.y.centred<Number>(ys);
    Number fitted = coefficients[degree];
    for (int k = degree - 1; k >= 0; --k) fitted = fitted * t + coefficients[k];
    const Number r = (u - fitted) * as_number<Number>(live);

    gradient[0] += r;
    Number power = t;
    for (int k = 1; k <= 2 * degree; ++k, power = power * t) {
      powers[k] += power;
      if (k <= degree) gradient[k] += power * r;
    }
    sum_of_u += u;
    squares_of_u += u * u;
    squares_of_r += r * r;
    x_range.include(xs);
    y_range.include(ys);
  };
  for_each_vector(x, y, rows, basis, visit, [] {});

  const auto total = [](Number lanes) { return sum_of_lanes(widened(lanes)); };
  Residuals found{.sum_of_u = total(sum_of_u),
                  .sum_of_squares = total(squares_of_r),
                  .x = x_range.over_lanes(),
                  .y = y_range.over_lanes()};
  found.sums.values[squares_index] = total(squares_of_u);
  for (int k = 1; k <= 2 * degree; ++k) found.sums.values[power_index(k)] = total(powers[k]);
  for (int k = 0; k <= degree; ++k) found.sums.values[mixed_index(k)] = total(gradient[k]);
  return found;
}

template <class Real>
Residuals weighted_residuals(const Pairs<Real>& pairs, std::int64_t first, std::int64_t rows,
                             const Fit& fit) {
  const int degree = static_cast<int>(fit.centred.size()) - 1;
  Residuals found;
  for (std::int64_t row = first; row < first + rows; ++row) {
    const double x = pairs.x[row];
    const double y = pairs.y[row];
    const DoubleDouble weight{pairs.weights.values[row]};
    const auto t = fit.basis.x.centred<DoubleDouble>(x);
    const auto u = fit.basis.y.centred<DoubleDouble>(y);
    DoubleDouble fitted;
    for (int k = degree; k >= 0; --k) fitted = fitted * t + fit.centred[k];
    const DoubleDouble r = u - fitted;

    DoubleDouble power = weight;
    for (int k = 0; k <= 2 * degree; ++k, power = power * t) {
      if (k > 0) found.sums.values[power_index(k)] += power;
      if (k <= degree) found.sums.values[mixed_index(k)] += power * r;
    }
    found.sums.values[squares_index] += weight * u * u;
    found.sum_of_u += weight * u;
    found.sum_of_squares += weight * r * r;
    widen(found.x, {x, x});
    widen(found.y, {y, y});
  }
  return found;
}

template <class Real>
Residuals residuals_of_pairs(const Pairs<Real>& pairs, const Fit& fit, Pass pass) {
  auto* of_share = &residuals_of_share<Doubled<Lanes>, 0, Real>;
  if (pass == Pass::plain) {
    of_share = fit.centred.size() == 3 ? &residuals_of_share<Lanes, 2, Real>
                                       : &residuals_of_share<Lanes, 0, Real>;
  }
  std::vector<Residuals> shares(blocks_to_cover(pairs.rows(), rows_per_share));
  for_each_on_host("penta::quadreg::residuals", std::ssize(shares), [&](std::int64_t share) {
    const std::int64_t first = share * rows_per_share;
    const std::int64_t rows = std::min(rows_per_share, pairs.rows() - first);
    shares[share] = pairs.weights.values.empty()
                        ? of_share(&pairs.x[first], &pairs.y[first], rows, fit)
                        : weighted_residuals(pairs, first, rows, fit);
  });

  Residuals all;
  for (const Residuals& share : shares) {
    all.sums.merge(share.sums);
    all.sum_of_u += share.sum_of_u;
    all.sum_of_squares += share.sum_of_squares;
    widen(all.x, share.x);
    widen(all.y, share.y);
  }
  return all;
}

}  // namespace

Residuals residuals_of(const Data& data, const Fit& fit, Pass pass) {
  return std::visit([&](const auto& pairs) { return residuals_of_pairs(pairs, fit, pass); }, data);
}

}  // namespace penta::quadreg
