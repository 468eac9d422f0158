penta_library(linalg_device KERNELS engine.cpp workspace.cpp)
