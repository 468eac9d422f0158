// CUB at its best: an item is a 16-byte Pack of each point, so its loads are as wide as ours.

#ifdef PENTA_HAVE_CUDA_PEERS

#include <thrust/iterator/counting_iterator.h>
#include <thrust/iterator/transform_iterator.h>

#include <cub/device/device_reduce.cuh>

#include <penta/error.hpp>

#include "baselines/distance/baselines.hpp"
#include "core/kokkos.hpp"
#include "harness/streaming.hpp"

namespace penta::distance {

template <class T>
struct SumOfPack {
  Pairs<T> pairs;

  KOKKOS_INLINE_FUNCTION SumOf<T> operator()(std::int64_t index) const {
    using Pack = streaming::Pack<T>;
    const Pack p = reinterpret_cast<const Pack*>(pairs.p)[index];
    const Pack q = reinterpret_cast<const Pack*>(pairs.q)[index];
    SumOf<T> sum;
    for (int i = 0; i < Pack::size; ++i)
      sum += squared_difference(p.values[i], q.values[i], pairs.scale);
    return sum;
  }
};

struct JoinSums {
  template <class Total>
  KOKKOS_INLINE_FUNCTION Total operator()(Total sum, const Total& other) const {
    sum += other;
    return sum;
  }
};

/// Without a workspace, CUB only says how many bytes that needs.
template <class T>
void call_cub(const PointsOf<T>& host, const Pairs<T>& pairs, SumOf<T>* sum, void* workspace,
              std::size_t& bytes) {
  const auto packs = thrust::make_transform_iterator(thrust::counting_iterator<std::int64_t>(0),
                                                     SumOfPack<T>{pairs});
  // The few pairs after the last whole Pack make the initial value.
  const std::int64_t count = pairs.size / streaming::Pack<T>::size;
  SumOf<T> rest;
  for (std::int64_t i = count * streaming::Pack<T>::size; i < pairs.size; ++i) {
    rest += squared_difference(host.p[i], host.q[i], pairs.scale);
  }
  const cudaError_t status = cub::DeviceReduce::Reduce(
      workspace, bytes, packs, sum, count, JoinSums{}, rest, Kokkos::Cuda().cuda_stream());
  if (status != cudaSuccess)
    throw ResourceError(std::string("CUB failed: ") + cudaGetErrorString(status));
}

template <class T>
Solver cub_solver(const Request& request, const PointsOf<T>& points) {
  const Mirror<SumOf<T>> sum(request.backend, "penta::distance::cub_sum", 1);
  std::size_t needed = 0;
  call_cub<T>(points, {.size = points.size()}, sum.data(), nullptr, needed);
  const auto workspace = allocate<char*, Kokkos::Cuda>("penta::distance::cub_workspace", needed);
  return make_solver(request, points, [=, &points](const Pairs<T>& pairs, Stopwatch& stopwatch) {
    std::size_t bytes = workspace.size();
    stopwatch.time("kernel", [&] { call_cub(points, pairs, sum.data(), workspace.data(), bytes); });
    sum.download(stopwatch);
    return sum.host().front();
  });
}

Solver cub_reduce(const Request& request, const Problem& problem) {
  return std::visit([&](const auto& points) { return cub_solver(request, points); },
                    problem.points);
}

}  // namespace penta::distance

#endif
