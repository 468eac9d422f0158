# `cmake --install` and `cpack`: the command, the library with its CMake package, and the manual.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/Pentathlon)

install(TARGETS pentathlon ${penta_library_parts} EXPORT Pentathlon
        INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(EXPORT Pentathlon NAMESPACE Pentathlon:: FILE PentathlonTargets.cmake
        DESTINATION ${package_folder})
install(DIRECTORY include/penta TYPE INCLUDE)
install(DIRECTORY docs/ examples TYPE DOC)

if(TARGET penta)
  set_target_properties(penta PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
  install(TARGETS penta)
endif()
if(TARGET penta_launcher)
  install(TARGETS penta_launcher)
endif()

# The library works only with the Kokkos it was compiled against. One that this build made is
# installed with it, in a folder where it hides no other.
if(built_kokkos)
  install(DIRECTORY ${built_kokkos}/ DESTINATION ${CMAKE_INSTALL_LIBDIR}/pentathlon/kokkos
          USE_SOURCE_PERMISSIONS PATTERN *.done EXCLUDE)
  set(kokkos_hint "\${CMAKE_CURRENT_LIST_DIR}/../../pentathlon/kokkos/lib/cmake/Kokkos")
else()
  set(kokkos_hint ${Kokkos_DIR})
endif()

set(generated ${PROJECT_BINARY_DIR}/generated)
configure_file(${CMAKE_CURRENT_LIST_DIR}/PentathlonConfig.cmake.in
               ${generated}/PentathlonConfig.cmake @ONLY)
write_basic_package_version_file(${generated}/PentathlonConfigVersion.cmake
                                 COMPATIBILITY SameMajorVersion)
install(FILES ${generated}/PentathlonConfig.cmake ${generated}/PentathlonConfigVersion.cmake
        DESTINATION ${package_folder})

list(JOIN PENTA_BACKENDS "-" backends)
set(CPACK_GENERATOR TGZ)
set(CPACK_PACKAGE_FILE_NAME pentathlon-${PROJECT_VERSION}-${backends}-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR})
set(CPACK_SOURCE_IGNORE_FILES /\\.git ^${PROJECT_SOURCE_DIR}/build/ ^${PROJECT_SOURCE_DIR}/results/)
set(CPACK_VERBATIM_VARIABLES ON)
include(CPack)
