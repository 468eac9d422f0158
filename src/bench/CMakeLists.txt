add_subdirectory(machine)

penta_library(bench
  SOURCES plans/cost.cpp plans/entry_check.cpp plans/entry_tasks.cpp plans/plan.cpp
          plans/plan_file.cpp plans/planned_case.cpp plans/shard.cpp
          results/benchmark_json.cpp results/migration.cpp results/record.cpp results/results.cpp
          results/roster.cpp results/rounds.cpp
          results/store.cpp results/stored_outcome.cpp results/timings.cpp
          running/alternation.cpp running/channel.cpp running/flags.cpp running/forecast.cpp
          running/progress.cpp running/recorder.cpp running/runner.cpp running/stop_signal.cpp
          running/sweep.cpp running/timing.cpp running/work_list.cpp running/worker.cpp
          running/worker_process.cpp
  LINK penta_harness penta_machine
  PRIVATE benchmark::benchmark tomlplusplus::tomlplusplus Threads::Threads)

# None of this is timed, and it compiles in half the time this way.
target_compile_options(penta_bench PRIVATE -O1)
