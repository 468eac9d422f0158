#pragma once

#include <functional>
#include <vector>

#include "core/stopwatch.hpp"
#include "workloads/quadreg/normal_equations.hpp"

namespace penta::quadreg {

struct Fit {
  Basis basis;
  Polynomial centred;                ///< u, in powers of t
  std::vector<double> coefficients;  ///< y, in powers of x
  bool refined = false;              ///< whether it took a pass in extended precision

  /// y, in powers of t.
  [[nodiscard]] std::vector<double> centred_coefficients() const;

  /// The fitted y, by way of the centred form.
  [[nodiscard]] double at(double x) const;
};

/// The exponent of two by which coefficient k of x differs from that of x × gain in u.
int unit_exponent(const Basis& basis, int k);

/// One pass over all the pairs.
using TakeSums = std::function<Sums(const Basis& basis, Pass pass)>;

/// Fits with one plain pass if that leaves nearly all digits, and else, if `can_refine`, with an
/// extended pass. Throws InputError for coefficients beyond the range of doubles.
Fit least_squares(const TakeSums& take_sums, bool can_refine, const Data& data, int degree,
                  Stopwatch& stopwatch);

}  // namespace penta::quadreg
