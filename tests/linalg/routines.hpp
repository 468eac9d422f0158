#pragma once

#include <memory>
#include <vector>

#include <penta/tuning.hpp>

#include "core/backend.hpp"
#include "core/precision.hpp"
#include "tests/linalg/matrices.hpp"

namespace penta::test {

/// penta::Triangle, whose header would bring Kokkos into every test.
enum class System { lower, lower_transposed, unit_lower, upper };

/// A batch kept in one Matrix: its matrices one below the other, or else with their rows in turns.
/// The second, in a column-major layout, is how a LayoutLeft View of rank 3 lies.
struct Stacking {
  Index count = 1;
  bool interleaved = false;

  [[nodiscard]] Index row(Index matrix, Index i, Index n) const {
    return interleaved ? i * count + matrix : matrix * n + i;
  }
};

/// The library's routines on one back end, in one precision. A call converts its matrices and
/// copies them, with their strides and padding, to the back end's memory; results come back alike.
class Routines {
 public:
  virtual ~Routines() = default;

  virtual void matmul(const Matrix& a, const Matrix& b, Matrix& c, const Tuning& tuning) = 0;
  virtual void cholesky(Matrix& a, const Tuning& tuning) = 0;
  virtual void lu(Matrix& a, const Tuning& tuning) = 0;
  virtual void solve(System system, const Matrix& factor, Matrix& b, const Tuning& tuning) = 0;
  virtual void gemm(double alpha, const Matrix& a, const Matrix& b, double beta, Matrix& c,
                    const Tuning& tuning) = 0;
  virtual void syrk(double alpha, const Matrix& a, double beta, Matrix& c,
                    const Tuning& tuning) = 0;
  virtual void cholesky_inverse(Matrix& a, const Tuning& tuning) = 0;
  /// Brings the factors back even if it throws.
  virtual void lu_pivoted(Matrix& a, std::vector<int>& pivots, const Tuning& tuning) = 0;
  virtual void lu_solve(const Matrix& factor, const std::vector<int>& pivots, Matrix& b,
                        const Tuning& tuning) = 0;
  /// Returns the statuses.
  virtual std::vector<int> batched_cholesky(Stacking stacking, Matrix& a, const Tuning& tuning) = 0;
  virtual void batched_solve(Stacking stacking, const Matrix& factors, Matrix& b) = 0;
  virtual LaunchShape matmul_shape(Index n, const Tuning& tuning) = 0;
  virtual LaunchShape factor_shape(Index n, const Tuning& tuning) = 0;
};

std::unique_ptr<Routines> routines_on(Backend backend, Precision precision);

}  // namespace penta::test
