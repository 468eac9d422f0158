# Makes a variant of each file in PENTA_VARIANTS. docs/own-kernel.md describes such a file.

# The workload whose solver.hpp the file includes.
function(penta_workload_of_file result path)
  get_property(workloads GLOBAL PROPERTY PENTA_WORKLOADS)
  list(JOIN workloads "|" names)
  file(READ "${path}" text)
  if(NOT text MATCHES "PENTA_OWN_VARIANTS" OR
     NOT text MATCHES "#include [\"<]workloads/(${names})/solver\\.hpp")
    message(FATAL_ERROR "PENTA_VARIANTS: ${path} must include workloads/NAME/solver.hpp and define "
                        "PENTA_OWN_VARIANTS(), as the files in templates/ do.")
  endif()
  set(${result} ${CMAKE_MATCH_1} PARENT_SCOPE)
endfunction()

# The library penta_ID, in which `Variants ID()` returns the file's variant under this name.
function(penta_own_library id name workload path)
  # Alone, so that the compiler's messages and the flags stay with the file.
  set_source_files_properties("${path}" PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  add_library(penta_${id} STATIC)
  penta_fill_target(penta_${id} KERNELS "${path}" LINK penta_${workload} PRIVATE penta_linalg)
  target_compile_definitions(penta_${id} PRIVATE PENTA_OWN_VARIANTS=${id} PENTA_OWN_NAME="${name}")
endfunction()

function(penta_add_own_variant typed)
  get_filename_component(path "${typed}" ABSOLUTE BASE_DIR ${PROJECT_SOURCE_DIR})  # expands ~
  if(NOT EXISTS "${path}" OR NOT path MATCHES "\\.(cpp|cu)$")
    message(FATAL_ERROR "PENTA_VARIANTS: there is no .cpp or .cu file ${path}. Separate files with "
                        "semicolons, or give -DPENTA_VARIANTS= for none.")
  endif()
  penta_workload_of_file(workload "${path}")

  cmake_path(GET path STEM LAST_ONLY name)
  string(TOLOWER "${name}" name)
  string(REGEX REPLACE "[^a-z0-9]+" "-" name "${name}")
  string(REPLACE "-" "_" stem "${name}")
  set(id own_${workload}_${stem})
  if(NOT name MATCHES "^[a-z0-9]")
    message(FATAL_ERROR "PENTA_VARIANTS: the name of ${path} must start with a letter or digit.")
  elseif(TARGET penta_${id} OR name STREQUAL "reference" OR
         EXISTS ${PROJECT_SOURCE_DIR}/workloads/${workload}/variants/${stem}.cpp OR
         EXISTS ${PROJECT_SOURCE_DIR}/baselines/${workload}/${stem}.cpp)
    message(FATAL_ERROR "PENTA_VARIANTS: ${workload} has a variant ${name} already. Rename ${path}.")
  elseif(path MATCHES "\\.cu$" AND NOT PENTA_CUDA)
    # No error, since one setting in the environment serves every preset.
    message(WARNING "PENTA_VARIANTS: ${path} is left out, as this build has no CUDA back end.")
    return()
  endif()

  penta_own_library(${id} ${name} ${workload} "${path}")
  penta_add_variants(${workload} ${id} penta_${id})
  set_property(GLOBAL APPEND PROPERTY PENTA_OWN_NAMES_${workload} ${name})
  message(STATUS "Your variant: penta ${workload} --variant ${name}")
endfunction()

function(penta_add_own_variants)
  foreach(typed IN LISTS PENTA_VARIANTS)
    if(NOT typed STREQUAL "")
      penta_add_own_variant("${typed}")
    endif()
  endforeach()
endfunction()

# Where the text of a built-in plan lists a workload's ladder, from `reference` to `tuned`, this
# puts the user's variants after `tuned`.
function(penta_plan_own_variants variable workload)
  get_property(names GLOBAL PROPERTY PENTA_OWN_NAMES_${workload})
  if(names)
    list(JOIN names "\", \"" names)
    string(REGEX REPLACE "(variants = \\[[ \n]*\"reference\",[^]]*\"tuned\")" "\\1, \"${names}\""
           text "${${variable}}")
    set(${variable} "${text}" PARENT_SCOPE)
  endif()
endfunction()
