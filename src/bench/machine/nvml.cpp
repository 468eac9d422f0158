#include "bench/machine/nvml.hpp"

#include <dlfcn.h>

#include <array>

namespace penta {
namespace {

constexpr int nvml_sm_clock = 1;
constexpr unsigned nvml_text_size = 96;
constexpr unsigned most_gpu_processes = 256;

/// nvmlProcessInfo_v2_t.
struct NvmlProcess {
  unsigned pid;
  unsigned long long memory;
  unsigned gpu_instance;
  unsigned compute_instance;
};

/// Whether the function exists and reports success, which is 0 in both of the driver's libraries.
template <class... Arguments>
bool call_driver(void* library, const char* name, Arguments... arguments) {
  void* function = library != nullptr ? dlsym(library, name) : nullptr;
  return function != nullptr &&
         reinterpret_cast<int (*)(Arguments...)>(function)(arguments...) == 0;
}

void* nvml() {
  static void* const library = [] {
    void* opened = dlopen("libnvidia-ml.so.1", RTLD_LAZY);
    return call_driver(opened, "nvmlInit_v2") ? opened : nullptr;
  }();
  return library;
}

/// CUDA and NVML number the GPUs differently, but agree on their PCI addresses.
void* find_nvml_device() {
  void* cuda = dlopen("libcuda.so.1", RTLD_LAZY | RTLD_NOLOAD);
  int number = 0;
  std::array<char, nvml_text_size> address{};
  void* device = nullptr;
  const bool found =
      call_driver(cuda, "cuCtxGetDevice", &number) &&
      call_driver(cuda, "cuDeviceGetPCIBusId", address.data(), int{nvml_text_size}, number) &&
      call_driver(nvml(), "nvmlDeviceGetHandleByPciBusId_v2", address.data(), &device);
  return found ? device : nullptr;
}

}  // namespace

GpuState read_gpu_state() {
  static void* const device = find_nvml_device();
  if (device == nullptr) return {};
  unsigned clock = 0;
  unsigned long long reasons = 0;
  unsigned long long millijoules = 0;
  call_driver(nvml(), "nvmlDeviceGetClockInfo", device, nvml_sm_clock, &clock);
  call_driver(nvml(), "nvmlDeviceGetCurrentClocksThrottleReasons", device, &reasons);
  call_driver(nvml(), "nvmlDeviceGetTotalEnergyConsumption", device, &millijoules);
  unsigned count = most_gpu_processes;
  std::array<NvmlProcess, most_gpu_processes> processes{};
  const bool listed = call_driver(nvml(), "nvmlDeviceGetComputeRunningProcesses_v2", device, &count,
                                  processes.data());
  return {.clock_mhz = static_cast<double>(clock),
          .throttle_reasons = reasons,
          .processes = listed ? static_cast<int>(count) : 0,
          .joules = static_cast<double>(millijoules) / 1e3};
}

std::string gpu_driver_version() {
  std::array<char, nvml_text_size> version{};
  call_driver(nvml(), "nvmlSystemGetDriverVersion", version.data(), nvml_text_size);
  return version.data();
}

}  // namespace penta
