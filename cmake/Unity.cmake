# Compiles a target's files as one translation unit, since nearly all of the time goes into the
# headers that they share. Files with flags of their own share a unit with those that have the same
# flags, and a file with the property SKIP_UNITY_BUILD_INCLUSION stays alone.
#
# CMake's UNITY_BUILD cannot do this for CUDA before 3.31, and its absolute paths defeat ccache.

set(penta_unit_properties LANGUAGE COMPILE_OPTIONS COMPILE_DEFINITIONS COMPILE_FLAGS
                          INCLUDE_DIRECTORIES)

# The name of the unit that the source belongs in, or nothing if it is compiled alone.
function(penta_unit_of result source)
  set(${result} "" PARENT_SCOPE)
  if(NOT source MATCHES "\\.cpp$")
    return()
  endif()
  get_property(skip SOURCE ${source} PROPERTY SKIP_UNITY_BUILD_INCLUSION)
  cmake_path(IS_PREFIX PROJECT_BINARY_DIR ${source} generated)
  if(skip OR generated)
    return()
  endif()
  set(settings "")
  foreach(property IN LISTS penta_unit_properties)
    get_property(value SOURCE ${source} PROPERTY ${property})
    string(APPEND settings "${value}|")
  endforeach()
  string(SHA1 hash "${settings}")
  string(SUBSTRING ${hash} 0 4 hash)
  set(${result} ${hash} PARENT_SCOPE)
endfunction()

function(penta_write_unit path first)
  set(text "")
  foreach(source ${first} ${ARGN})
    cmake_path(ABSOLUTE_PATH source NORMALIZE)
    cmake_path(RELATIVE_PATH source BASE_DIRECTORY ${PROJECT_SOURCE_DIR})
    string(APPEND text "#include \"${source}\"  // NOLINT(bugprone-suspicious-include)\n")
  endforeach()
  file(CONFIGURE OUTPUT ${path} CONTENT "${text}" @ONLY)
  foreach(property IN LISTS penta_unit_properties)
    get_property(value SOURCE ${first} PROPERTY ${property})
    if(value)
      set_property(SOURCE ${path} PROPERTY ${property} "${value}")
    endif()
  endforeach()
endfunction()

function(penta_write_unity_sources target)
  get_target_property(sources ${target} SOURCES)
  set(compiled "")
  set(units "")
  foreach(source IN LISTS sources)
    penta_unit_of(unit ${source})
    if(unit STREQUAL "")
      list(APPEND compiled ${source})
    else()
      list(APPEND units ${unit})
      list(APPEND members_${unit} ${source})
    endif()
  endforeach()
  list(REMOVE_DUPLICATES units)
  foreach(unit IN LISTS units)
    set(path ${PROJECT_BINARY_DIR}/units/${target}_${unit}.cpp)
    penta_write_unit(${path} ${members_${unit}})
    list(APPEND compiled ${path})
  endforeach()
  set_property(TARGET ${target} PROPERTY SOURCES ${compiled})
  # GCC takes an included .cpp for a header that other units may see too.
  target_compile_options(${target} PRIVATE
                         $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
endfunction()

# Waits for the end of the folder, so that files and flags added after the target count too.
function(penta_enable_unity target)
  if(PENTA_UNITY)
    cmake_language(EVAL CODE "cmake_language(DEFER CALL penta_write_unity_sources ${target})")
  endif()
endfunction()
