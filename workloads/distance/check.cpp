#include "workloads/distance/check.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

namespace penta::distance {
namespace {

double total_of(const Sum& sum) { return std::get<RealSum>(sum).high + std::get<RealSum>(sum).low; }

Answer exact_answer(Uint128 square) { return {std::sqrt(static_cast<double>(square)), square}; }

Answer add_sequentially(const PointsOf<std::int32_t>& points) {
  Uint128 sum = 0;
  for (std::int64_t i = 0; i < points.size(); ++i) {
    const auto gap = static_cast<std::uint64_t>(std::int64_t{points.p[i]} - points.q[i]);
    sum += gap * gap;  // a negative gap wraps, and its square comes out right all the same
  }
  return exact_answer(sum);
}

/// A long double holds the square of any double. Adding halves keeps rounding errors from piling
/// up.
template <class Real>
long double add_in_halves(const Real* p, const Real* q, std::int64_t size) {
  constexpr std::int64_t short_run = 256;
  if (size > short_run) {
    const std::int64_t half = size / 2;
    const long double first = add_in_halves(p, q, half);
    return first + add_in_halves(p + half, q + half, size - half);
  }
  long double sum = 0;
  for (std::int64_t i = 0; i < size; ++i) {
    const long double gap = static_cast<long double>(p[i]) - q[i];
    sum += gap * gap;
  }
  return sum;
}

template <class Real>
Answer add_sequentially(const PointsOf<Real>& points) {
  return {static_cast<double>(
      std::sqrt(add_in_halves(points.p.data(), points.q.data(), points.size())))};
}

}  // namespace

Answer solve(Solver& solver, Stopwatch& stopwatch, bool may_need_scale) {
  const Sum sum = solver.sum_squares(stopwatch, 1);
  if (const auto* exact = std::get_if<ExactSum>(&sum)) {
    return exact_answer(Uint128{exact->high} << 64U | exact->low);
  }
  // Beside a sum this large, the squares that underflowed do not count.
  constexpr double least_safe_sum = 0x1p-800;
  const double total = total_of(sum);
  if (!may_need_scale || (std::isfinite(total) && total >= least_safe_sum))
    return {std::sqrt(total)};

  const double scale = std::isfinite(total) ? 0x1p600 : 0x1p-600;
  const double distance = std::sqrt(total_of(solver.sum_squares(stopwatch, scale))) / scale;
  if (!std::isfinite(distance)) {
    throw InputError("the distance is beyond 1.8e308, the largest double; scale the points down");
  }
  return {distance};
}

Answer sequential_answer(const Points& points) {
  return std::visit([](const auto& typed) { return add_sequentially(typed); }, points);
}

Check compare(const Answer& answer, const Answer& expected, double plain_terms,
              std::string method) {
  if (answer.exact_square && expected.exact_square) {
    const auto [less, more] = std::minmax(*answer.exact_square, *expected.exact_square);
    const double error =
        more == less ? 0 : static_cast<double>(more - less) / static_cast<double>(more);
    return {.error = error, .tolerance = 0, .method = std::move(method)};
  }
  constexpr double careful_roundings = 8;
  using Limits = std::numeric_limits<double>;
  return {.error = std::abs(answer.distance - expected.distance) /
                   std::max(expected.distance, Limits::min()),
          .tolerance = (careful_roundings + plain_terms / 4) * Limits::epsilon(),
          .method = std::move(method)};
}

}  // namespace penta::distance
