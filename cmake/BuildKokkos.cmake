# Builds Kokkos and Kokkos Kernels from pinned archives into PENTA_CACHE, once for each
# configuration. Every checkout and build folder shares the result.
include(KokkosArchives)
include(ProcessorCount)

function(penta_run_logged log)
  execute_process(COMMAND ${ARGN} RESULT_VARIABLE failed OUTPUT_VARIABLE text ERROR_VARIABLE text)
  file(APPEND ${log} "${ARGN}\n${text}\n")
  if(failed)
    message(NOTICE "${text}")
    message(FATAL_ERROR "Building Kokkos failed (${failed}); the whole output is in ${log}")
  endif()
endfunction()

# Sets kokkos_options, kokkos-kernels_options, environment and patch.
function(penta_kokkos_recipe source)
  set(shared
      -DCMAKE_BUILD_TYPE=Release -DCMAKE_CXX_COMPILER=${CMAKE_CXX_COMPILER}
      -DCMAKE_CXX_STANDARD=20 -DCMAKE_CXX_EXTENSIONS=OFF -DCMAKE_POSITION_INDEPENDENT_CODE=ON
      -DCMAKE_INSTALL_LIBDIR=lib)
  if(source STREQUAL "debian" AND CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 13)
    # Kokkos 3.4 counts on other standard headers to include this one, as they did up to GCC 12.
    list(APPEND shared "-DCMAKE_CXX_FLAGS=$ENV{CXXFLAGS} -include cstdint")
  endif()
  set(kokkos_options ${shared})
  foreach(backend serial openmp cuda)
    string(TOUPPER ${backend} name)
    if(backend IN_LIST PENTA_BACKENDS)
      list(APPEND kokkos_options -DKokkos_ENABLE_${name}=ON)
    else()
      list(APPEND kokkos_options -DKokkos_ENABLE_${name}=OFF)
    endif()
  endforeach()
  # Without instantiations and vendor libraries, Kokkos Kernels is quick to build and all its own.
  set(kokkos-kernels_options ${shared} -DKokkosKernels_ADD_DEFAULT_ETI=OFF
      -DKokkosKernels_ENABLE_TPL_CUBLAS=OFF -DKokkosKernels_ENABLE_TPL_CUSPARSE=OFF
      -DKokkosKernels_ENABLE_TPL_CUSOLVER=OFF)
  set(environment "")
  set(patch "")

  if("cuda" IN_LIST PENTA_BACKENDS)
    penta_kokkos_arch_name(arch_name ${PENTA_CUDA_ARCH})
    penta_nvcc_problem(problem ${${source}_version})
    if(problem)
      message(FATAL_ERROR "Kokkos ${${source}_version} ${problem}. Put a later nvcc on PATH, or "
                          "load an installed Kokkos 4.")
    endif()
    if(source STREQUAL "debian" AND NOT PENTA_CUDA_ARCH IN_LIST debian_cuda_architectures)
      message(FATAL_ERROR "Kokkos ${debian_version} does not know sm_${PENTA_CUDA_ARCH}. Set "
                          "PENTA_KOKKOS to upstream, or load an installed Kokkos.")
    endif()
    penta_require_nvcc_for(${PENTA_CUDA_ARCH})
    list(APPEND kokkos_options -DKokkos_ARCH_${arch_name}=ON -DKokkos_ENABLE_CUDA_CONSTEXPR=ON)
    cmake_path(GET CUDAToolkit_BIN_DIR PARENT_PATH toolkit)
    set(environment CUDA_ROOT=${toolkit} NVCC_WRAPPER_DEFAULT_COMPILER=${CMAKE_CXX_COMPILER})
    if(source STREQUAL "debian")
      list(APPEND kokkos_options -DKokkos_ENABLE_CUDA_LAMBDA=ON)
      set(patch ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/kokkos-3.4-cuda.patch)
    endif()
  endif()
  return(PROPAGATE kokkos_options kokkos-kernels_options environment patch)
endfunction()

# Verifies, unpacks, builds and installs one part by the recipe in the caller's scope.
function(penta_install_kokkos_part source part prefix scratch)
  penta_archive(archive ${source} ${part} ${scratch})
  message(STATUS "Building ${part} ${${source}_version} into ${prefix}")
  set(folder ${${source}_${part}_folder})
  file(ARCHIVE_EXTRACT INPUT ${archive} DESTINATION ${scratch} PATTERNS ${folder})

  set(log ${scratch}/${part}.log)
  if(patch AND part STREQUAL "kokkos")
    penta_run_logged(${log} patch -p1 -d ${scratch}/${folder} -i ${patch})
  endif()
  set(jobs "$ENV{CMAKE_BUILD_PARALLEL_LEVEL}")
  if(NOT jobs)
    ProcessorCount(jobs)
  endif()
  set(cmake ${CMAKE_COMMAND} -E env ${environment} ${CMAKE_COMMAND})
  set(build ${scratch}/${part}-build)
  penta_run_logged(${log} ${cmake} -S ${scratch}/${folder} -B ${build} -G ${CMAKE_GENERATOR}
                   -DCMAKE_INSTALL_PREFIX=${prefix} -DKokkos_DIR=${prefix}/lib/cmake/Kokkos
                   ${${part}_options})
  penta_run_logged(${log} ${cmake} --build ${build} --parallel ${jobs} --target install)
endfunction()

function(penta_build_kokkos result source)
  penta_kokkos_recipe(${source})
  set(identity ${kokkos_options} ${kokkos-kernels_options} ${environment} "$ENV{CXXFLAGS}"
      ${CMAKE_CXX_COMPILER_VERSION} ${CMAKE_SYSTEM_PROCESSOR} ${CUDAToolkit_VERSION})
  if(patch)
    file(SHA256 ${patch} patch_hash)
    list(APPEND identity ${patch_hash})
  endif()
  string(SHA256 key "${identity}")
  string(SUBSTRING ${key} 0 10 key)
  list(JOIN PENTA_BACKENDS "-" backends)
  set(prefix ${PENTA_CACHE}/kokkos-${${source}_version}-${backends}-${key})
  set(${result} ${prefix} PARENT_SCOPE)

  set(parts kokkos)
  if(PENTA_BUILD_SUITE)
    list(APPEND parts kokkos-kernels)
  endif()
  foreach(part IN LISTS parts)
    if(NOT EXISTS ${prefix}/${part}.done)
      penta_install_kokkos_part_once(${source} ${part} ${prefix})
    endif()
  endforeach()
endfunction()

function(penta_install_kokkos_part_once source part prefix)
  file(LOCK ${prefix}.lock GUARD FUNCTION)
  if(EXISTS ${prefix}/${part}.done)
    return()
  endif()
  set(scratch ${prefix}.work)
  file(REMOVE_RECURSE ${scratch})
  file(MAKE_DIRECTORY ${scratch})
  penta_install_kokkos_part(${source} ${part} ${prefix} ${scratch})
  file(TOUCH ${prefix}/${part}.done)
  file(REMOVE_RECURSE ${scratch})
endfunction()
