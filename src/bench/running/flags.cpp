#include "bench/running/flags.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "bench/results/timings.hpp"
#include "core/text.hpp"
#include "core/threads.hpp"

namespace penta {
namespace {

constexpr double noisy_spread = 0.05;

/// Above this many flops per byte, a kernel hardly cares where its data comes from.
constexpr double compute_bound_intensity = 10;

void flag_disturbance(std::vector<Flag>& flags, const std::vector<Round>& rounds) {
  if (!is_disturbed(rounds)) return;
  const auto first = std::ranges::find_if(rounds, &Conditions::disturbed, &Round::conditions);
  flags.push_back(
      {"disturbed", fmt::format("in {} of {} rounds; in the first, {}", count_disturbed(rounds),
                                rounds.size(), first->conditions.disturbance)});
}

void flag_noise(std::vector<Flag>& flags, const StoredCase& stored, const std::string& phase) {
  const auto timing = stored.timings.find(phase);
  if (timing == stored.timings.end() || timing->second.spread <= noisy_spread) return;
  flags.push_back({"noisy", fmt::format("the times of {} spread by {:.0f}%", phase,
                                        100 * timing->second.spread)});
}

void flag_threads(std::vector<Flag>& flags, const StoredCase& stored, bool bound) {
  if (stored.planned.backend != "openmp") return;
  const int threads = stored.outcome->threads;
  if (!bound) flags.push_back({"unbound", "the threads were free to move between CPUs"});
  if (const int cpus = usable_cpu_count(); threads > cpus) {
    flags.push_back({"oversubscribed", fmt::format("{} threads on {} CPUs", threads, cpus)});
  }
}

void flag_cache(std::vector<Flag>& flags, const StoredCase& stored, const std::string& phase,
                const Machine& machine) {
  const auto work = stored.outcome->work.find(phase);
  if (work == stored.outcome->work.end()) return;
  const double bytes = work->second.bytes;
  if (bytes == 0 || work->second.flops > compute_bound_intensity * bytes) return;
  const bool on_gpu = stored.planned.backend == "cuda" && !machine.gpus.empty();
  const double cache =
      on_gpu ? machine.gpus.front().l2_bytes : std::max(machine.cpu.l2_bytes, machine.cpu.l3_bytes);
  if (bytes > cache) return;
  flags.push_back({"fits-in-cache", fmt::format("{} of data, and {} of cache", format_bytes(bytes),
                                                format_bytes(cache))});
}

}  // namespace

std::vector<Flag> flags_for(const StoredCase& stored, const std::string& phase,
                            const Machine& machine, bool threads_bound) {
  std::vector<Flag> flags;
  flag_disturbance(flags, stored.rounds);
  flag_noise(flags, stored, phase);
  flag_threads(flags, stored, threads_bound);
  if (!stored.cold_cache) flag_cache(flags, stored, phase, machine);
  return flags;
}

}  // namespace penta
