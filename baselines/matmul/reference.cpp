/// The plain sequential product. With the loop over columns innermost the compiler vectorises it,
/// so speedups over it owe nothing to a poor order of loops.

#include <algorithm>

#include "baselines/matmul/baselines.hpp"

namespace penta::matmul_workload {
namespace {

template <class T>
void multiply_in_sequence(const Product<T>& product) {
  for (Index i = 0; i < product.rows; ++i) {
    T* c = product.c + i * product.cols;
    std::fill_n(c, product.cols, T(0));
    for (Index l = 0; l < product.depth; ++l) {
      const T a = product.a[i * product.depth + l];
      const T* b = product.b + l * product.cols;
      for (Index j = 0; j < product.cols; ++j) c[j] += a * b[j];
    }
  }
}

}  // namespace

Solver reference(const Request& request, const Problem& problem) {
  return with_real(problem.precision, [&]<class T>(T) {
    return make_solver<T>(request, problem, &multiply_in_sequence<T>);
  });
}

}  // namespace penta::matmul_workload
