#pragma once

#include <filesystem>
#include <string>

namespace penta {

/// The tightest of the limits on this process's memory.
struct Headroom {
  double bytes = 0;   ///< what it may still allocate; page cache counts as free
  std::string limit;  ///< which limit that is, as in "free on this machine"
};

/// The least that the machine, ulimit, and the cgroup (version 1 or 2) or any above it leave.
/// `root` is the folder that holds proc/ and sys/.
Headroom host_headroom(const std::filesystem::path& root = "/");

/// The same for what is mapped but never touched, such as stacks. Only ulimit counts that.
Headroom address_space_headroom(const std::filesystem::path& root = "/");

/// Under `ulimit -v`, makes all threads share one heap. Each would otherwise reserve 64 MiB.
void save_address_space();

/// The CPUs' worth of time that the cgroups allow, such as 1.5. Infinite without a quota.
double cpu_quota(const std::filesystem::path& root = "/");

/// All of the machine's memory.
double installed_host_bytes();

}  // namespace penta
