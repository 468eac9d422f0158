if(TARGET penta AND "OPENMP" IN_LIST Kokkos_DEVICES)
  penta_script_test(slurm clusters ${PROJECT_BINARY_DIR}/penta)
  penta_script_test(lsf clusters ${PROJECT_BINARY_DIR}/penta)
endif()
