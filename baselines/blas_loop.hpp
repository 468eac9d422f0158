#pragma once

/// OpenBLAS has no batched calls, so its peer for a batch is a parallel loop.

#include <algorithm>
#include <cstdint>

#include "baselines/blas.hpp"
#include "core/blocks.hpp"
#include "core/host_loop.hpp"

namespace penta::baselines {

/// Has `threads` threads share call(0) to call(count - 1). OpenBLAS keeps to one thread in each.
template <class Call>
void parallel_blas_calls(int threads, std::int64_t count, const Call& call) {
  // Even in a parallel region, OpenBLAS 0.3.34 would divide a call among threads that it does not
  // get, and wait for them for ever.
  const BlasThreads each(1);
  const std::int64_t share = blocks_to_cover(count, threads);
  for_each_on_host("penta::baselines::blas_calls", threads, [&](std::int64_t part) {
    for (std::int64_t i = part * share; i < std::min((part + 1) * share, count); ++i) call(i);
  });
}

}  // namespace penta::baselines
