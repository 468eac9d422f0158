/// The peaks of a GPU, beside what its architecture and clocks promise.

#include <algorithm>
#include <array>

#include "bench/machine/device_loops.hpp"
#include "bench/machine/peaks.hpp"

namespace penta {
namespace {

/// The fused multiply-adds that a multiprocessor finishes in a cycle.
struct MultiprocessorWidth {
  int capability;
  int f64;
  int f32;
  int tensor_f64;
};

constexpr std::array<MultiprocessorWidth, 6> multiprocessor_widths{{{70, 32, 64, 0},
                                                                    {75, 2, 64, 0},
                                                                    {80, 32, 64, 64},
                                                                    {86, 2, 128, 0},
                                                                    {89, 2, 128, 0},
                                                                    {90, 64, 128, 128}}};

}  // namespace

std::optional<double> theoretical_peak(const Gpu& gpu, PeakKind kind, PeakScope scope) {
  const bool is_memory = kind == PeakKind::copy_bandwidth || kind == PeakKind::read_bandwidth;
  if (is_memory && scope == PeakScope::device) {
    constexpr int transfers_per_cycle = 2;
    return transfers_per_cycle * gpu.memory_clock_mhz / 1e3 * gpu.memory_bus_bits / 8;
  }
  const auto* width =
      std::ranges::find(multiprocessor_widths, gpu.capability, &MultiprocessorWidth::capability);
  if (width == multiprocessor_widths.end()) return {};
  int fmas = 0;
  if (kind == PeakKind::fma_f64) fmas = width->f64;
  if (kind == PeakKind::fma_f32) fmas = width->f32;
  if (kind == PeakKind::tensor_f64) fmas = width->tensor_f64;
  if (fmas == 0) return {};
  return 2 * fmas * gpu.clock_mhz / 1e3 * (scope == PeakScope::device ? gpu.multiprocessors : 1);
}

std::vector<Peak> measure_device_peaks([[maybe_unused]] const Gpu& gpu) {
  std::vector<Peak> measured;
#ifdef PENTA_DEVICE_PEAKS
  for (const PeakScope scope : {PeakScope::one_multiprocessor, PeakScope::device}) {
    const auto add = [&](PeakKind kind, std::optional<double> rate) {
      if (rate) measured.push_back({kind, scope, *rate, theoretical_peak(gpu, kind, scope)});
    };
    const bool whole = scope == PeakScope::device;
    const int teams = whole ? 2 * gpu.multiprocessors : 1;
    add(PeakKind::fma_f64, peaks::device_fma_rate<double>(teams));
    add(PeakKind::fma_f32, peaks::device_fma_rate<float>(teams));
    add(PeakKind::tensor_f64, peaks::tensor_rate(teams));
    add(PeakKind::copy_bandwidth, whole ? peaks::device_copy_rate() : peaks::team_copy_rate());
    if (whole) add(PeakKind::read_bandwidth, peaks::device_read_rate(gpu.multiprocessors));
    if (whole) add(PeakKind::upload_bandwidth, peaks::upload_rate());
  }
#endif
  return measured;
}

}  // namespace penta
