penta_library(linalg_baselines SOURCES calls.cpp LINK penta_core PRIVATE fmt::fmt)

if(TARGET penta_blas)
  target_sources(penta_linalg_baselines PRIVATE openblas.cpp)
  target_link_libraries(penta_linalg_baselines PRIVATE penta_blas)
endif()

if(TARGET penta_cuda_peers)
  target_sources(penta_linalg_baselines PRIVATE cuda.cpp)
  target_link_libraries(penta_linalg_baselines PRIVATE penta_cuda_peers ${CMAKE_DL_LIBS})
endif()
