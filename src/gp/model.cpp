#include "gp/model.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>

#include <penta/error.hpp>

#include "gp/covariance.hpp"

namespace penta::gp {

double Evidence::log_marginal_likelihood() const {
  return -(misfit + log_determinant + size * std::log(2 * std::numbers::pi)) / 2;
}

LeaveOneOut leave_one_out(std::span<const double> values, std::span<const double> weights,
                          std::span<const double> precisions) {
  LeaveOneOut result;
  std::vector<double> errors;
  for (std::size_t i = 0; i < values.size(); ++i) {
    // Of a point that alone decides a coefficient of the trend, the others know nothing.
    const bool known = precisions[i] > 0;
    errors.push_back(known ? weights[i] / precisions[i] : 0);
    result.mean.push_back(values[i] - errors.back());
    result.variance.push_back(known ? 1 / precisions[i] : std::numeric_limits<double>::infinity());
  }
  result.scores = score(errors, result.variance);
  return result;
}

template <class T>
double pivot_limit(Index size, const Parameters& parameters) {
  return static_cast<double>(size) * std::numeric_limits<T>::epsilon() *
         (parameters.signal_variance() + parameters.noise);
}

void refuse_pivot(Index row, double pivot) {
  throw NotPositiveDefinite(
      fmt::format("the covariance matrix is not positive definite: the pivot of row {}, counted "
                  "from 0, is {:.3g}; raise the noise, or shorten the length scale",
                  row, pivot),
      row, pivot);
}

Index panel_queries(Index size, GpMethod method, bool host) {
  // A sixteenth of the matrix, or what it takes to keep the hardware busy if that is more.
  const Index least_elements = Index{1} << (host ? 20 : 23);
  Index queries = std::max(size / 16, least_elements / padded(std::max<Index>(size, 1), host));
  if (method == GpMethod::lu) queries /= 2;  // it keeps both k and K'⁻¹ k
  constexpr Index tile = 128;
  return std::max(tile, queries - queries % tile);
}

double dense_model_bytes(Index size, Index dimensions, int element_bytes, bool variance,
                         bool host) {
  const Index vectors = 3 * dimensions + 12;  // the data, the weights, the sums of a gradient
  const Index panel = variance ? panel_queries(size, GpMethod::cholesky, host) : 0;
  return static_cast<double>(size + vectors + panel) * padded(size, host) * element_bytes;
}

template double pivot_limit<float>(Index, const Parameters&);
template double pivot_limit<double>(Index, const Parameters&);

}  // namespace penta::gp
