penta_library(machine
  SOURCES arch/simd_loops.cpp conditions.cpp core_probe.cpp counters.cpp device_peaks.cpp
          disturbance.cpp host_peaks.cpp load_meter.cpp machine.cpp nvml.cpp peaks.cpp
  LINK penta_core nlohmann_json::nlohmann_json
  PRIVATE Threads::Threads ${CMAKE_DL_LIBS})

# These loops measure the processor only if they are optimised, in every build type.
set_source_files_properties(arch/simd_loops.cpp core_probe.cpp PROPERTIES
  COMPILE_OPTIONS "-O3;-ffp-contract=fast;-fno-sanitize=all")

if(PENTA_CUDA)
  penta_library(device_loops KERNELS device_loops.cpp LINK penta_core)
  target_link_libraries(penta_machine PRIVATE penta_device_loops)
  set_source_files_properties(device_peaks.cpp PROPERTIES COMPILE_DEFINITIONS PENTA_DEVICE_PEAKS)
endif()
