#pragma once

#include <string>
#include <vector>

namespace penta {

/// The logical CPUs that this process was given. With OMP_PROC_BIND set, the main thread's own
/// mask has shrunk to one of them before main() starts; this is still the whole set.
const std::vector<int>& allowed_cpus();

/// The CPUs that the calling thread may run on.
std::vector<int> cpus_of_this_thread();

/// Confines the calling thread to these CPUs, where the system allows it.
void bind_this_thread(const std::vector<int>& cpus);

/// How many CPUs can be kept busy: the allowed ones, or fewer under a cgroup's quota of CPU time.
int usable_cpu_count();

/// KOKKOS_NUM_THREADS, OMP_NUM_THREADS, or else usable_cpu_count(). It is 1 in a build without
/// OpenMP, and where OMP_MAX_ACTIVE_LEVELS=0 turns parallel regions off.
int default_thread_count();

/// The most threads that both Kokkos and OMP_THREAD_LIMIT allow.
int thread_limit();

/// Starts the OpenMP threads, for Runtime. If there is one for every allowed CPU and the
/// environment says nothing on binding, each is bound to its own. Throws ResourceError if their
/// stacks do not fit.
void start_threads(int threads);

struct ThreadBinding {
  bool bound = false;
  std::string description;  ///< such as "OMP_PROC_BIND=spread OMP_PLACES=cores"
};

/// How a Runtime with this many threads is bound in this process.
ThreadBinding thread_binding(int threads);

}  // namespace penta
