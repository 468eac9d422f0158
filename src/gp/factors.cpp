#include "gp/factors.hpp"

#include <algorithm>
#include <numeric>

namespace penta::gp {

template <class T>
void write_factors(const GpKernel& kernel, std::span<Factor<T>> factors,
                   MatrixRef<T> inverse_scales) {
  Index row = 0;
  for (const KernelTerm& term : kernel.terms) {
    for (const KernelFactor& factor : term.factors) {
      const bool periodic = factor.kind == KernelKind::periodic;
      const std::vector<double>& lengths = factor.length_scale;
      // Past these limits the factor no longer changes, but its formulas would overflow.
      const double shape = periodic ? 2 / (lengths[0] * lengths[0]) : factor.alpha;
      factors[row] = {factor.kind, &factor == &term.factors.back(),
                      static_cast<T>(term.signal_variance),
                      static_cast<T>(std::clamp(shape, periodic ? 0 : 1e-12, 1e24))};
      for (Index axis = 0; axis < inverse_scales.cols; ++axis) {
        inverse_scales(row, axis) =
            finite_inverse<T>(periodic ? factor.period : lengths[lengths.size() > 1 ? axis : 0]);
      }
      ++row;
    }
  }
}

std::vector<double> gradient_from(const Parameters& parameters,
                                  const std::vector<std::vector<double>>& sums, double trace) {
  std::vector<double> gradient;
  auto totals = sums.begin();
  for (const KernelTerm& term : parameters.kernel.terms) {
    gradient.push_back((*totals)[signal_sum] + term.signal_variance * trace / 2);
    for (const KernelFactor& factor : term.factors) {
      const std::span<const double> axes = std::span(*totals).subspan(first_axis_sum);
      const double shape = (*totals++)[shape_sum];
      if (factor.kind == KernelKind::periodic) gradient.push_back(shape);
      if (factor.length_scale.size() > 1) {
        gradient.insert(gradient.end(), axes.begin(), axes.end());
      } else {
        gradient.push_back(std::accumulate(axes.begin(), axes.end(), 0.0));
      }
      if (factor.kind == KernelKind::rq) gradient.push_back(shape);
    }
  }
  gradient.push_back(parameters.noise * trace / 2);
  return gradient;
}

template void write_factors(const GpKernel&, std::span<Factor<float>>, MatrixRef<float>);
template void write_factors(const GpKernel&, std::span<Factor<double>>, MatrixRef<double>);

}  // namespace penta::gp
