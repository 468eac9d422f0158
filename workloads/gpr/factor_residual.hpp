#pragma once

/// How far L Lᵀ or L U is from K', seen through one random vector v, in O(n²):
/// |(K' - L U) v| / (|K'| |v|). The products are in long double, so that their own rounding does
/// not hide that of the factorisation. Matrices are on the host.

#include <vector>

#include <penta/gp_options.hpp>
#include <penta/matrix_ref.hpp>

namespace penta::gpr {

template <class T>
class FactorProbe {
 public:
  /// Reads the lower triangle of K', before it is factored.
  FactorProbe(MatrixRef<const T> matrix, GpMethod method);

  /// `row_order` is a pivoting solver's, or empty.
  [[nodiscard]] double residual(MatrixRef<const T> factors,
                                const std::vector<Index>& row_order) const;

 private:
  GpMethod method_;
  std::vector<long double> probe_;
  std::vector<long double> product_;
  long double matrix_norm_ = 0;
};

}  // namespace penta::gpr
