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
    call(cblas_sgemm);
  } else {
    call(cblas_dgemm);
  }
}

}  // namespace

Multiplier blas(const Request& request, const AnyProduct& product) {
  return {.multiply =
              [product, count = processor_count(request.backend)] {
                const baselines::BlasThreads threads(count);
                std::visit([](const auto& typed) { call_blas(typed); }, product);
              },
          .library = baselines::blas_version(),
          .warnings = baselines::blas_warnings(tuning_of(request).inner_kernel)};
}

}  // namespace penta::matmul_workload
