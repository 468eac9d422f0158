// A Kokkos tool that plants a slowdown, for scripts/check-gate. Every kernel whose label starts
// with SLOW_KERNELS takes SLOW_PERCENT percent longer. Kokkos fences before it calls either hook.

#include <chrono>
#include <cstdint>
#include <cstdlib>
#include <string_view>

namespace {

using Clock = std::chrono::steady_clock;

Clock::time_point start;

const char* setting(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

}  // namespace

extern "C" void kokkosp_begin_parallel_for(const char* label, std::uint32_t /*device*/,
                                           std::uint64_t* is_slowed) {
  static const std::string_view prefix = setting("SLOW_KERNELS");
  *is_slowed = std::string_view(label).starts_with(prefix) ? 1 : 0;
  start = Clock::now();
}

extern "C" void kokkosp_end_parallel_for(std::uint64_t is_slowed) {
  static const double share = std::strtod(setting("SLOW_PERCENT"), nullptr) / 100;
  if (is_slowed == 0) return;
  const Clock::time_point now = Clock::now();
  const auto end = now + (now - start) * share;
  while (Clock::now() < end) continue;
}
