penta_test(core SOURCES kokkos_settings.cpp memory.cpp runtime.cpp text.cpp)
