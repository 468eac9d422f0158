#pragma once

/// Marks a function that kernels share with code that does not include Kokkos.
#ifdef __CUDACC__
#define PENTA_HOST_DEVICE __host__ __device__ __forceinline__
#else
#define PENTA_HOST_DEVICE [[gnu::always_inline]] inline
#endif

/// Unrolls the next loop, so that the arrays it indexes can stay in a GPU's registers.
#ifdef __CUDA_ARCH__
#define PENTA_UNROLL _Pragma("unroll")
#else
#define PENTA_UNROLL
#endif
