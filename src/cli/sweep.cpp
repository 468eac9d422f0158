#include "bench/running/sweep.hpp"

#include <fmt/format.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <iostream>

#include "bench/running/stop_signal.hpp"
#include "bench/running/worker.hpp"
#include "cli/subcommand.hpp"

namespace penta::cli {
namespace {

constexpr const char* worker_name = "sweep-worker";
constexpr int exit_signal_base = 128;
constexpr int usual_columns = 80;

Option list_option(const std::string& name, const std::string& help) {
  return {.name = name, .help = help, .repeatable = true};
}

Selection selection_of(const Arguments& arguments) {
  Selection selection{.workloads = listed_words(arguments, "workload"),
                      .backends = listed_words(arguments, "backend"),
                      .tags = listed_words(arguments, "tag"),
                      .threads = listed_words(arguments, "threads")};
  if (arguments.given("time-limit")) selection.time_limit = arguments.real("time-limit");
  return selection;
}

/// A sweep that could measure nothing at all is a mistake, most often the wrong binary.
void require_a_runnable_case(const Plan& plan) {
  if (std::ranges::any_of(plan.tasks, &std::string::empty, &Task::obstacle)) return;
  throw InputError(
      fmt::format("no case of '{}' can run: {}", plan.name, plan.tasks.front().obstacle));
}

int terminal_columns() {
  winsize size{};
  if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) != 0) return 0;
  return size.ws_col > 0 ? size.ws_col : usual_columns;
}

SweepSettings sweep_settings(const Arguments& arguments) {
  // Through this link a worker is the sweep's own binary, even after a rebuild has replaced it.
  SweepSettings settings{.worker = {"/proc/self/exe", worker_name},
                         .shard = parse_shard(arguments.text("shard")),
                         .measure_peaks = !arguments.given("no-peaks"),
                         .columns = terminal_columns()};
  if (arguments.given("machine")) settings.machine_name = arguments.text("machine");
  if (arguments.given("out")) settings.folder = arguments.text("out");
  if (exists(settings.folder) && !is_directory(settings.folder)) {
    throw InputError(
        fmt::format("--out takes a folder, and {} is a file", settings.folder.string()));
  }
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

  catch_stop_signals();
  const SweepSummary summary = run_sweep(invocation.registry, plan, settings, std::cout);
  if (summary.stop_signal != 0) return exit_signal_base + summary.stop_signal;
  if (summary.failed_checks > 0) return exit_failed_check;
  return summary.failed > 0 ? exit_resource : exit_success;
}

}  // namespace

Subcommand sweep_command() {
  return {
      .name = "sweep",
      .summary = "Time every case of a plan, and store the results; run it again to resume",
      .operands = {{"PLAN", "A built-in plan (see `penta list`) or a TOML file"}},
      .options = {{.name = "out", .help = "The results folder"},
                  {.name = "shard",
                   .help = "Run part I of N, such as 2/8; the parts can share a folder",
                   .default_value = "1/1"},
                  {.name = "dry-run",
                   .kind = OptionKind::flag,
                   .help = "Check the plan, and print the command of each case"},
                  list_option("workload", "Only these workloads: matmul,gpr"),
                  list_option("backend", "Only these back ends: serial,openmp"),
                  list_option("tag", "Only the entries with one of these tags"),
                  list_option("threads",
                              "Thread counts for every openmp case: 1,2,8, all or doubling"),
                  {.name = "time-limit",
                   .kind = OptionKind::real,
                   .help = "Skip a case if one run takes more seconds than this",
                   .max = 1e6,
                   .positive = true},
                  {.name = "machine",
                   .help = "A name in place of the host's, so that equal nodes resume each other"},
                  {.name = "no-peaks",
                   .kind = OptionKind::flag,
                   .help = "Do not measure the machine's peaks first"}},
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
