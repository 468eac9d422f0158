#pragma once

#include <filesystem>
#include <string>

namespace penta {

/// The tightest of the limits on this process's memory.
struct Headroom {
  double bytes = 0;   ///< what it may still allocate; page cache counts as free
  std::string limit;  ///< which limit that is, as in "free on this machine"
};

/// Weighs the machine, ulimit, and the cgroup (version 1 or 2) with each group above it.
/// `root` is the folder that holds proc/ and sys/.
Headroom host_headroom(const std::filesystem::path& root = "/");

/// All of the machine's memory.
double installed_host_bytes();

}  // namespace penta
