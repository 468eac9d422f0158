// CUB at its best: an item is a 16-byte Pack of each point, so its loads are as wide as ours.

#ifdef PENTA_HAVE_CUDA_PEERS

#include <thrust/iterator/counting_iterator.h>
#include <thrust/iterator/transform_iterator.h>

#include <cub/device/device_reduce.cuh>

#include "baselines/distance/baselines.hpp"
#include "harness/streaming.hpp"
#include "workloads/distance/device.hpp"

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

template <class Exec, class T>
class Cub : public Solver {
 public:
  Cub(const Request& /*request*/, const PointsOf<T>& points)
      : host_(points), points_(points), sum_("penta::distance::cub_sum", 1) {
    std::size_t bytes = 0;
    reduce({.size = points.size()}, bytes);
    workspace_ = allocate<char*, Exec>("penta::distance::cub_workspace", bytes);
  }

  Sum sum_squares(Stopwatch& stopwatch, double scale) override {
    const Pairs<T> pairs = points_.upload(stopwatch, scale);
    std::size_t bytes = workspace_.size();
    stopwatch.time("kernel", [&] { reduce(pairs, bytes); });
    return sum_.template add_up<SumOf<T>>(stopwatch);
  }

 private:
  /// Without a workspace, CUB only says how many bytes that needs.
  void reduce(const Pairs<T>& pairs, std::size_t& bytes) const {
    const auto packs = thrust::make_transform_iterator(thrust::counting_iterator<std::int64_t>(0),
                                                       SumOfPack<T>{pairs});
    // The few pairs after the last whole Pack make the initial value.
    const std::int64_t count = pairs.size / streaming::Pack<T>::size;
    SumOf<T> rest;
    for (std::int64_t i = count * streaming::Pack<T>::size; i < pairs.size; ++i) {
      rest += squared_difference(host_.p[i], host_.q[i], pairs.scale);
    }
    const cudaError_t status =
        cub::DeviceReduce::Reduce(workspace_.data(), bytes, packs, sum_.data(), count, JoinSums{},
                                  rest, Exec{}.cuda_stream());
    if (status != cudaSuccess)
      throw ResourceError(std::string("CUB failed: ") + cudaGetErrorString(status));
  }

  const PointsOf<T>& host_;
  DevicePoints<Exec, T> points_;
  Terms<Exec, SumOf<T>> sum_;
  Array<char*, Exec> workspace_;
};

std::unique_ptr<Solver> make_cub(const Request& request, const Points& points) {
  return std::visit(
      [&](const auto& typed) { return make_solver_on<Cub, Kokkos::Cuda>(request, typed); }, points);
}

}  // namespace penta::distance

#endif
