#include "core/threads.hpp"

#include <pthread.h>
#include <sched.h>

#ifdef _OPENMP
#include <omp.h>
#endif

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdlib>
#include <optional>
#include <set>

#include "core/environment.hpp"
#include "core/host_limits.hpp"
#include "core/kokkos_settings.hpp"
#include "core/memory.hpp"

namespace penta {
namespace {

/// Kokkos keeps its threads in an array of this size.
constexpr int kokkos_thread_limit = 512;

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

int requested_thread_count() {
  if (const std::optional<int> count = read_kokkos_settings().num_threads) return *count;
  if (omp_get_max_active_levels() == 0) return 1;
  if (environment_variable("OMP_NUM_THREADS")) return omp_get_max_threads();
  return std::min(omp_get_max_threads(), usable_cpu_count());
}

/// OpenMP ends the process if it cannot start a thread. A user who sets the stacks' size has
/// already thought of this.
void require_stacks(int threads) {
  if (environment_variable("OMP_STACKSIZE") || environment_variable("GOMP_STACKSIZE")) return;
  pthread_attr_t defaults;
  if (pthread_getattr_default_np(&defaults) != 0) return;
  std::size_t stack_bytes = 0;
  pthread_attr_getstacksize(&defaults, &stack_bytes);
  pthread_attr_destroy(&defaults);
  require_address_space((threads - 1.0) * static_cast<double>(stack_bytes),
                        "starting " + std::to_string(threads) + " threads");
}

#endif

}  // namespace

std::vector<int> cpus_of_this_thread() {
  std::vector<int> cpus;
  cpu_set_t mask;
  if (sched_getaffinity(0, sizeof(mask), &mask) != 0) return {0};
  for (int cpu = 0; cpu < CPU_SETSIZE; ++cpu) {
    if (CPU_ISSET(cpu, &mask)) cpus.push_back(cpu);
  }
  return cpus;
}

const std::vector<int>& allowed_cpus() {
  static const std::vector<int> allowed = [] {
    const std::vector<int> own = cpus_of_this_thread();
    std::set<int> cpus(own.begin(), own.end());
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

int usable_cpu_count() {
  // Rounded down, since a thread that is throttled holds up all the others.
  const double cpus = std::min(static_cast<double>(allowed_cpus().size()), cpu_quota());
  return std::max(1, static_cast<int>(cpus));
}

void bind_this_thread(const std::vector<int>& cpus) {
  cpu_set_t mask;
  CPU_ZERO(&mask);
  for (const int cpu : cpus) CPU_SET(cpu, &mask);
  sched_setaffinity(0, sizeof(mask), &mask);
}

#ifdef _OPENMP

int default_thread_count() {
  static const int count = std::min(requested_thread_count(), thread_limit());
  return count;
}

int thread_limit() { return std::min(omp_get_thread_limit(), kokkos_thread_limit); }

void start_threads(int threads) {
  default_thread_count();  // remembered, before OpenMP's settings change
  if (threads > 1) require_stacks(threads);
  save_address_space();
  // Kokkos needs every thread that it asks for.
  omp_set_dynamic(0);
  if (omp_get_max_active_levels() == 0) omp_set_max_active_levels(1);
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
void start_threads(int /*threads*/) {}

ThreadBinding thread_binding(int /*threads*/) {
  return {allowed_cpus().size() == 1, "one thread, as OpenMP is not built"};
}

#endif

}  // namespace penta
