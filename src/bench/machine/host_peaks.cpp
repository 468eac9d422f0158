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

constexpr std::size_t pieces_a_try = 16;
constexpr int fma_tries = 8;
constexpr std::int64_t fma_steps_a_piece = 125'000;  // about 0.3 ms
constexpr int fma_units_per_core = 2;                // as on server CPUs since 2013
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

/// Runs `task` with each index of `cpus`, on that CPU.
void run_on_cpus(const std::vector<int>& cpus, const std::function<void(std::size_t index)>& task) {
  std::vector<std::future<void>> workers;
  std::promise<void> go;  // dies first, so that no worker is left waiting after an error
  for (const std::shared_future<void> signal = go.get_future(); workers.size() < cpus.size();) {
    workers.push_back(std::async(std::launch::async, [&, signal, index = workers.size()] {
      signal.get();
      bind_this_thread({cpus[index]});
      task(index);
    }));
  }
  go.set_value();
}

/// The pieces of work that all of `cpus` do in a second, in the best of the tries: a disturbance
/// only slows one. A try ends when the first thread is through. If it waited for the last, a core
/// that is shared with a neighbour would set the pace for all, and real kernels would beat that.
double best_rate_on_cpus(
    const std::vector<int>& cpus, std::size_t tries,
    const std::function<void(std::size_t index, std::size_t attempt, std::size_t piece)>& work) {
  using Clock = std::chrono::steady_clock;
  struct Span {
    Clock::time_point start;
    Clock::time_point end;
    std::size_t pieces = 0;
  };
  std::vector spans(tries, std::vector<Span>(cpus.size()));
  std::atomic<std::size_t> arrivals = 0;
  std::atomic<std::size_t> ended_tries = 0;
  run_on_cpus(cpus, [&](std::size_t index) {
    for (std::size_t attempt = 0; attempt < tries; ++attempt) {
      // Waking from a sleep would take a good part of a try.
      for (++arrivals; arrivals < (attempt + 1) * cpus.size();) std::this_thread::yield();
      const Clock::time_point start = Clock::now();
      std::size_t piece = 0;
      while (piece < pieces_a_try && ended_tries == attempt) work(index, attempt, piece++);
      ended_tries = attempt + 1;
      spans[attempt][index] = {start, Clock::now(), piece};
    }
  });
  double best = 0;
  for (const std::vector<Span>& threads : spans) {
    const Clock::time_point start = std::ranges::min(threads, {}, &Span::start).start;
    double rate = 0;
    for (const Span& span : threads) {
      rate += span.pieces / std::chrono::duration<double>(span.end - start).count();
    }
    best = std::max(best, rate);
  }
  return best;
}

Peak host_fma_peak(const Cpu& cpu, PeakKind kind, PeakScope scope, const std::vector<int>& cpus) {
  const peaks::SimdLoops loops = peaks::widest_simd_loops();
  const bool f64 = kind == PeakKind::fma_f64;
  const auto loop = f64 ? loops.fma_f64 : loops.fma_f32;
  const double flops_per_fma = 2.0 * loops.vector_bytes / (f64 ? sizeof(double) : sizeof(float));
  const double flops = flops_per_fma * peaks::simd_chains * fma_steps_a_piece;
  const double rate = best_rate_on_cpus(
      cpus, fma_tries, [loop](std::size_t, std::size_t, std::size_t) { loop(fma_steps_a_piece); });

  Peak peak{kind, scope, flops * rate / 1e9};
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
      static_cast<std::size_t>(bytes_per_thread / slices / pieces_a_try / peaks::read_granule) | 1U;
  const std::size_t piece_bytes = granules * peaks::read_granule;
  const std::size_t slice = pieces_a_try * piece_bytes;
  const std::size_t share = slices * slice;
  HostArray<std::byte> data(share * cpus.size());
  run_on_cpus(cpus, [&](std::size_t index) { std::memset(&data[index * share], 1, share); });
  const auto read = peaks::widest_simd_loops().read;
  const double rate = best_rate_on_cpus(
      cpus, read_tries * read_patterns.size(),
      [&](std::size_t index, std::size_t attempt, std::size_t piece) {
        read(&data[index * share + attempt % slices * slice + piece * piece_bytes], piece_bytes,
             read_patterns.at(attempt % read_patterns.size()));
      });
  return {PeakKind::read_bandwidth, scope, piece_bytes * rate / 1e9};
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
