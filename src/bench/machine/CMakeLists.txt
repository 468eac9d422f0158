penta_library(machine
  SOURCES arch/simd_loops.cpp conditions.cpp device_peaks.cpp host_peaks.cpp machine.cpp peaks.cpp
  LINK penta_core nlohmann_json::nlohmann_json
  PRIVATE Threads::Threads)

# These loops measure the processor only if they are optimised, in every build type.
set_source_files_properties(arch/simd_loops.cpp PROPERTIES
  COMPILE_OPTIONS "-O3;-ffp-contract=fast;-fno-sanitize=all")

if(PENTA_CUDA)
  penta_library(device_loops KERNELS device_loops.cpp LINK penta_core)
  target_link_libraries(penta_machine PRIVATE penta_device_loops)
  set_source_files_properties(device_peaks.cpp PROPERTIES COMPILE_DEFINITIONS PENTA_DEVICE_PEAKS)
endif()
