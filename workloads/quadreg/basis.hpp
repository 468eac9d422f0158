#pragma once

#include <type_traits>

#include "harness/double_double.hpp"
#include "workloads/quadreg/pairs.hpp"

namespace penta::quadreg {

/// Moves a variable to (value - center) * gain, which lies near [-1, 1].
struct Axis {
  double center = 0;  ///< one of the values
  double gain = 1;    ///< a power of two, so that it rounds nothing

  /// Rounded if Number is T, and exact if it is Doubled<T>.
  template <class Number, class T>
  [[nodiscard]] PENTA_HOST_DEVICE Number centred(T value) const {
    if constexpr (std::is_same_v<Number, T>) {
      return value * T(gain) - T(center * gain);
    } else {
      return two_sum(value * T(gain), T(-center * gain));
    }
  }
};

/// Every variant fits u, the centred y, as a polynomial in t, the centred x. Powers of x itself
/// are nearly proportional to one another when x lies far from zero; powers of t are not.
struct Basis {
  Axis x;
  Axis y;
};

/// Medians and spreads from a few hundred rows, which saves a pass over the data.
Basis sampled_basis(const Data& data);

/// The same centres, with gains from every row: for data with outliers so far off that their
/// powers overflow.
Basis scanned_basis(const Data& data);

}  // namespace penta::quadreg
