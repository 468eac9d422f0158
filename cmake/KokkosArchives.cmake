# The pinned archives that Kokkos and Kokkos Kernels are built from. For each source and part:
# the file, its SHA-256, the part's folder inside it and, unless apt fetches it, its address.

set(debian_version 3.4.01)
set(debian_cuda_architectures 70 72 75 80 86 90)
foreach(part kokkos kokkos-kernels)
  set(debian_${part}_file trilinos_13.2.0.orig.tar.gz)
  set(debian_${part}_sha256 0ddb47784ba7b8a6b9a07a4822b33be508feb4ccd54301b2a5d10c9e54524b90)
  set(debian_${part}_folder Trilinos-trilinos-release-13-2-0/packages/${part})
endforeach()

set(upstream_version 5.2.2)
set(upstream_kokkos_sha256 d6557aaef39302282a15f9c770433d1fcdf4e961dfd6d9ed726b9d0d0f546b9f)
set(upstream_kokkos-kernels_sha256 4b95ac27319714a393b9a9ddf3a77fb7ffe751fe215a02084dd781856814d55f)
foreach(part kokkos kokkos-kernels)
  set(upstream_${part}_folder ${part}-${upstream_version})
  set(upstream_${part}_file ${part}-${upstream_version}.tar.gz)
  set(upstream_${part}_url
      https://github.com/kokkos/${part}/releases/download/${upstream_version}/${upstream_${part}_file})
endforeach()

# The source to build from: the one that PENTA_KOKKOS names, or the first that covers this machine.
function(penta_archive_source result)
  cmake_host_system_information(RESULT system QUERY DISTRIB_ID DISTRIB_VERSION_ID)
  set(source upstream)
  if(PENTA_KOKKOS)
    set(source ${PENTA_KOKKOS})
  elseif(system STREQUAL "debian;12")
    if(NOT "cuda" IN_LIST PENTA_BACKENDS OR PENTA_CUDA_ARCH IN_LIST debian_cuda_architectures)
      set(source debian)
    endif()
  endif()
  set(${result} ${source} PARENT_SCOPE)
endfunction()

function(penta_download_archive source part scratch)
  set(name ${${source}_${part}_file})
  if("$ENV{PENTA_OFFLINE}")
    message(FATAL_ERROR "${PENTA_CACHE}/archives lacks ${name}, and this build may not download. "
                        "Run scripts/fetch-kokkos on a login node, or name a folder that holds "
                        "the archive in PENTA_ARCHIVES.")
  endif()
  file(MAKE_DIRECTORY ${scratch})
  message(STATUS "Downloading ${name}")
  if(source STREQUAL "debian")
    execute_process(
      COMMAND ${PROJECT_SOURCE_DIR}/scripts/debian-download bookworm --source trilinos
      WORKING_DIRECTORY ${scratch}
      RESULT_VARIABLE failed OUTPUT_QUIET ERROR_VARIABLE reason)
  else()
    file(DOWNLOAD ${${source}_${part}_url} ${scratch}/${name}
         STATUS reason TLS_VERIFY ON INACTIVITY_TIMEOUT 60)
    list(POP_FRONT reason failed)
  endif()
  if(failed OR NOT EXISTS ${scratch}/${name})
    message(FATAL_ERROR "Could not download ${name}: ${reason}\n"
                        "Fetch it elsewhere and name its folder in PENTA_ARCHIVES, or load an "
                        "installed Kokkos. See docs/building.md.")
  endif()
endfunction()

function(penta_verify_archive path expected)
  file(SHA256 ${path} actual)
  if(NOT actual STREQUAL expected)
    message(FATAL_ERROR "${path} has the SHA-256 ${actual}, not the pinned ${expected}. "
                        "Delete it and fetch it again.")
  endif()
endfunction()

# Gives the path of a verified archive. With PENTA_ARCHIVES set, nothing is downloaded.
function(penta_archive result source part scratch)
  set(name ${${source}_${part}_file})
  set(path ${PENTA_CACHE}/archives/${name})
  if(PENTA_ARCHIVES)
    cmake_path(ABSOLUTE_PATH name BASE_DIRECTORY ${PENTA_ARCHIVES} OUTPUT_VARIABLE path)
    if(NOT EXISTS ${path})
      message(FATAL_ERROR "PENTA_ARCHIVES names ${PENTA_ARCHIVES}, which lacks ${name}. "
                          "Copy it there; docs/building.md says where to get it.")
    endif()
  elseif(NOT EXISTS ${path})
    penta_download_archive(${source} ${part} ${scratch})
    penta_verify_archive(${scratch}/${name} ${${source}_${part}_sha256})
    file(MAKE_DIRECTORY ${PENTA_CACHE}/archives)
    file(RENAME ${scratch}/${name} ${path})
  endif()
  penta_verify_archive(${path} ${${source}_${part}_sha256})
  set(${result} ${path} PARENT_SCOPE)
endfunction()
