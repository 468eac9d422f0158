#include "core/host_limits.hpp"

#include <malloc.h>
#include <sys/resource.h>

#include <algorithm>
#include <array>
#include <fstream>
#include <initializer_list>
#include <limits>
#include <optional>
#include <sstream>
#include <vector>

namespace penta {
namespace {

namespace fs = std::filesystem;

constexpr double unlimited = std::numeric_limits<double>::infinity();
constexpr double kibibyte = 1024;

/// Nothing for a missing file, or for a word such as "max".
std::optional<double> number_in(const fs::path& path) {
  double value = 0;
  if (std::ifstream(path) >> value) return value;
  return {};
}

/// The number after `key`, in a file with one key to a line.
std::optional<double> field_in(const fs::path& path, const std::string& key) {
  std::ifstream file(path);
  for (std::string line; std::getline(file, line);) {
    std::istringstream words(line);
    std::string name;
    double value = 0;
    if (words >> name >> value && name == key) return value;
  }
  return {};
}

/// The folders of this process's cgroup for one controller, and of the groups above it, in both
/// versions. A scheduler limits the job, while the process sits in a group below it. In a container
/// the mount itself is the container's group, and the folders below it do not exist.
std::vector<fs::path> cgroup_folders(const fs::path& root, const std::string& controller) {
  std::vector<fs::path> folders;
  std::ifstream memberships(root / "proc/self/cgroup");
  std::string id;
  std::string controllers;  // empty in version 2
  std::string group;
  while (std::getline(memberships, id, ':') && std::getline(memberships, controllers, ':') &&
         std::getline(memberships, group)) {
    fs::path folder = root / "sys/fs/cgroup";
    if (!controllers.empty()) {
      if (("," + controllers + ",").find("," + controller + ",") == std::string::npos) continue;
      folder /= controller;
    }
    folders.push_back(folder);
    for (const fs::path& step : fs::path(group).relative_path()) folders.push_back(folder /= step);
  }
  return folders;
}

/// A memory limit, and where the use that counts against it is found.
struct MemoryFiles {
  const char* limit;
  const char* usage;
  const char* active_cache;
  const char* inactive_cache;
};

/// Past memory.high a process is not killed, but throttled until it all but stops.
constexpr std::array memory_files{
    MemoryFiles{"memory.max", "memory.current", "active_file", "inactive_file"},
    MemoryFiles{"memory.high", "memory.current", "active_file", "inactive_file"},
    MemoryFiles{"memory.limit_in_bytes", "memory.usage_in_bytes", "total_active_file",
                "total_inactive_file"}};

double left_in_group(const fs::path& group, const MemoryFiles& files) {
  const std::optional<double> limit = number_in(group / files.limit);
  if (!limit) return unlimited;
  const double cache = field_in(group / "memory.stat", files.active_cache).value_or(0) +
                       field_in(group / "memory.stat", files.inactive_cache).value_or(0);
  return *limit - std::max(0.0, number_in(group / files.usage).value_or(0) - cache);
}

double left_in_cgroups(const fs::path& root) {
  double left = unlimited;
  for (const fs::path& group : cgroup_folders(root, "memory")) {
    for (const MemoryFiles& files : memory_files)
      left = std::min(left, left_in_group(group, files));
  }
  return left;
}

/// Without a quota, version 2 says "max" and version 1 says -1.
double quota_of_group(const fs::path& group) {
  double quota = number_in(group / "cpu.cfs_quota_us").value_or(0);
  double period = number_in(group / "cpu.cfs_period_us").value_or(0);
  std::ifstream(group / "cpu.max") >> quota >> period;
  return quota > 0 && period > 0 ? quota / period : unlimited;
}

double left_under_ulimit(const fs::path& root, int resource, const std::string& usage) {
  rlimit limit{};
  if (getrlimit(resource, &limit) != 0 || limit.rlim_cur == RLIM_INFINITY) return unlimited;
  return static_cast<double>(limit.rlim_cur) -
         kibibyte * field_in(root / "proc/self/status", usage).value_or(0);
}

Headroom tightest(std::initializer_list<Headroom> limits) {
  Headroom least = *std::ranges::min_element(limits, {}, &Headroom::bytes);
  least.bytes = std::max(least.bytes, 0.0);
  return least;
}

}  // namespace

Headroom host_headroom(const fs::path& root) {
  const double free = field_in(root / "proc/meminfo", "MemAvailable:").value_or(unlimited);
  return tightest({{kibibyte * free, "free on this machine"},
                   {left_in_cgroups(root), "left under the memory limit of this job's cgroup"},
                   address_space_headroom(root)});
}

Headroom address_space_headroom(const fs::path& root) {
  return tightest({{left_under_ulimit(root, RLIMIT_AS, "VmSize:"), "left under `ulimit -v`"},
                   {left_under_ulimit(root, RLIMIT_DATA, "VmData:"), "left under `ulimit -d`"}});
}

void save_address_space() {
  if (left_under_ulimit("/", RLIMIT_AS, "VmSize:") != unlimited) mallopt(M_ARENA_MAX, 1);
}

double cpu_quota(const fs::path& root) {
  double quota = unlimited;
  for (const fs::path& group : cgroup_folders(root, "cpu")) {
    quota = std::min(quota, quota_of_group(group));
  }
  return quota;
}

double installed_host_bytes() {
  return kibibyte * field_in("/proc/meminfo", "MemTotal:").value_or(0);
}

}  // namespace penta
