#include "bench/machine/disturbance.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstdint>

namespace penta {
namespace {

/// A thread took part if it ran, or else waited, for this share of the time.
constexpr double working_share = 0.05;
constexpr double starved_share = 0.5;

/// A fast kernel reaches the power limit by itself, and the clock then drops a little, alike in
/// every run. Below this share of the highest clock, something else is wrong.
constexpr double least_clock_share = 0.75;

struct ThrottleReason {
  std::uint64_t mask;
  const char* name;
  bool always_disturbs;
};

constexpr std::array<ThrottleReason, 4> throttle_reasons{{{0x04, "power limit", false},
                                                          {0x08, "hardware slowdown", true},
                                                          {0x60, "temperature", true},
                                                          {0x80, "power brake", true}}};

void append_reason(std::string& list, const std::string& reason) {
  list += (list.empty() ? "" : ", ") + reason;
}

}  // namespace

CpuWait cpu_wait(const std::map<int, ThreadTimes>& before, const std::map<int, ThreadTimes>& after,
                 double seconds, int main_thread, bool all_threads) {
  CpuWait wait;
  for (const auto& [thread, end] : after) {
    const ThreadTimes start = before.contains(thread) ? before.at(thread) : ThreadTimes{};
    const double waited = std::clamp(end.waiting - start.waiting, 0.0, seconds);
    const bool took_part =
        end.running - start.running > working_share * seconds || waited > starved_share * seconds;
    if (thread != main_thread && !(all_threads && took_part)) continue;
    wait.longest = std::max(wait.longest, waited);
    wait.total += waited;
  }
  return wait;
}

double steal_share(const std::map<int, CpuTimes>& before, const std::map<int, CpuTimes>& after,
                   double seconds) {
  double stolen = 0;
  for (const auto& [cpu, end] : after) {
    if (!before.contains(cpu)) continue;
    stolen = std::max(stolen, end.stolen - before.at(cpu).stolen - cpu_time_step);
  }
  return stolen < cpu_time_step / 2 ? 0 : std::min(1.0, stolen / seconds);
}

void note_gpu_state(Conditions& conditions, const GpuState& state, int own_processes,
                    double highest_clock_mhz) {
  conditions.gpu_clock_mhz = state.clock_mhz;
  conditions.gpu_processes = std::max(0, state.processes - own_processes);
  bool throttled = false;
  for (const ThrottleReason& reason : throttle_reasons) {
    if ((state.throttle_reasons & reason.mask) == 0) continue;
    append_reason(conditions.gpu_throttle, reason.name);
    throttled |= reason.always_disturbs || state.clock_mhz < least_clock_share * highest_clock_mhz;
  }
  if (throttled) {
    append_reason(conditions.disturbance, fmt::format("the GPU was throttled to {:.0f} MHz ({})",
                                                      state.clock_mhz, conditions.gpu_throttle));
  }
  if (conditions.gpu_processes > 0) {
    append_reason(conditions.disturbance, "another process was using the GPU");
  }
}

void note_lost_time(Conditions& conditions, double waiting_share, double steal) {
  conditions.steal = steal;
  if (waiting_share > tolerated_loss) {
    append_reason(
        conditions.disturbance,
        fmt::format("a thread waited for a CPU for {:.0f}% of the time", 100 * waiting_share));
  }
  if (steal > tolerated_loss) {
    append_reason(conditions.disturbance,
                  fmt::format("the hypervisor took {:.0f}% of a CPU's time", 100 * steal));
  }
}

}  // namespace penta
