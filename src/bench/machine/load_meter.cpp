#include "bench/machine/load_meter.hpp"

#include <sys/resource.h>

#include <algorithm>
#include <cmath>
#include <ctime>

#include "bench/machine/counters.hpp"
#include "core/threads.hpp"

namespace penta {
namespace {

constexpr std::chrono::milliseconds load_window(500);

double used_seconds(int who) {
  rusage usage{};
  getrusage(who, &usage);
  return usage.ru_utime.tv_sec + usage.ru_stime.tv_sec +
         (usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6;
}

double process_seconds(int process) {
  clockid_t clock{};
  timespec used{};
  if (clock_getcpuclockid(process, &clock) == 0) clock_gettime(clock, &used);
  return used.tv_sec + used.tv_nsec / 1e9;
}

}  // namespace

LoadMeter::LoadMeter() : older_(take_reading({})), newer_(older_) {}

LoadMeter::Reading LoadMeter::take_reading(const std::vector<int>& children) {
  double others = -used_seconds(RUSAGE_SELF) - used_seconds(RUSAGE_CHILDREN);
  for (const int child : children) others -= process_seconds(child);
  for (const auto& [cpu, times] : read_cpu_times(allowed_cpus())) others += times.busy;
  return {std::chrono::steady_clock::now(), others};
}

double LoadMeter::read(const std::vector<int>& children) {
  const Reading now = take_reading(children);
  if (now.time - newer_.time >= load_window) {
    older_ = newer_;
    newer_ = now;
  }
  const double rounding = 2 * cpu_time_step * std::sqrt(allowed_cpus().size());
  const double others = now.others_seconds - older_.others_seconds - rounding;
  return std::max(0.0, others / std::chrono::duration<double>(now.time - older_.time).count());
}

}  // namespace penta
