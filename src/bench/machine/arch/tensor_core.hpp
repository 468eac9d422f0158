#pragma once

/// The fastest FP64 tensor-core instruction of the GPU that the build is for. A whole warp calls
/// it.

namespace penta::peaks {

#if PENTA_CUDA_ARCH >= 90

struct TensorTile {
  static constexpr int flops = 2 * 16 * 8 * 8;
  double c[4];

  __device__ void multiply_add(double a, double b) {
    asm volatile(
        "mma.sync.aligned.m16n8k8.row.col.f64.f64.f64.f64 "
        "{%0, %1, %2, %3}, {%4, %4, %4, %4}, {%5, %5}, {%0, %1, %2, %3};"
        : "+d"(c[0]), "+d"(c[1]), "+d"(c[2]), "+d"(c[3])
        : "d"(a), "d"(b));
  }
};

#elif PENTA_CUDA_ARCH >= 80

struct TensorTile {
  static constexpr int flops = 2 * 8 * 8 * 4;
  double c[2];

  __device__ void multiply_add(double a, double b) {
    asm volatile("mma.sync.aligned.m8n8k4.row.col.f64.f64.f64.f64 {%0, %1}, {%2}, {%3}, {%0, %1};"
                 : "+d"(c[0]), "+d"(c[1])
                 : "d"(a), "d"(b));
  }
};

#endif

}  // namespace penta::peaks
