# Compiler flags, and the target penta_kokkos, which holds all that a file of kernels needs.
#
# With the CUDA back end, such files are compiled as CMake's CUDA language. Everything else goes to
# the host compiler with the same flags in every preset, so that ccache compiles it once.

find_package(Threads REQUIRED)
if("OPENMP" IN_LIST Kokkos_DEVICES)
  find_package(OpenMP REQUIRED COMPONENTS CXX)
endif()

add_library(penta_kokkos INTERFACE)
target_link_libraries(penta_kokkos INTERFACE Kokkos::kokkos
                      $<TARGET_NAME_IF_EXISTS:Kokkos::kokkoskernels>)

# Kokkos gives the linker options that only nvcc_wrapper knows; the host compiler links here.
function(penta_drop_nvcc_link_options)
  get_directory_property(imported IMPORTED_TARGETS)
  list(FILTER imported INCLUDE REGEX "^Kokkos::")
  foreach(target IN LISTS imported)
    get_target_property(options ${target} INTERFACE_LINK_OPTIONS)
    if(options)
      string(REGEX REPLACE "-arch=sm_[0-9]+a?|-DKOKKOS_DEPENDENCE" "" options "${options}")
      set_property(TARGET ${target} PROPERTY INTERFACE_LINK_OPTIONS "${options}")
    endif()
  endforeach()
endfunction()

if(PENTA_CUDA)
  if(NOT CMAKE_CUDA_COMPILER)
    set(CMAKE_CUDA_COMPILER ${CUDAToolkit_NVCC_EXECUTABLE})
    set(CMAKE_CUDA_HOST_COMPILER ${CMAKE_CXX_COMPILER})
  endif()
  set(CMAKE_CUDA_ARCHITECTURES ${PENTA_CUDA_ARCH}-real)
  set(CMAKE_CUDA_STANDARD 20)
  set(CMAKE_CUDA_RUNTIME_LIBRARY Shared)
  enable_language(CUDA)
  if(CMAKE_VERSION VERSION_LESS 3.25.2)
    # Debian 12's CMake is one release too old to know that nvcc has C++20.
    set(CMAKE_CUDA20_STANDARD_COMPILE_OPTION -std=c++20)
    set(CMAKE_CUDA20_EXTENSION_COMPILE_OPTION -std=c++20)
  endif()
  target_compile_options(penta_kokkos INTERFACE --extended-lambda --expt-relaxed-constexpr
                         -Wno-deprecated-gpu-targets ${OpenMP_CXX_FLAGS})
  target_compile_definitions(penta_kokkos INTERFACE PENTA_CUDA_ARCH=${PENTA_CUDA_ARCH})
  if(PROJECT_IS_TOP_LEVEL)
    penta_drop_nvcc_link_options()
  endif()
endif()

if(PROJECT_IS_TOP_LEVEL)
  find_program(PENTA_CCACHE ccache)
  if(PENTA_CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
    set(CMAKE_CXX_COMPILER_LAUNCHER env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} ${PENTA_CCACHE})
    set(CMAKE_CUDA_COMPILER_LAUNCHER ${CMAKE_CXX_COMPILER_LAUNCHER})
  endif()
elseif(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  # An enclosing project that names no build type still wants fast kernels.
  add_compile_options(-O3)
endif()

set(CMAKE_COMPILE_WARNING_AS_ERROR ${PENTA_WERROR})
add_compile_options(-Wall -Wextra -Wno-missing-field-initializers)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 12.3)
  # GCC bug 105329: false alarms inside std::string.
  add_compile_options(-Wno-restrict)
endif()
if(LINUX)
  add_link_options(LINKER:--as-needed)
endif()

# The plain variants get the same instructions as the tuned ones: a slow baseline would inflate
# every speedup. AVX-512 is chosen at run time, in src/linalg/arch.
if(PENTA_AVX2 AND CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64)$")
  add_compile_options(-march=x86-64-v3)
endif()

if(PENTA_SANITIZE)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all
                      -fno-omit-frame-pointer)
  add_link_options(-fsanitize=address,undefined)
endif()
