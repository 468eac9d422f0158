#include "report/nodes/diagnosis.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <vector>

#include "bench/results/timings.hpp"
#include "core/text.hpp"
#include "document/value.hpp"
#include "io/wording.hpp"

namespace penta::report {
namespace {

/// A clock or a memory size differs if it is below this share of the usual one.
constexpr double notably_less = 0.97;
constexpr double notably_slower_probe = 1.1;

void add_conditions(std::vector<std::string>& signs, const StoredCase& slow,
                    const StoredCase& usual) {
  const auto& rounds = slow.rounds;
  const auto disturbed = std::ranges::find_if(rounds, &Conditions::disturbed, &Round::conditions);
  if (disturbed != rounds.end()) signs.push_back(disturbed->conditions.disturbance);

  const double clock = median_condition(rounds, &Conditions::gpu_clock_mhz);
  if (const double other = median_condition(usual.rounds, &Conditions::gpu_clock_mhz);
      clock > 0 && clock < notably_less * other) {
    const std::string& throttle = counted_rounds(rounds).front()->conditions.gpu_throttle;
    signs.push_back(fmt::format("GPU clock {:.0f} MHz against {:.0f}{}", clock, other,
                                throttle.empty() ? "" : " (" + throttle + ")"));
  }
  if (const double load = median_condition(rounds, &Conditions::load); load >= busy_load) {
    signs.push_back(fmt::format("other processes used {:.1f} CPUs", load));
  }
  const double probe = median_condition(rounds, &Conditions::core_probe);
  const double other = median_condition(usual.rounds, &Conditions::core_probe);
  if (other > 0 && probe > notably_slower_probe * other) {
    signs.push_back(fmt::format("a core ran {:.0f}% slower", 100 * (probe / other - 1)));
  }
}

void add_differences(std::vector<std::string>& signs, const Machine& slow, const Machine& usual) {
  const auto add = [&](const char* fact, const auto& value, const auto& other) {
    if (value != other) signs.push_back(fmt::format("{} {} against {}", fact, value, other));
  };
  if (slow.memory_bytes < notably_less * usual.memory_bytes) {
    add("memory", format_bytes(slow.memory_bytes), format_bytes(usual.memory_bytes));
  }
  add("hardware threads", slow.cpu.threads, usual.cpu.threads);
  add("NUMA nodes", slow.cpu.numa_nodes, usual.cpu.numa_nodes);
  add("GPU driver", slow.gpu_driver, usual.gpu_driver);
  add("commit", slow.build.commit, usual.build.commit);
}

}  // namespace

std::string diagnose(const StoredCase& slow, const StoredCase& usual) {
  std::vector<std::string> signs;
  add_conditions(signs, slow, usual);
  add_differences(signs, slow.origin.machine, usual.origin.machine);
  return io::escaped(joined(signs, "; "));
}

}  // namespace penta::report
