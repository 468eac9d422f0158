/// The peaks of the CPU, on threads of their own, so that they need neither Kokkos nor a GPU.

#include <algorithm>
#include <chrono>
#include <cstring>
#include <functional>
#include <future>
#include <limits>

#include "bench/machine/arch/simd_loops.hpp"
#include "bench/machine/peaks.hpp"
#include "core/host_array.hpp"
#include "core/memory.hpp"
#include "core/threads.hpp"

namespace penta {
namespace {

constexpr int host_rounds = 5;
constexpr std::int64_t host_fma_steps = 8'000'000;  // about 20 ms
constexpr int fma_units_per_core = 2;               // as on server CPUs since 2013
constexpr double least_read_bytes = 512.0 * 1024 * 1024;

/// Runs `task` with each index of `cpus`, on that CPU. Returns the seconds from the first start to
/// the last end.
double time_on_cpus(const std::vector<int>& cpus, const std::function<void(std::size_t)>& task) {
  using Clock = std::chrono::steady_clock;
  std::vector<Clock::time_point> starts(cpus.size());
  std::vector<Clock::time_point> ends(cpus.size());
  {
    std::vector<std::future<void>> workers;
    std::promise<void> go;  // dies first, so that no worker is left waiting after an error
    for (const std::shared_future<void> signal = go.get_future(); workers.size() < cpus.size();) {
      workers.push_back(std::async(std::launch::async, [&, signal, i = workers.size()] {
        bind_this_thread({cpus[i]});
        signal.wait();
        starts[i] = Clock::now();
        task(i);
        ends[i] = Clock::now();
      }));
    }
    go.set_value();
  }
  return std::chrono::duration<double>(std::ranges::max(ends) - std::ranges::min(starts)).count();
}

/// A peak is the best round: whatever disturbs one only slows it.
double best_time_on_cpus(const std::vector<int>& cpus,
                         const std::function<void(std::size_t)>& task) {
  double best = std::numeric_limits<double>::infinity();
  for (int round = 0; round < host_rounds; ++round) best = std::min(best, time_on_cpus(cpus, task));
  return best;
}

Peak host_fma_peak(const Cpu& cpu, PeakKind kind, PeakScope scope, const std::vector<int>& cpus) {
  const peaks::SimdLoops loops = peaks::widest_simd_loops();
  const bool f64 = kind == PeakKind::fma_f64;
  const auto loop = f64 ? loops.fma_f64 : loops.fma_f32;
  const double flops_per_fma = 2.0 * loops.vector_bytes / (f64 ? sizeof(double) : sizeof(float));
  const double flops = flops_per_fma * peaks::simd_chains * host_fma_steps * cpus.size();
  const double seconds = best_time_on_cpus(cpus, [loop](std::size_t) { loop(host_fma_steps); });

  Peak peak{kind, scope, flops / seconds / 1e9};
  if (cpu.clock_mhz > 0 && cpu.isa != "baseline") {
    const int cores = scope == PeakScope::one_core ? 1 : cpu.cores;
    peak.theoretical = flops_per_fma * fma_units_per_core * cores * cpu.clock_mhz / 1e3;
  }
  return peak;
}

/// Reads several times the last cache. Each thread first writes its share, which places it nearby.
Peak host_read_peak(const Cpu& cpu, PeakScope scope, const std::vector<int>& cpus) {
  const double wanted = std::max(least_read_bytes, 4 * cpu.l3_bytes);
  const auto bytes = static_cast<std::size_t>(std::min(wanted, available_host_bytes() / 2));
  const std::size_t share = (bytes / cpus.size() / peaks::read_granule + 1) * peaks::read_granule;
  HostArray<std::byte> data(share * cpus.size());
  time_on_cpus(cpus, [&](std::size_t i) { std::memset(&data[i * share], 1, share); });
  const auto read = peaks::widest_simd_loops().read;
  const double seconds =
      best_time_on_cpus(cpus, [&](std::size_t i) { read(&data[i * share], share); });
  return {PeakKind::read_bandwidth, scope, data.size() / seconds / 1e9};
}

}  // namespace

std::vector<Peak> measure_host_peaks(const Cpu& cpu) {
  std::vector<Peak> measured;
  for (const PeakScope scope : {PeakScope::one_core, PeakScope::all_cores}) {
    std::vector<int> cpus = allowed_cpus();
    if (scope == PeakScope::one_core) cpus.resize(1);
    measured.push_back(host_fma_peak(cpu, PeakKind::fma_f64, scope, cpus));
    measured.push_back(host_fma_peak(cpu, PeakKind::fma_f32, scope, cpus));
    measured.push_back(host_read_peak(cpu, scope, cpus));
  }
  return measured;
}

}  // namespace penta
