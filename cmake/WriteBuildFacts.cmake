# Run at build time by BuildFacts.cmake. The output keeps its date unless a fact has changed.

set(commit "")
if(EXISTS ${checkout}/.git)
  execute_process(
    COMMAND git --no-optional-locks describe --always --dirty --abbrev=12 --exclude=*
    WORKING_DIRECTORY ${checkout}
    OUTPUT_VARIABLE commit OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
endif()
if(commit STREQUAL "")
  set(commit unknown)
endif()
configure_file(${CMAKE_CURRENT_LIST_DIR}/build_facts.cpp.in ${output} @ONLY)
