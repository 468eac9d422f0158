#include "linalg/errors.hpp"

#include <fmt/format.h>

#include <cmath>

#include <penta/error.hpp>

namespace penta::linalg {

void require_product(Extent a, Extent b, Extent c, bool in_place) {
  if (a.cols != b.rows) {
    throw InputError(fmt::format(
        "matmul: A is {} x {} and B is {} x {}, but A needs as many columns as B has rows", a.rows,
        a.cols, b.rows, b.cols));
  }
  if (c.rows != a.rows || c.cols != b.cols) {
    throw InputError(fmt::format("matmul: the product is {} x {}, but C is {} x {}", a.rows, b.cols,
                                 c.rows, c.cols));
  }
  if (in_place && c.rows > 0 && c.cols > 0 && a.cols > 0) {
    throw InputError("matmul: C must not overlap A or B");
  }
}

void require_square(std::string_view routine, Extent a) {
  if (a.rows == a.cols) return;
  throw InputError(
      fmt::format("{}: the matrix is {} x {}, but it must be square", routine, a.rows, a.cols));
}

void require_system(Extent factor, Extent b) {
  require_square("solve", factor);
  if (b.rows == factor.rows) return;
  throw InputError(fmt::format("solve: the factor is {} x {}, but the right-hand side has {} rows",
                               factor.rows, factor.cols, b.rows));
}

void throw_bad_pivot(Factorisation method, BadPivot pivot, Index n) {
  const std::string_view routine = method == Factorisation::lu ? "lu" : "cholesky";
  const std::string_view verdict = std::isnan(pivot.value) ? "holds a NaN or an infinity"
                                   : pivot.value > 0       ? "is singular to working precision"
                                                           : "is not positive definite";
  throw NotPositiveDefinite(fmt::format("{}: the matrix {}: the pivot of row {} of {} is {:.3g}",
                                        routine, verdict, pivot.row + 1, n, pivot.value),
                            pivot.row, pivot.value);
}

}  // namespace penta::linalg
