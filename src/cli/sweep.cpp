#include "bench/running/sweep.hpp"

#include <unistd.h>

#include <iostream>

#include "bench/running/stop_signal.hpp"
#include "bench/running/worker.hpp"
#include "cli/plan_options.hpp"
#include "cli/subcommand.hpp"

namespace penta::cli {
namespace {

SweepSettings sweep_settings(const Arguments& arguments) {
  // Through this link a worker is the sweep's own binary, even after a rebuild has replaced it.
  SweepSettings settings;
  settings.worker = {"/proc/self/exe", worker_name};
  settings.shard = parse_shard(arguments.text("shard"));
  settings.measure_peaks = !arguments.given("no-peaks");
  settings.extra_time = arguments.real("extra-time") / 100;
  settings.columns = terminal_columns(STDOUT_FILENO);
  if (arguments.given("machine")) settings.machine_name = arguments.text("machine");
  if (arguments.given("out")) settings.folder = arguments.text("out");
  require_a_folder(settings.folder);
  return settings;
}

int sweep_plan(const Invocation& invocation) {
  const Arguments& arguments = invocation.arguments;
  const SweepSettings settings = sweep_settings(arguments);
  const Plan plan =
      load_plan(invocation.registry, invocation.operands.front(), selection_of(arguments));
  if (arguments.given("dry-run")) {
    print_dry_run(plan, settings, std::cout);
    return exit_success;
  }
  if (settings.folder.empty()) throw InputError("name a folder for the results with --out DIR");
  require_a_runnable_case(plan);

  const StopSignalCatcher catcher;
  const SweepSummary summary = run_sweep(invocation.registry, plan, settings, std::cout);
  if (summary.stop_signal != 0) return exit_signal_base + summary.stop_signal;
  if (summary.failed_checks > 0) return exit_failed_check;
  return summary.failed > 0 ? exit_resource : exit_success;
}

std::vector<Option> sweep_options() {
  std::vector<Option> options = {
      {.name = "out", .help = "The results folder"},
      {.name = "shard",
       .help = "Run part I of N, such as 2/8; the parts can share a folder",
       .default_value = "1/1"},
      flag_option("dry-run", "Check the plan, and print the command of each case"),
      {.name = "machine",
       .help = "A name in place of the host's, so that equal nodes resume each other"},
      flag_option("no-peaks", "Do not measure the machine's peaks"),
      {.name = "extra-time",
       .kind = OptionKind::real,
       .help = "Percent more time for disturbed and noisy cases; 0 keeps them as they are",
       .default_value = "15",
       .min = 0,
       .max = 1e4}};
  for (const Option& option : plan_options("Passes over the plan, each in a fresh process")) {
    options.push_back(option);
  }
  return options;
}

}  // namespace

Subcommand sweep_command() {
  return {.name = "sweep",
          .summary = "Time every case of a plan, and store the results; run it again to resume",
          .operands = {{"PLAN", "A built-in plan (see `penta list`) or a TOML file"}},
          .options = sweep_options(),
          .run = sweep_plan};
}

Subcommand sweep_worker_command() {
  return {.name = worker_name,
          .summary = "Run the cases that a sweep sends",
          .operands = {{"SOCKET", "An inherited descriptor"}, {"THREADS", "OpenMP threads"}},
          .run =
              [](const Invocation& invocation) {
                serve_sweep(invocation.registry, std::stoi(invocation.operands.at(0)),
                            std::stoi(invocation.operands.at(1)));
                return exit_success;
              },
          .group = ""};
}

}  // namespace penta::cli
