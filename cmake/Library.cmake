# Pentathlon::pentathlon, the one target that other programs link, out of the libraries so far.

get_property(penta_library_parts GLOBAL PROPERTY PENTA_LIBRARIES)

add_library(pentathlon INTERFACE)
add_library(Pentathlon::pentathlon ALIAS pentathlon)
target_include_directories(pentathlon INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_compile_features(pentathlon INTERFACE cxx_std_20)
list(TRANSFORM penta_library_parts REPLACE "(.+)" "$<LINK_ONLY:\\1>" OUTPUT_VARIABLE linked)
target_link_libraries(pentathlon INTERFACE ${linked} Kokkos::kokkos)
