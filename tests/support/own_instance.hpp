#pragma once

#include <gtest/gtest.h>

#include "core/kokkos.hpp"

namespace penta::test {

/// An instance other than the default one, where the back end has such a thing.
template <class Exec>
struct OwnInstance {
  Exec exec;
};

#ifdef KOKKOS_ENABLE_CUDA
/// Its stream does not wait for the default stream, so work queued on the wrong one is a race.
template <>
struct OwnInstance<Kokkos::Cuda> {
  OwnInstance() {
    EXPECT_EQ(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking), cudaSuccess);
    exec = Kokkos::Cuda(stream);
  }
  ~OwnInstance() {
    exec = Kokkos::Cuda();
    cudaStreamDestroy(stream);
  }

  cudaStream_t stream = nullptr;
  Kokkos::Cuda exec;
};
#endif

}  // namespace penta::test
