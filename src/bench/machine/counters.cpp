#include "bench/machine/counters.hpp"

#include <algorithm>
#include <array>
#include <fstream>
#include <sstream>
#include <system_error>

namespace penta {
namespace {

/// Nothing for a folder that is absent or closed to us.
std::filesystem::directory_iterator entries_of(const std::filesystem::path& folder) {
  std::error_code ignored;
  return {folder, ignored};
}

}  // namespace

std::map<int, ThreadTimes> read_thread_times(const std::filesystem::path& root) {
  std::map<int, ThreadTimes> threads;
  for (const auto& task : entries_of(root / "proc/self/task")) {
    double running = 0;
    double waiting = 0;
    if (std::ifstream(task.path() / "schedstat") >> running >> waiting) {
      threads[std::stoi(task.path().filename())] = {running / 1e9, waiting / 1e9};
    }
  }
  return threads;
}

std::map<int, CpuTimes> read_cpu_times(const std::vector<int>& cpus,
                                       const std::filesystem::path& root) {
  std::map<int, CpuTimes> times;
  std::ifstream file(root / "proc/stat");
  for (std::string line; std::getline(file, line) && line.starts_with("cpu");) {
    if (line.starts_with("cpu ")) continue;
    std::istringstream fields(line.substr(3));
    int cpu = 0;
    std::array<double, 8> steps{};
    fields >> cpu;
    for (double& count : steps) fields >> count;
    if (std::ranges::find(cpus, cpu) == cpus.end()) continue;
    const auto [user, nice, system, idle, io_wait, interrupts, soft_interrupts, steal] = steps;
    times[cpu] = {(user + nice + system + interrupts + soft_interrupts) * cpu_time_step,
                  steal * cpu_time_step};
  }
  return times;
}

std::map<std::string, double> read_package_joules(const std::filesystem::path& root) {
  std::map<std::string, double> packages;
  for (const auto& zone : entries_of(root / "sys/class/powercap")) {
    std::string name;
    double microjoules = 0;
    std::ifstream(zone.path() / "name") >> name;
    if (name.starts_with("package") && std::ifstream(zone.path() / "energy_uj") >> microjoules) {
      packages.emplace(name, microjoules / 1e6);
    }
  }
  return packages;
}

}  // namespace penta
