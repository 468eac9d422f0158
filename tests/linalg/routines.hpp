#pragma once

#include <memory>

#include <penta/tuning.hpp>

#include "core/backend.hpp"
#include "core/precision.hpp"
#include "tests/linalg/matrices.hpp"

namespace penta::test {

/// penta::Triangle, whose header would bring Kokkos into every test.
enum class System { lower, lower_transposed, unit_lower, upper };

/// The library's routines on one back end, in one precision. A call converts its matrices and
/// copies them, with their strides and padding, to the back end's memory; results come back alike.
class Routines {
 public:
  virtual ~Routines() = default;

  virtual void matmul(const Matrix& a, const Matrix& b, Matrix& c, const Tuning& tuning) = 0;
  virtual void cholesky(Matrix& a, const Tuning& tuning) = 0;
  virtual void lu(Matrix& a, const Tuning& tuning) = 0;
  virtual void solve(System system, const Matrix& factor, Matrix& b, const Tuning& tuning) = 0;
  virtual LaunchShape matmul_shape(Index n, const Tuning& tuning) = 0;
  virtual LaunchShape factor_shape(Index n, const Tuning& tuning) = 0;
};

std::unique_ptr<Routines> routines_on(Backend backend, Precision precision);

}  // namespace penta::test
