/// cuBLAS and cuSOLVER. A failed factorisation shows in the comparison of the results.

#include <cstdint>
#include <vector>

#include "baselines/cuda_calls.hpp"
#include "baselines/linalg/calls.hpp"

namespace penta::baselines {
namespace {

cublasOperation_t cublas_operation(bool transposed) {
  return transposed ? CUBLAS_OP_T : CUBLAS_OP_N;
}

class CudaCalls final : public LinalgCalls {
 public:
  [[nodiscard]] std::string name() const override {
    return fmt::format("cuBLAS {}.{}, {}", CUBLAS_VER_MAJOR, CUBLAS_VER_MINOR, cusolver_version());
  }

  Call gemm(double alpha, Operand a, Operand b, double beta, Result c) override {
    return [=, this, call = PENTA_LATE(cuda_.cublas, cublasDgemm), left = ColumnMajor(a),
            right = ColumnMajor(b), out = ColumnMajor(c)] {
      require_success(
          call(cuda_.blas.get(), cublas_operation(left.transposed),
               cublas_operation(right.transposed), out.rows, out.cols, left.cols, &alpha, a.data,
               left.stride, b.data, right.stride, &beta, c.data, out.stride),
          "cublasDgemm");
    };
  }

  Call syrk(double alpha, Operand a, double beta, Result c) override {
    return [=, this, call = PENTA_LATE(cuda_.cublas, cublasDsyrk), left = ColumnMajor(a),
            out = ColumnMajor(c)] {
      require_success(call(cuda_.blas.get(), lower, cublas_operation(left.transposed), out.rows,
                           left.cols, &alpha, a.data, left.stride, &beta, c.data, out.stride),
                      "cublasDsyrk");
    };
  }

  Call solve(Operand factor, bool transposed, Result b) override {
    if (b.cols == 1) {
      return [=, this, call = PENTA_LATE(cuda_.cublas, cublasDtrsv), left = ColumnMajor(factor)] {
        require_success(call(cuda_.blas.get(), lower, cublas_operation(transposed),
                             CUBLAS_DIAG_NON_UNIT, left.rows, factor.data, left.stride, b.data, 1),
                        "cublasDtrsv");
      };
    }
    return [=, this, call = PENTA_LATE(cuda_.cublas, cublasDtrsm), left = ColumnMajor(factor),
            out = ColumnMajor(b)] {
      const double one = 1;
      require_success(call(cuda_.blas.get(), CUBLAS_SIDE_LEFT, lower, cublas_operation(transposed),
                           CUBLAS_DIAG_NON_UNIT, out.rows, out.cols, &one, factor.data, left.stride,
                           b.data, out.stride),
                      "cublasDtrsm");
    };
  }

  Call lu_pivoted(Result a) override {
    std::size_t bytes = 0;
    std::size_t host_bytes = 0;
    require_success(PENTA_LATE(cuda_.cusolver, cusolverDnXgetrf_bufferSize)(
                        cuda_.solver.get(), cuda_.params.get(), a.rows, a.cols, CUDA_R_64F, a.data,
                        a.col_stride, CUDA_R_64F, &bytes, &host_bytes),
                    "sizing cuSOLVER's workspace");
    return [=, this, call = PENTA_LATE(cuda_.cusolver, cusolverDnXgetrf),
            pivots = gpu_memory<std::int64_t>(a.rows), workspace = gpu_memory<char>(bytes),
            host = std::make_shared<std::vector<char>>(host_bytes)] {
      require_success(call(cuda_.solver.get(), cuda_.params.get(), a.rows, a.cols, CUDA_R_64F,
                           a.data, a.col_stride, pivots.get(), CUDA_R_64F, workspace.get(), bytes,
                           host->data(), host_bytes, info_.get()),
                      "cusolverDnXgetrf");
    };
  }

  Call cholesky(Result a) override {
    return on_lower_triangle(PENTA_LATE(cuda_.cusolver, cusolverDnDpotrf_bufferSize),
                             PENTA_LATE(cuda_.cusolver, cusolverDnDpotrf), "cusolverDnDpotrf", a);
  }

  Call cholesky_inverse(Result a) override {
    return on_lower_triangle(PENTA_LATE(cuda_.cusolver, cusolverDnDpotri_bufferSize),
                             PENTA_LATE(cuda_.cusolver, cusolverDnDpotri), "cusolverDnDpotri", a);
  }

  Call batched_cholesky(BatchRef<double> a) override {
    return [this, call = PENTA_LATE(cuda_.cusolver, cusolverDnDpotrfBatched),
            shape = ColumnMajor(a.first), count = static_cast<int>(a.count),
            addresses = gpu_addresses(a), status = gpu_memory<int>(a.count)] {
      require_success(call(cuda_.solver.get(), lower, shape.rows, addresses.get(), shape.stride,
                           status.get(), count),
                      "cusolverDnDpotrfBatched");
    };
  }

  Call batched_cholesky_solve(BatchRef<const double> factors, BatchRef<double> b) override {
    return [this, call = PENTA_LATE(cuda_.cusolver, cusolverDnDpotrsBatched),
            shape = ColumnMajor(factors.first), count = static_cast<int>(b.count),
            matrices = gpu_addresses(factors), vectors = gpu_addresses(b)] {
      // cuSOLVER only reads the factors, but does not declare them const.
      require_success(
          call(cuda_.solver.get(), lower, shape.rows, 1, const_cast<double**>(matrices.get()),
               shape.stride, vectors.get(), shape.rows, info_.get(), count),
          "cusolverDnDpotrsBatched");
    };
  }

 private:
  static constexpr cublasFillMode_t lower = CUBLAS_FILL_MODE_LOWER;

  /// potrf and potri take the same arguments.
  template <class Size, class Routine>
  Call on_lower_triangle(Size size, Routine routine, const char* name, Result a) {
    const ColumnMajor shape(a);
    int count = 0;
    require_success(size(cuda_.solver.get(), lower, shape.rows, a.data, shape.stride, &count),
                    "sizing cuSOLVER's workspace");
    return [=, this, workspace = gpu_memory<double>(count)] {
      require_success(routine(cuda_.solver.get(), lower, shape.rows, a.data, shape.stride,
                              workspace.get(), count, info_.get()),
                      name);
    };
  }

  CudaLibraries cuda_;
  std::shared_ptr<int> info_ = gpu_memory<int>(1);
};

}  // namespace

std::unique_ptr<LinalgCalls> cuda_calls() { return std::make_unique<CudaCalls>(); }

}  // namespace penta::baselines
