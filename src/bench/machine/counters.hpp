#pragma once

/// Linux's running totals of where the time and the energy go. A system that lacks one leaves it
/// empty. `root` is the folder that holds proc/ and sys/.

#include <filesystem>
#include <map>
#include <string>
#include <vector>

namespace penta {

/// In seconds.
struct ThreadTimes {
  double running = 0;
  double waiting = 0;  ///< ready to run, while its CPU ran something else
};

/// Of this process's threads, by their ids.
std::map<int, ThreadTimes> read_thread_times(const std::filesystem::path& root = "/");

/// In seconds, which /proc/stat rounds down to this step.
inline constexpr double cpu_time_step = 0.01;
struct CpuTimes {
  double busy = 0;
  double stolen = 0;  ///< by a hypervisor
};

/// Of these CPUs, by their numbers.
std::map<int, CpuTimes> read_cpu_times(const std::vector<int>& cpus,
                                       const std::filesystem::path& root = "/");

/// RAPL's count for each processor package. Most systems let only root read it.
std::map<std::string, double> read_package_joules(const std::filesystem::path& root = "/");

}  // namespace penta
