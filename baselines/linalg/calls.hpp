#pragma once

/// The library calls that benchmarks/ measures, as a vendor's library makes them.

#include <functional>
#include <memory>
#include <string>

#include <penta/matrix_ref.hpp>

#include "core/backend.hpp"

namespace penta::baselines {

/// Each of these allocates its workspace, and returns the call itself, which may leave work queued.
/// For a peer, results are column-major, and operands are that or transposed.
class LinalgCalls {
 public:
  using Call = std::function<void()>;
  using Operand = MatrixRef<const double>;
  using Result = MatrixRef<double>;

  virtual ~LinalgCalls() = default;

  [[nodiscard]] virtual std::string name() const = 0;

  virtual Call gemm(double alpha, Operand a, Operand b, double beta, Result c) = 0;
  virtual Call syrk(double alpha, Operand a, double beta, Result c) = 0;
  /// With the lower triangle of `factor`, or with its transpose.
  virtual Call solve(Operand factor, bool transposed, Result b) = 0;
  virtual Call lu_pivoted(Result a) = 0;
  virtual Call cholesky(Result a) = 0;
  virtual Call cholesky_inverse(Result a) = 0;
  virtual Call batched_cholesky(BatchRef<double> a) = 0;
  /// Each of `b` is one column.
  virtual Call batched_cholesky_solve(BatchRef<const double> factors, BatchRef<double> b) = 0;
};

/// Null where this build has no peer for the back end. Needs a Runtime.
std::unique_ptr<LinalgCalls> linalg_peer(Backend backend);

std::unique_ptr<LinalgCalls> openblas_calls(Backend backend);
std::unique_ptr<LinalgCalls> cuda_calls();

/// How the BLAS is told of a matrix.
struct ColumnMajor {
  int rows;
  int cols;
  bool transposed;
  int stride;

  template <class T>
  explicit ColumnMajor(MatrixRef<T> matrix)
      : rows(static_cast<int>(matrix.rows)),
        cols(static_cast<int>(matrix.cols)),
        transposed(matrix.row_stride != 1),
        stride(static_cast<int>(transposed ? matrix.row_stride : matrix.col_stride)) {}
};

}  // namespace penta::baselines
