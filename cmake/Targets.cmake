# The functions that each folder's CMakeLists.txt is written in. They take the same lists:
#
#   SOURCES  files that do not include Kokkos
#   KERNELS  files that do; nvcc compiles them when the CUDA back end is built
#   LINK     libraries that the target's headers need
#   PRIVATE  libraries that only its own files need
#
# Definitions, options and libraries given to the target later reach its kernels too.
# SOURCES, and KERNELS, are each compiled as one translation unit: see Unity.cmake.
include(Unity)

include_directories(${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR})
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

function(penta_add_folders)
  foreach(folder IN LISTS ARGN)
    file(GLOB lists CONFIGURE_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/${folder}/CMakeLists.txt)
    foreach(path IN LISTS lists)
      cmake_path(GET path PARENT_PATH path)
      add_subdirectory(${path})
    endforeach()
  endforeach()
endfunction()

# The target `kernels` compiles all of them, and links nothing.
if(PROJECT_IS_TOP_LEVEL)
  add_custom_target(kernels)
endif()

# Kernels form an object library, which keeps Kokkos's flags away from the other files.
function(penta_add_kernels target)
  set(kernels ${target}_kernels)
  add_library(${kernels} OBJECT ${ARGN})
  penta_enable_unity(${kernels})
  if(PROJECT_IS_TOP_LEVEL)
    add_dependencies(kernels ${kernels})
  endif()
  set_target_properties(${kernels} PROPERTIES OPTIMIZE_DEPENDENCIES ON)
  if(PENTA_CUDA)
    set_source_files_properties(${ARGN} PROPERTIES LANGUAGE CUDA)
  endif()
  target_link_libraries(${kernels} PRIVATE penta_kokkos)
  foreach(property COMPILE_DEFINITIONS COMPILE_OPTIONS INCLUDE_DIRECTORIES)
    set_property(TARGET ${kernels} APPEND PROPERTY ${property}
                 $<TARGET_PROPERTY:${target},${property}>)
  endforeach()
  target_sources(${target} PRIVATE $<TARGET_OBJECTS:${kernels}>)
  target_link_libraries(${target} PUBLIC
    $<LINK_ONLY:Kokkos::kokkos>
    $<BUILD_INTERFACE:$<LINK_ONLY:$<TARGET_NAME_IF_EXISTS:Kokkos::kokkoskernels>>>)
  if(TARGET OpenMP::OpenMP_CXX)
    target_link_libraries(${target} PUBLIC $<LINK_ONLY:OpenMP::OpenMP_CXX>)
  endif()
endfunction()

function(penta_fill_target target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;KERNELS;LINK;PRIVATE")
  if(arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "${target}: ${arg_UNPARSED_ARGUMENTS} must follow SOURCES or KERNELS")
  endif()
  target_sources(${target} PRIVATE ${arg_SOURCES})
  penta_enable_unity(${target})
  set_target_properties(${target} PROPERTIES LINKER_LANGUAGE CXX)
  target_link_libraries(${target} PUBLIC ${arg_LINK} PRIVATE ${arg_PRIVATE})
  if(arg_KERNELS)
    penta_add_kernels(${target} ${arg_KERNELS})
    target_link_libraries(${target}_kernels PRIVATE ${arg_LINK} ${arg_PRIVATE})
  endif()
endfunction()

# The static library penta_NAME.
function(penta_library name)
  add_library(penta_${name} STATIC)
  penta_fill_target(penta_${name} ${ARGN})
  set_property(GLOBAL APPEND PROPERTY PENTA_LIBRARIES penta_${name})
endfunction()

# The program NAME, at the top of the build folder.
function(penta_program name)
  add_executable(${name})
  penta_fill_target(${name} ${ARGN})
endfunction()

# The GoogleTest program tests/test_NAME, which CTest knows as NAME.
function(penta_test name)
  set(target test_${name})
  add_executable(${target})
  penta_fill_target(${target} ${ARGN})
  target_link_libraries(${target} PRIVATE penta_test_support GTest::gtest GTest::gmock)
  # Test code compiles in half the time this way; the code under test keeps its own level.
  target_compile_options(${target} PRIVATE $<$<COMPILE_LANGUAGE:CXX>:-O1>)
  set_target_properties(${target} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  add_test(NAME ${name} COMMAND ${target})
  set_tests_properties(${name} PROPERTIES TIMEOUT 900)
endfunction()

# The test NAME, which is the script NAME.sh with these arguments. Exit status 77 is a skip.
function(penta_script_test name label)
  add_test(NAME ${name} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/${name}.sh ${ARGN} COMMAND_EXPAND_LISTS)
  set_tests_properties(${name} PROPERTIES LABELS ${label} SKIP_RETURN_CODE 77 TIMEOUT 900)
endfunction()

# In these files a * b + c is never fused, so only an explicit fma is, on every back end alike.
function(penta_no_contraction)
  set_property(SOURCE ${ARGN} APPEND PROPERTY COMPILE_OPTIONS -ffp-contract=off
               $<$<COMPILE_LANGUAGE:CUDA>:--fmad=false>)
endfunction()
