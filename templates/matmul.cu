/// A matmul variant of your own, in CUDA. Copy this file, and name the copy when you configure; the
/// variant is called after it:
///
///   cp templates/matmul.cu ~/mine.cu
///   cmake --preset cuda -DPENTA_VARIANTS=~/mine.cu && cmake --build --preset cuda
///   build/cuda/penta verify matmul --variant mine
///
/// docs/own-kernel.md says more.

#include <cuda_runtime.h>

#include <string>

#include <penta/error.hpp>

#include "workloads/matmul/solver.hpp"

namespace penta::matmul_workload {
namespace {  // keep your code in here, where its names cannot clash with another variant's

/// Write every element of C = A B. The matrices are row-major, and T is float or double.
template <class T>
__global__ void multiply(const T* a, const T* b, T* c, Index rows, Index cols, Index depth) {
  const Index i = Index{blockIdx.y} * blockDim.y + threadIdx.y;
  const Index j = Index{blockIdx.x} * blockDim.x + threadIdx.x;
  if (i >= rows || j >= cols) return;
  T sum = 0;
  for (Index l = 0; l < depth; ++l) sum += a[i * depth + l] * b[l * cols + j];
  c[i * cols + j] = sum;
}

/// This is what is timed. It need not wait for the kernel.
template <class T>
void launch_kernel(Product<T> m, const Launch& launch) {
  const dim3 grid(launch.grid_cols, launch.grid_rows);
  const dim3 block(launch.block.cols, launch.block.rows);
  multiply<<<grid, block>>>(m.a, m.b, m.c, m.rows, m.cols, m.depth);
  if (const cudaError_t error = cudaGetLastError(); error != cudaSuccess) {
    throw InputError(std::string("the launch failed: ") + cudaGetErrorString(error));
  }
}

/// Not timed. To take only some blocks, use choose_legal_block(request, {{16, 16}, {32, 32}}).
Solver set_up(const Request& request, const Problem& problem) {
  const Launch launch = problem.covered_by(choose_block(request, {16, 16}));
  return with_real(problem.precision, [&]<class T>(T) {
    const auto kernel = [=](Product<T> m) { launch_kernel(m, launch); };
    return make_solver<T>(request, problem, kernel, launch);
  });
}

}  // namespace

Variants PENTA_OWN_VARIANTS() {
  return {{{.name = PENTA_OWN_NAME,
            .description = "A CUDA kernel of your own.",
            .backends = {Backend::cuda}},
           set_up}};
}

}  // namespace penta::matmul_workload
