#include "workloads/matmul/residuals.hpp"

#include <KokkosBlas2_gemv.hpp>
#include <algorithm>
#include <cmath>

#include "core/host_array.hpp"
#include "core/host_loop.hpp"
#include "core/kokkos.hpp"
#include "core/random.hpp"

namespace penta::matmul_workload {
namespace {

using Vector = std::vector<double>;

constexpr Index panel_elements = Index{1} << 20;
constexpr int probe_stream = 2;

enum class Entries { as_given, absolute };

/// A matrix times x. A few rows at a time are widened to double, so a check needs little memory.
template <class T>
Vector times(const T* matrix, Index rows, Entries entries, const Vector& x) {
  const auto cols = static_cast<Index>(x.size());
  const Index panel_rows = std::clamp<Index>(panel_elements / cols, 1, rows);
  HostArray<double> panel(panel_rows * cols);
  Vector y(rows);
  for (Index top = 0; top < rows; top += panel_rows) {
    const Index height = std::min(panel_rows, rows - top);
    for_each_on_host("penta::matmul::widen", height, [&](Index i) {
      const T* row = matrix + (top + i) * cols;
      std::transform(row, row + cols, &panel[i * cols], [entries](double value) {
        return entries == Entries::absolute ? std::abs(value) : value;
      });
    });
    KokkosBlas::gemv("N", 1.0, HostSpan<const double**>(panel.data(), height, cols),
                     HostSpan<const double*>(x.data(), cols), 0.0,
                     HostSpan<double*>(&y[top], height));
  }
  return y;
}

}  // namespace

template <class T>
std::vector<double> row_residuals(const Product<T>& product, std::uint64_t seed) {
  // Magnitudes add up to less than 1, so nothing overflows here that did not in the product.
  const CounterRandom random(seed, probe_stream);
  Vector x(product.cols);
  Vector magnitudes(product.cols);
  for (Index j = 0; j < product.cols; ++j) {
    const double draw = random.symmetric(j);
    magnitudes[j] = (1 + std::abs(draw)) / (2.0 * product.cols);
    x[j] = std::copysign(magnitudes[j], draw);
  }
  const auto through_factors = [&](Entries entries, const Vector& start) {
    return times(product.a, product.rows, entries, times(product.b, product.depth, entries, start));
  };
  const Vector expected = through_factors(Entries::as_given, x);
  const Vector scale = through_factors(Entries::absolute, magnitudes);
  Vector residuals = times(product.c, product.rows, Entries::as_given, x);
  for (Index i = 0; i < product.rows; ++i) {
    residuals[i] = std::abs(residuals[i] - expected[i]) / (scale[i] + underflow_scale<T>);
  }
  return residuals;
}

template std::vector<double> row_residuals(const Product<float>&, std::uint64_t);
template std::vector<double> row_residuals(const Product<double>&, std::uint64_t);

}  // namespace penta::matmul_workload
