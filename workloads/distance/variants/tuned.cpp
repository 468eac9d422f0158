/// The top rung. `reduce` waits on memory: a thread asks for four bytes, and carries its sum from
/// one element to the next. Here long-lived teams stream through the arrays. A GPU thread has
/// several 16-byte loads in flight at once. A CPU thread prefetches, and sums a batch in SIMD lanes
/// with no carry between elements. The exact or compensated addition is paid once a batch, and each
/// team leaves one sum for the host.

#include <algorithm>

#include "core/teams.hpp"
#include "harness/dispatch.hpp"
#include "harness/streaming.hpp"
#include "workloads/distance/arch/cpu_batch.hpp"
#include "workloads/distance/solver.hpp"

namespace penta::distance {

namespace shape {
constexpr int gpu_packs_in_flight = 4;  ///< of each array, for each thread
constexpr int gpu_threads_per_multiprocessor = 1024;
constexpr int cpu_share = 1 << 16;  ///< pairs for a team, where there are enough
constexpr int cpu_stretches = 2;
constexpr std::size_t cpu_lead_bytes = 1024;
}  // namespace shape

/// A team is one thread, and takes a few stretches of the arrays, a batch of each in turn. The
/// core's prefetcher follows them all, which keeps more cache lines on their way than one would.
template <class Exec, class T>
void stream_on_cpu(const Pairs<T>& pairs, SumOf<T>* sums, const Launch& launch) {
  constexpr int batch = cpu_batch;
  const std::int64_t share =
      round_up(blocks_to_cover(pairs.size, launch.grid_cols), batch * shape::cpu_stretches);
  streaming::for_each_share<Exec>(
      "penta::distance::tuned", launch.grid_cols, [=](std::int64_t team) {
        const std::int64_t first = std::min(team * share, pairs.size);
        const std::int64_t end = std::min(first + share, pairs.size);
        const std::int64_t stretch = (end - first) / (shape::cpu_stretches * batch) * batch;
        SumOf<T> sum;
        for (std::int64_t step = first; step < first + stretch; step += batch) {
          for (int k = 0; k < shape::cpu_stretches; ++k) {
            const T* p = pairs.p + step + k * stretch;
            const T* q = pairs.q + step + k * stretch;
            streaming::prefetch_ahead(p, batch, shape::cpu_lead_bytes);
            streaming::prefetch_ahead(q, batch, shape::cpu_lead_bytes);
            sum += sum_batch(p, q, pairs.scale);
          }
        }
        for (std::int64_t i = first + shape::cpu_stretches * stretch; i < end; ++i) {
          sum += pairs.square(i);
        }
        sums[team] = sum;
      });
}

template <class Exec, class T>
void stream_on_gpu(const Pairs<T>& pairs, SumOf<T>* sums, const Launch& launch) {
  using Batch = std::conditional_t<std::is_integral_v<T>, ExactSum, double>;
  const int block = launch.block.size();
  const std::size_t scratch_bytes = Scratch<SumOf<T>*, Exec>::shmem_size(block);
  Kokkos::parallel_for(
      "penta::distance::tuned", teams(Exec{}, launch.grid_cols, block, scratch_bytes),
      KOKKOS_LAMBDA(const Team<Exec>& team) {
        SumOf<T> sum;
        Batch batch{};
        streaming::visit_interleaved<shape::gpu_packs_in_flight>(
            team, pairs.p, pairs.q, pairs.size,
            [&](T p, T q) { batch += squared_difference(p, q, pairs.scale); },
            [&] {
              sum += batch;
              batch = {};
            });
        const Scratch<SumOf<T>*, Exec> slots(team.team_scratch(0), block);
        sum = streaming::team_sum(team, slots.data(), sum);
        if (team.team_rank() == 0) sums[team.league_rank()] = sum;
      });
}

template <class Exec, class T>
void stream(const Pairs<T>& pairs, SumOf<T>* sums, const Launch& launch) {
  if constexpr (is_host<Exec>) {
    stream_on_cpu<Exec>(pairs, sums, launch);
  } else {
    stream_on_gpu<Exec>(pairs, sums, launch);
  }
}

template <class T>
Launch tuned_launch(const Request& request, std::int64_t pairs) {
  const int processors = processor_count(request.backend);
  if (request.backend != Backend::cuda) {
    return {.block = choose_legal_block(request, {{.cols = cpu_batch}}),
            .grid_cols = std::max<std::int64_t>(processors, pairs / shape::cpu_share)};
  }
  const Block block =
      choose_legal_block(request, {{.cols = 256}, {.cols = 128}, {.cols = 512}, {.cols = 1024}});
  const std::int64_t tile = block.size() * shape::gpu_packs_in_flight * streaming::Pack<T>::size;
  const std::int64_t resident = processors * shape::gpu_threads_per_multiprocessor / block.size();
  return {.block = block, .grid_cols = std::min(resident, blocks_to_cover(pairs, tile))};
}

template <class Exec, class T>
Solver set_up_tuned(Exec /*exec*/, const Request& request, const PointsOf<T>& points) {
  const Launch launch = tuned_launch<T>(request, points.size());
  const Mirror<SumOf<T>> sums(request.backend, "penta::distance::team_sums", launch.grid_cols);
  const auto sum_squares = [=](const Pairs<T>& pairs, Stopwatch& stopwatch) {
    stopwatch.time("kernel", [&] { stream<Exec>(pairs, sums.data(), launch); });
    sums.download(stopwatch);
    return stopwatch.time("host", [&] {
      SumOf<T> total;
      for (const SumOf<T>& sum : sums.host()) total += sum;
      return total;
    });
  };
  return make_solver(request, points, sum_squares, launch);
}

Solver tuned(const Request& request, const Problem& problem) {
  return dispatch(request.backend, problem.points, [&](auto exec, const auto& points) {
    return set_up_tuned(exec, request, points);
  });
}

}  // namespace penta::distance
