#include "baselines/blas.hpp"

#include "baselines/matmul/baselines.hpp"
#include "harness/tuning_options.hpp"

namespace penta::matmul_workload {
namespace {

template <class T>
void call_blas(const Product<T>& product) {
  const int m = vendor_extent(product.rows);
  const int n = vendor_extent(product.cols);
  const int k = vendor_extent(product.depth);
  const auto call = [&](auto gemm) {
    gemm(CblasRowMajor, CblasNoTrans, CblasNoTrans, m, n, k, 1, product.a, k, product.b, n, 0,
         product.c, n);
  };
  if constexpr (std::is_same_v<T, float>) {
    call(PENTA_BLAS(cblas_sgemm));
  } else {
    call(PENTA_BLAS(cblas_dgemm));
  }
}

}  // namespace

Solver blas(const Request& request, const Problem& problem) {
  const auto kernel = [count = processor_count(request.backend)](const auto& product) {
    const baselines::BlasThreads threads(count);
    call_blas(product);
  };
  Solver solver = with_real(problem.precision,
                            [&]<class T>(T) { return make_solver<T>(request, problem, kernel); });
  solver.library = baselines::blas_version();
  solver.warnings = baselines::blas_warnings(tuning_of(request).inner_kernel);
  return solver;
}

}  // namespace penta::matmul_workload
