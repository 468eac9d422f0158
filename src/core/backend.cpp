#include "core/backend.hpp"

#include <dlfcn.h>

#include <exception>
#include <string>

#include <penta/error.hpp>

#include "core/environment.hpp"
#include "core/gpu.hpp"
#include "core/kokkos.hpp"
#include "core/kokkos_settings.hpp"
#include "core/threads.hpp"

namespace penta {
namespace {

int checked_thread_count(std::optional<int> requested) {
  const int threads = requested ? *requested : default_thread_count();
  if (threads > thread_limit()) {
    throw InputError("cannot run " + std::to_string(threads) + " threads; set --threads or " +
                     "OMP_NUM_THREADS to at most " + std::to_string(thread_limit()));
  }
  return threads;
}

/// Kokkos would carry on without the tool, or abort, depending on its version. It loads only the
/// first of a list.
void require_tool(const std::string& libraries) {
  const std::string first = libraries.substr(0, libraries.find(';'));
  if (first.empty() || dlopen(first.c_str(), RTLD_NOW | RTLD_GLOBAL) != nullptr) return;
  throw InputError(std::string("cannot load the Kokkos Tools library: ") + dlerror());
}

}  // namespace

std::string_view name_of(Backend backend) {
  if (backend == Backend::serial) return "serial";
  return backend == Backend::openmp ? "openmp" : "cuda";
}

std::vector<Backend> built_backends() {
  return {
#ifdef KOKKOS_ENABLE_SERIAL
      Backend::serial,
#endif
#ifdef KOKKOS_ENABLE_OPENMP
      Backend::openmp,
#endif
#ifdef KOKKOS_ENABLE_CUDA
      Backend::cuda,
#endif
  };
}

std::vector<std::string> names_of(const std::vector<Backend>& backends) {
  std::vector<std::string> names;
  names.reserve(backends.size());
  for (const Backend backend : backends) names.emplace_back(name_of(backend));
  return names;
}

Runtime::Runtime(std::optional<int> threads) {
  KokkosSettings settings = read_kokkos_settings();
  settings.num_threads = checked_thread_count(threads);
  settings.device_id = open_gpu();
  require_tool(settings.tools_libs);
  start_threads(*settings.num_threads);

  // Kokkos 3 refuses a variable that differs from a setting.
  ScopedEnvironment::Variables unset;
  for (const std::string& name : kokkos_variables()) unset[name] = std::nullopt;
  const ScopedEnvironment hidden(unset);
  try {
    initialize_kokkos(settings);
  } catch (const std::exception& error) {
    throw ResourceError(std::string("Kokkos could not start: ") + error.what());
  }
}

Runtime::~Runtime() {
  try {
    Kokkos::finalize();
  } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch)
    // Only a GPU that has already failed gets here, and that error is on its way to the user.
  }
}

void fence() {
  if (Kokkos::is_initialized()) Kokkos::fence();
}

int processor_count(Backend backend) {
  if (backend == Backend::cuda) return find_gpus().at(0).multiprocessors;
  return with_backend(backend, [](auto exec) { return static_cast<int>(exec.concurrency()); });
}

}  // namespace penta
