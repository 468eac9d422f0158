# The templates, built as a user's copies are.
penta_test(own_variants SOURCES verification_test.cpp
           LINK penta_test_workloads penta_template_kokkos)
penta_own_library(template_kokkos mine matmul ${PROJECT_SOURCE_DIR}/templates/matmul.cpp)
if(PENTA_CUDA)
  penta_own_library(template_cuda mine-cuda matmul ${PROJECT_SOURCE_DIR}/templates/matmul.cu)
  target_link_libraries(test_own_variants PRIVATE penta_template_cuda)
  target_compile_definitions(test_own_variants PRIVATE PENTA_HAVE_CUDA_TEMPLATE)
else()
  list(GET PENTA_BACKENDS 0 backend)
  penta_script_test(own_variants_configure packaging -DCMAKE_CXX_COMPILER=${CMAKE_CXX_COMPILER}
                    -DKokkos_DIR=${Kokkos_DIR} -DKokkosKernels_DIR=${KokkosKernels_DIR}
                    -DPENTA_BACKENDS=${backend})
endif()
