#include "workloads/quadreg/basis.hpp"

#include <algorithm>
#include <cmath>
#include <span>
#include <vector>

#include "core/random.hpp"

namespace penta::quadreg {
namespace {

constexpr std::size_t basis_sample_rows = 255;

/// Half the greatest distance from the centre: the whole may overflow.
template <class Real>
double half_range(std::span<const Real> values, double center) {
  const auto [low, high] = std::ranges::minmax(values);
  return std::max(high / 2.0 - center / 2, center / 2 - low / 2.0);
}

template <class Real>
Axis axis_of(std::span<const Real> values, bool scan) {
  constexpr CounterRandom random(0, 0);
  std::vector<Real> sample(std::min(values.size(), basis_sample_rows));
  for (std::size_t i = 0; i < sample.size(); ++i) {
    sample[i] = values[sample.size() == values.size() ? i : random.bits(i) % values.size()];
  }
  const auto median = sample.begin() + std::ssize(sample) / 2;
  std::ranges::nth_element(sample, median);

  double half = half_range<Real>(sample, *median);
  if (scan || half == 0) half = half_range(values, *median);
  int exponent = 0;
  std::frexp(half, &exponent);
  return {.center = *median, .gain = std::ldexp(0.5, -std::clamp(exponent, -1021, 1021))};
}

Basis basis_of(const Data& data, bool scan) {
  return std::visit(
      [&]<class Real>(const Pairs<Real>& pairs) {
        return Basis{axis_of<Real>(pairs.x, scan), axis_of<Real>(pairs.y, scan)};
      },
      data);
}

}  // namespace

Basis sampled_basis(const Data& data) { return basis_of(data, false); }

Basis scanned_basis(const Data& data) { return basis_of(data, true); }

}  // namespace penta::quadreg
