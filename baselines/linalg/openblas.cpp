/// OpenBLAS, on as many threads as the back end has.

#include <iostream>
#include <vector>

#include "baselines/blas.hpp"
#include "baselines/blas_loop.hpp"
#include "baselines/linalg/calls.hpp"

namespace penta::baselines {
namespace {

CBLAS_TRANSPOSE cblas_operation(bool transposed) { return transposed ? CblasTrans : CblasNoTrans; }

/// potrf and potri take the same arguments. A failure shows in the comparison of the results.
template <class Routine>
void on_lower_triangle(Routine routine, MatrixRef<double> a) {
  char lower = 'L';
  auto n = static_cast<blasint>(a.rows);
  auto stride = static_cast<blasint>(a.col_stride);
  blasint status = 0;
  routine(&lower, &n, a.data, &stride, &status);
}

/// trsv is faster than trsm for one column.
void solve_vector(MatrixRef<const double> factor, bool transposed, double* b) {
  const ColumnMajor shape(factor);
  PENTA_BLAS(cblas_dtrsv)
  (CblasColMajor, CblasLower, cblas_operation(transposed), CblasNonUnit, shape.rows, factor.data,
   shape.stride, b, 1);
}

class OpenBlasCalls final : public LinalgCalls {
 public:
  explicit OpenBlasCalls(Backend backend) : threads_(processor_count(backend)) {
    for (const std::string& warning : blas_warnings(InnerKernel::best))
      std::cerr << warning << '\n';
  }

  [[nodiscard]] std::string name() const override { return blas_version(); }

  Call gemm(double alpha, Operand a, Operand b, double beta, Result c) override {
    return threaded([=, left = ColumnMajor(a), right = ColumnMajor(b), out = ColumnMajor(c)] {
      PENTA_BLAS(cblas_dgemm)
      (CblasColMajor, cblas_operation(left.transposed), cblas_operation(right.transposed), out.rows,
       out.cols, left.cols, alpha, a.data, left.stride, b.data, right.stride, beta, c.data,
       out.stride);
    });
  }

  Call syrk(double alpha, Operand a, double beta, Result c) override {
    return threaded([=, left = ColumnMajor(a), out = ColumnMajor(c)] {
      PENTA_BLAS(cblas_dsyrk)
      (CblasColMajor, CblasLower, cblas_operation(left.transposed), out.rows, left.cols, alpha,
       a.data, left.stride, beta, c.data, out.stride);
    });
  }

  Call solve(Operand factor, bool transposed, Result b) override {
    if (b.cols == 1) return threaded([=] { solve_vector(factor, transposed, b.data); });
    return threaded([=, left = ColumnMajor(factor), out = ColumnMajor(b)] {
      PENTA_BLAS(cblas_dtrsm)
      (CblasColMajor, CblasLeft, CblasLower, cblas_operation(transposed), CblasNonUnit, out.rows,
       out.cols, 1, factor.data, left.stride, b.data, out.stride);
    });
  }

  Call lu_pivoted(Result a) override {
    return threaded([a, pivots = std::make_shared<std::vector<blasint>>(a.rows)] {
      auto n = static_cast<blasint>(a.rows);
      auto stride = static_cast<blasint>(a.col_stride);
      blasint status = 0;
      PENTA_BLAS(BLASFUNC(dgetrf))(&n, &n, a.data, &stride, pivots->data(), &status);
    });
  }

  Call cholesky(Result a) override {
    return threaded([a] { on_lower_triangle(PENTA_BLAS(BLASFUNC(dpotrf)), a); });
  }

  Call cholesky_inverse(Result a) override {
    return threaded([a] { on_lower_triangle(PENTA_BLAS(BLASFUNC(dpotri)), a); });
  }

  Call batched_cholesky(BatchRef<double> a) override {
    return [a, threads = threads_, potrf = PENTA_BLAS(BLASFUNC(dpotrf))] {
      parallel_blas_calls(threads, a.count, [&](Index i) { on_lower_triangle(potrf, a[i]); });
    };
  }

  Call batched_cholesky_solve(BatchRef<const double> factors, BatchRef<double> b) override {
    return [=, threads = threads_] {
      parallel_blas_calls(threads, b.count, [&](Index i) {
        for (const bool transposed : {false, true}) solve_vector(factors[i], transposed, b[i].data);
      });
    };
  }

 private:
  [[nodiscard]] Call threaded(const Call& call) const {
    return [call, count = threads_] {
      const BlasThreads threads(count);
      call();
    };
  }

  int threads_;
};

}  // namespace

std::unique_ptr<LinalgCalls> openblas_calls(Backend backend) {
  return std::make_unique<OpenBlasCalls>(backend);
}

}  // namespace penta::baselines
