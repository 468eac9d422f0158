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

template <class T>
void validate(const Hyperparameters& hyperparameters) {
  const auto [length_scale, noise, signal] = hyperparameters;
  if (!(length_scale > 0 && std::isfinite(length_scale) && signal > 0 && noise >= 0)) {
    throw InputError(fmt::format(
        "the length scale ({}) and the signal variance ({}) must be finite and above zero, and the "
        "noise ({}) at least zero",
        length_scale, signal, noise));
  }
  // Sums of squared covariances must neither overflow nor vanish.
  const double diagonal = signal + noise;
  if (diagonal > std::sqrt(std::numeric_limits<T>::max()) ||
      diagonal < std::sqrt(std::numeric_limits<T>::min())) {
    throw InputError(fmt::format(
        "signal variance plus noise, {:g}, is out of range for {}-bit numbers; rescale the values",
        diagonal, 8 * sizeof(T)));
  }
}

template <class T>
double pivot_limit(Index size, const Hyperparameters& hyperparameters) {
  return static_cast<double>(size) * std::numeric_limits<T>::epsilon() *
         (hyperparameters.signal_variance + hyperparameters.noise);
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
  const Index vectors = dimensions + 4;
  const Index panel = variance ? panel_queries(size, GpMethod::cholesky, host) : 0;
  return static_cast<double>(size + vectors + panel) * padded(size, host) * element_bytes;
}

template void validate<float>(const Hyperparameters&);
template void validate<double>(const Hyperparameters&);
template double pivot_limit<float>(Index, const Hyperparameters&);
template double pivot_limit<double>(Index, const Hyperparameters&);

}  // namespace penta::gp
