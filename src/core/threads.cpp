#include "core/threads.hpp"

#include <sched.h>

#ifdef _OPENMP
#include <omp.h>
#endif

#include <algorithm>
#include <array>
#include <cstdlib>
#include <set>

namespace penta {
namespace {

/// Kokkos keeps its threads in an array of this size.
constexpr int kokkos_thread_limit = 512;

std::set<int> cpus_of_this_thread() {
  std::set<int> cpus;
  cpu_set_t mask;
  if (sched_getaffinity(0, sizeof(mask), &mask) != 0) return {0};
  for (int cpu = 0; cpu < CPU_SETSIZE; ++cpu) {
    if (CPU_ISSET(cpu, &mask)) cpus.insert(cpu);
  }
  return cpus;
}

#ifdef _OPENMP

std::string binding_variables() {
  std::string settings;
  for (const char* name : std::array{"OMP_PROC_BIND", "OMP_PLACES", "GOMP_CPU_AFFINITY"}) {
    if (const char* value = std::getenv(name)) {
      settings.append(settings.empty() ? "" : " ").append(name).append("=").append(value);
    }
  }
  return settings;
}

/// With fewer threads than CPUs, the CPUs that we picked might be those that another job picked.
bool binds_itself(int threads) {
  return binding_variables().empty() && threads == static_cast<int>(allowed_cpus().size());
}

#endif

}  // namespace

const std::vector<int>& allowed_cpus() {
  static const std::vector<int> allowed = [] {
    std::set<int> cpus = cpus_of_this_thread();
#ifdef _OPENMP
    for (int place = 0; place < omp_get_num_places(); ++place) {
      std::vector<int> members(omp_get_place_num_procs(place));
      omp_get_place_proc_ids(place, members.data());
      cpus.insert(members.begin(), members.end());
    }
#endif
    return std::vector<int>(cpus.begin(), cpus.end());
  }();
  return allowed;
}

void bind_this_thread(const std::vector<int>& cpus) {
  cpu_set_t mask;
  CPU_ZERO(&mask);
  for (const int cpu : cpus) CPU_SET(cpu, &mask);
  sched_setaffinity(0, sizeof(mask), &mask);
}

#ifdef _OPENMP

int default_thread_count() {
  static const int count = std::min(omp_get_max_threads(), thread_limit());
  return count;
}

int thread_limit() { return std::min(omp_get_thread_limit(), kokkos_thread_limit); }

void start_workers(int threads) {
  default_thread_count();  // remembered, before Kokkos changes OpenMP's own
  omp_set_dynamic(0);      // Kokkos's teams wait for every thread
  if (!binds_itself(threads)) return;

#pragma omp parallel num_threads(threads)
  bind_this_thread({allowed_cpus()[omp_get_thread_num()]});
  // The main thread is now on a CPU of its own, where the scheduler leaves it. It gets its whole
  // mask back, since threads and programs that it starts inherit it.
  bind_this_thread(allowed_cpus());
}

ThreadBinding thread_binding(int threads) {
  if (binds_itself(threads)) return {true, "one thread on each CPU"};
  const std::string variables = binding_variables();
  if (variables.empty()) return {false, "none; set OMP_PROC_BIND=spread and OMP_PLACES=cores"};
  return {omp_get_proc_bind() != omp_proc_bind_false, variables};
}

#else

int default_thread_count() { return 1; }
int thread_limit() { return kokkos_thread_limit; }
void start_workers(int /*threads*/) {}

ThreadBinding thread_binding(int /*threads*/) {
  return {allowed_cpus().size() == 1, "one thread, as OpenMP is not built"};
}

#endif

}  // namespace penta
