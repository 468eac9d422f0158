#include "gp/fit/copies.hpp"

#include <algorithm>
#include <bit>
#include <limits>
#include <tuple>

namespace penta::gp {
namespace {

/// Takes numbers as equal if they are so in single precision, as after a round trip through it,
/// unless that is too coarse for their range.
auto rounding_for(Interval range) {
  const double size = std::max(-range.low, range.high);
  const bool coarse = size < 100 * range.width() && size > 1e-20 && size < 1e30;
  return [coarse](double x) { return coarse ? static_cast<float>(x) : x; };
}

/// For each point, the first row with the same coordinates.
std::vector<Index> first_rows(Points points) {
  for (Index axis = 0; axis < points.dimensions; ++axis) {
    const auto rounded = rounding_for(points.extent(axis));
    for (Index e = axis; e < std::ssize(points.coordinates); e += points.dimensions)
      points.coordinates[e] = rounded(points.coordinates[e]);
  }
  PointIndex index(points);
  std::vector<Index> firsts(points.count());
  for (Index row = 0; row < points.count(); ++row) firsts[row] = index.insert(row);
  return firsts;
}

}  // namespace

PointIndex::PointIndex(const Points& points)
    : points_(points), slots_(std::bit_ceil<std::size_t>(2 * points.count()), -1) {}

Index PointIndex::insert(Index row) {
  Index& first = slots_[slot_of(points_[row])];
  return first < 0 ? first = row : first;
}

std::size_t PointIndex::slot_of(std::span<const double> point) const {
  std::size_t slot = 0;
  for (const double x : point) slot = 31 * slot + std::hash<double>()(x);
  while (slots_[slot &= slots_.size() - 1] >= 0 &&
         !std::ranges::equal(points_[slots_[slot]], point))
    ++slot;
  return slot;
}

Copies copies_in(const Observations& observations) {
  const std::vector<Index> firsts = first_rows(observations.points);
  const auto [low, high] = std::ranges::minmax(observations.values);
  const auto rounded = rounding_for({low, high});
  std::vector<std::tuple<Index, double, Index>> replicates;  // first row, value, row
  for (Index row = 0; row < observations.size(); ++row) {
    if (firsts[row] == row) continue;
    for (const Index one : {firsts[row], row}) {
      replicates.emplace_back(firsts[row], rounded(observations.values[one]), one);
    }
  }
  std::ranges::sort(replicates);
  replicates.erase(std::unique(replicates.begin(), replicates.end()), replicates.end());

  Copies copies;
  std::vector<double> gaps;  // between unequal values at one point
  for (std::size_t i = 1; i < replicates.size(); ++i) {
    const auto [first, value, row] = replicates[i];
    if (first != std::get<0>(replicates[i - 1])) continue;
    const double gap = value - std::get<1>(replicates[i - 1]);
    gap == 0 ? copies.rows.push_back(row) : gaps.push_back(gap);
  }
  std::ranges::sort(copies.rows);
  if (copies.rows.empty() || gaps.empty()) return copies;

  // Replicates tie about as often as they lie one last digit apart.
  std::vector<double> values = observations.values;
  std::ranges::transform(values, values.begin(), rounded);
  std::ranges::sort(values);
  double digit = std::numeric_limits<double>::infinity();
  for (std::size_t i = 1; i < values.size(); ++i) {
    if (values[i] > values[i - 1]) digit = std::min(digit, values[i] - values[i - 1]);
  }
  const auto near_ties = std::ranges::count_if(gaps, [&](double gap) { return gap < 1.5 * digit; });
  copies.by_chance = std::ssize(copies.rows) <= 10 * near_ties + std::ssize(gaps) / 4;
  return copies;
}

std::vector<Index> distinct_rows(Index count, const Copies& copies) {
  std::vector<Index> rows;
  for (Index row = 0; row < count; ++row) {
    if (!std::ranges::binary_search(copies.rows, row)) rows.push_back(row);
  }
  return rows;
}

}  // namespace penta::gp
