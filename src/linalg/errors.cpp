#include "linalg/errors.hpp"

#include <fmt/format.h>

#include <cmath>
#include <string>

#include <penta/error.hpp>

namespace penta::linalg {
namespace {

constexpr std::string_view use_pivoting = "lu(exec, a, pivots) takes any square matrix";

}  // namespace

void require_product(std::string_view routine, Extent a, Extent b, Extent c, bool in_place) {
  if (a.cols != b.rows) {
    throw InputError(
        fmt::format("{}: A is {} x {} and B is {} x {}, but A needs as many columns as B has rows",
                    routine, a.rows, a.cols, b.rows, b.cols));
  }
  if (c.rows != a.rows || c.cols != b.cols) {
    throw InputError(fmt::format("{}: the product is {} x {}, but C is {} x {}", routine, a.rows,
                                 b.cols, c.rows, c.cols));
  }
  if (in_place && c.rows > 0 && c.cols > 0 && a.cols > 0) {
    throw InputError(fmt::format("{}: C must not overlap A or B", routine));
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

void require_length(std::string_view routine, std::string_view what, Index length, Index count) {
  if (length == count) return;
  throw InputError(
      fmt::format("{}: {} has {} elements, but it needs {}", routine, what, length, count));
}

void require_same_count(Index factors, Index right_hand_sides) {
  if (factors == right_hand_sides) return;
  throw InputError(
      fmt::format("batched::cholesky_solve: there are {} factors, but {} right-hand sides", factors,
                  right_hand_sides));
}

void throw_bad_pivot(Factorisation method, BadPivot pivot, Index n) {
  const bool lu = method == Factorisation::lu;
  const bool finite = std::isfinite(pivot.value);
  const std::string_view cause = !finite           ? "holds a NaN or an infinity"
                                 : pivot.value > 0 ? "is singular to working precision"
                                                   : "is not positive definite";
  std::string message = fmt::format("{}: the matrix {}: the pivot of row {} of {} is {:.3g}",
                                    lu ? "lu" : "cholesky", cause, pivot.row + 1, n, pivot.value);
  if (lu) message += fmt::format(". Without pivoting, pivots must be positive; {}", use_pivoting);
  throw NotPositiveDefinite(message, pivot.row, pivot.value);
}

void throw_growth(BadPivot pivot, Index n, double limit) {
  throw NotPositiveDefinite(
      fmt::format("lu: without pivoting, the elements of row {} of {} grow more than {:.2g} times, "
                  "which would spoil the answer; {}",
                  pivot.row + 1, n, limit, use_pivoting),
      pivot.row, pivot.value);
}

void throw_singular(BadPivot pivot, Index n) {
  const std::string_view cause =
      pivot.value == 0 ? "is singular" : "holds a NaN or an infinity, or overflows";
  throw SingularMatrix(fmt::format("lu: the matrix {}: the pivot of column {} of {} is {:.3g}",
                                   cause, pivot.row + 1, n, pivot.value),
                       pivot.row);
}

}  // namespace penta::linalg
