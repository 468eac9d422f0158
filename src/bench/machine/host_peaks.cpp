/// The peaks of the CPU, on threads of their own, so that they need neither Kokkos nor a GPU.

#include <algorithm>
#include <array>
#include <atomic>
#include <chrono>
#include <cstring>
#include <functional>
#include <future>
#include <thread>

#include "bench/machine/arch/simd_loops.hpp"
#include "bench/machine/peaks.hpp"
#include "core/host_array.hpp"
#include "core/memory.hpp"
#include "core/threads.hpp"

namespace penta {
namespace {

constexpr int fma_tries = 8;
constexpr std::int64_t fma_steps_a_piece = 40'000;  // about 0.1 ms
constexpr std::size_t fma_pieces_a_thread = 50;
constexpr int fma_units_per_core = 2;  // as on server CPUs since 2013
constexpr double least_read_bytes = 512.0 * 1024 * 1024;

/// In each try, each thread reads its next slice, which has long left the caches. That takes a few
/// milliseconds on any number of cores: long beside the threads' uneven start, and as likely to
/// meet a quiet moment as the kernels that are compared with it.
constexpr double read_slice_bytes = 32.0 * 1024 * 1024;
constexpr int read_tries = 4;

constexpr std::array<peaks::ReadPattern, 8> read_patterns{{{.streams = 4},
                                                           {.streams = 16},
                                                           {2, 2048},
                                                           {4, 1024},
                                                           {8, 1024},
                                                           {2, 8192, true},
                                                           {4, 4096, true},
                                                           {8, 2048, true}}};

/// Runs `task` with each index of `cpus`, on that CPU, and with each number below `tries`. Returns
/// the seconds from the first start to the last end in the best try: a disturbance only slows one.
double best_time_on_cpus(const std::vector<int>& cpus, std::size_t tries,
                         const std::function<void(std::size_t index, std::size_t attempt)>& task) {
  using Clock = std::chrono::steady_clock;
  std::vector starts(tries, std::vector<Clock::time_point>(cpus.size()));
  std::vector ends = starts;
  std::atomic<std::size_t> arrivals = 0;
  const auto work = [&](std::size_t index) {
    bind_this_thread({cpus[index]});
    for (std::size_t attempt = 0; attempt < tries; ++attempt) {
      // Waking from a sleep would take a good part of a try.
      for (++arrivals; arrivals < (attempt + 1) * cpus.size();) std::this_thread::yield();
      starts[attempt][index] = Clock::now();
      task(index, attempt);
      ends[attempt][index] = Clock::now();
    }
  };
  {
    std::vector<std::future<void>> workers;
    std::promise<void> go;  // dies first, so that no worker is left waiting after an error
    for (const std::shared_future<void> signal = go.get_future(); workers.size() < cpus.size();) {
      workers.push_back(std::async(std::launch::async, [&, signal, index = workers.size()] {
        signal.get();
        work(index);
      }));
    }
    go.set_value();
  }
  auto best = Clock::duration::max();
  for (std::size_t attempt = 0; attempt < tries; ++attempt) {
    best = std::min(best, std::ranges::max(ends[attempt]) - std::ranges::min(starts[attempt]));
  }
  return std::chrono::duration<double>(best).count();
}

/// A free thread takes the next piece, as in matmul. With equal shares the slowest thread would set
/// the peak, and a virtual CPU whose core a neighbour shares runs at half speed.
Peak host_fma_peak(const Cpu& cpu, PeakKind kind, PeakScope scope, const std::vector<int>& cpus) {
  const peaks::SimdLoops loops = peaks::widest_simd_loops();
  const bool f64 = kind == PeakKind::fma_f64;
  const auto loop = f64 ? loops.fma_f64 : loops.fma_f32;
  const double flops_per_fma = 2.0 * loops.vector_bytes / (f64 ? sizeof(double) : sizeof(float));
  const std::size_t pieces = fma_pieces_a_thread * cpus.size();
  const double flops = flops_per_fma * peaks::simd_chains * fma_steps_a_piece * pieces;
  std::array<std::atomic<std::size_t>, fma_tries> taken{};
  const double seconds = best_time_on_cpus(cpus, fma_tries, [&](std::size_t, std::size_t attempt) {
    while (taken.at(attempt)++ < pieces) loop(fma_steps_a_piece);
  });

  Peak peak{kind, scope, flops / seconds / 1e9};
  if (cpu.clock_mhz > 0 && cpu.isa != "baseline") {
    const int cores = scope == PeakScope::one_core ? 1 : std::min(cpu.cores, usable_cpu_count());
    peak.theoretical = flops_per_fma * fma_units_per_core * cores * cpu.clock_mhz / 1e3;
  }
  return peak;
}

/// Reads several times the last cache. Each thread first writes its share, which places it nearby.
Peak host_read_peak(PeakScope scope, const std::vector<int>& cpus) {
  const double wanted = std::max(least_read_bytes, 4 * total_cache_bytes(cpus));
  const double bytes_per_thread = std::min(std::max(wanted / cpus.size(), read_slice_bytes),
                                           available_host_bytes() / 2 / cpus.size());
  const auto slices = static_cast<std::size_t>(std::max(1.0, bytes_per_thread / read_slice_bytes));
  // An odd count of granules keeps the streams from falling into the same cache sets and banks.
  const auto granules =
      static_cast<std::size_t>(bytes_per_thread / slices / peaks::read_granule) | 1U;
  const std::size_t slice = granules * peaks::read_granule;
  const std::size_t share = slices * slice;
  HostArray<std::byte> data(share * cpus.size());
  best_time_on_cpus(cpus, 1, [&](std::size_t index, std::size_t) {
    std::memset(&data[index * share], 1, share);
  });
  const auto read = peaks::widest_simd_loops().read;
  const double seconds = best_time_on_cpus(
      cpus, read_tries * read_patterns.size(), [&](std::size_t index, std::size_t attempt) {
        read(&data[index * share + attempt % slices * slice], slice,
             read_patterns.at(attempt % read_patterns.size()));
      });
  return {PeakKind::read_bandwidth, scope, slice * cpus.size() / seconds / 1e9};
}

}  // namespace

std::vector<Peak> measure_host_peaks(const Cpu& cpu) {
  std::vector<Peak> measured;
  for (const PeakScope scope : {PeakScope::one_core, PeakScope::all_cores}) {
    std::vector<int> cpus = allowed_cpus();
    cpus.resize(scope == PeakScope::one_core ? 1 : usable_cpu_count());
    measured.push_back(host_fma_peak(cpu, PeakKind::fma_f64, scope, cpus));
    measured.push_back(host_fma_peak(cpu, PeakKind::fma_f32, scope, cpus));
    measured.push_back(host_read_peak(scope, cpus));
  }
  return measured;
}

}  // namespace penta
