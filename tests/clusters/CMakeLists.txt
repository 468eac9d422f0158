if(TARGET penta AND "OPENMP" IN_LIST Kokkos_DEVICES)
  penta_script_test(slurm clusters $<TARGET_FILE:penta>)
  penta_script_test(lsf clusters $<TARGET_FILE:penta>)
endif()
