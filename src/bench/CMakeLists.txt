add_subdirectory(peaks)

penta_library(bench
  SOURCES agenda.cpp channel.cpp cost.cpp entry_check.cpp entry_tasks.cpp flags.cpp forecast.cpp
          plan.cpp plan_file.cpp planned_case.cpp progress.cpp record.cpp results.cpp runner.cpp
          shard.cpp stop_signal.cpp store.cpp sweep.cpp timing.cpp worker.cpp worker_process.cpp
  LINK penta_harness penta_machine
  PRIVATE benchmark::benchmark tomlplusplus::tomlplusplus Threads::Threads)

# None of this is timed, and it compiles in half the time this way.
target_compile_options(penta_bench PRIVATE -O1)
