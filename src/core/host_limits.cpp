#include "core/host_limits.hpp"

#include <sys/resource.h>

#include <algorithm>
#include <fstream>
#include <limits>
#include <optional>
#include <sstream>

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

/// Where a version of cgroups keeps its memory figures.
struct CgroupFiles {
  const char* mount;
  const char* limit;
  const char* usage;
  const char* active_cache;
  const char* inactive_cache;
};

constexpr CgroupFiles version_1{"sys/fs/cgroup/memory", "memory.limit_in_bytes",
                                "memory.usage_in_bytes", "total_active_file",
                                "total_inactive_file"};
constexpr CgroupFiles version_2{"sys/fs/cgroup", "memory.max", "memory.current", "active_file",
                                "inactive_file"};

double left_in_group(const fs::path& group, const CgroupFiles& files) {
  const std::optional<double> limit = number_in(group / files.limit);
  if (!limit) return unlimited;
  const double cache = field_in(group / "memory.stat", files.active_cache).value_or(0) +
                       field_in(group / "memory.stat", files.inactive_cache).value_or(0);
  return *limit - std::max(0.0, number_in(group / files.usage).value_or(0) - cache);
}

/// A scheduler limits the job, while the process sits in a group below it. In a container the
/// mount itself is the container's group, and the folders below it do not exist.
double left_along(const fs::path& root, const fs::path& group, const CgroupFiles& files) {
  fs::path folder = root / files.mount;
  double left = left_in_group(folder, files);
  for (const fs::path& step : group.relative_path()) {
    folder /= step;
    left = std::min(left, left_in_group(folder, files));
  }
  return left;
}

double left_in_cgroups(const fs::path& root) {
  double left = unlimited;
  std::ifstream memberships(root / "proc/self/cgroup");
  std::string id;
  std::string controllers;
  std::string group;
  while (std::getline(memberships, id, ':') && std::getline(memberships, controllers, ':') &&
         std::getline(memberships, group)) {
    if (controllers.empty()) {
      left = std::min(left, left_along(root, group, version_2));
    } else if (controllers.find("memory") != std::string::npos) {
      left = std::min(left, left_along(root, group, version_1));
    }
  }
  return left;
}

double left_under_ulimit(const fs::path& root, int resource, const std::string& usage) {
  rlimit limit{};
  if (getrlimit(resource, &limit) != 0 || limit.rlim_cur == RLIM_INFINITY) return unlimited;
  return static_cast<double>(limit.rlim_cur) -
         kibibyte * field_in(root / "proc/self/status", usage).value_or(0);
}

}  // namespace

Headroom host_headroom(const fs::path& root) {
  const double free = field_in(root / "proc/meminfo", "MemAvailable:").value_or(unlimited);
  Headroom least = std::min(
      {Headroom{kibibyte * free, "free on this machine"},
       Headroom{left_in_cgroups(root), "left under the memory limit of this job's cgroup"},
       Headroom{left_under_ulimit(root, RLIMIT_AS, "VmSize:"), "left under `ulimit -v`"},
       Headroom{left_under_ulimit(root, RLIMIT_DATA, "VmData:"), "left under `ulimit -d`"}},
      [](const Headroom& a, const Headroom& b) { return a.bytes < b.bytes; });
  least.bytes = std::max(least.bytes, 0.0);
  return least;
}

double installed_host_bytes() {
  return kibibyte * field_in("/proc/meminfo", "MemTotal:").value_or(0);
}

}  // namespace penta
