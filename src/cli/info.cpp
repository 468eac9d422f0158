/// `penta info`: the machine, the build, and the measured peaks.

#include <fmt/format.h>

#include <chrono>
#include <cstdio>
#include <nlohmann/json.hpp>
#include <thread>

#include <penta/error.hpp>

#include "bench/machine/conditions.hpp"
#include "bench/machine/load_meter.hpp"
#include "bench/machine/machine.hpp"
#include "bench/machine/peaks.hpp"
#include "cli/output.hpp"
#include "cli/subcommand.hpp"
#include "harness/summary_text.hpp"

namespace penta::cli {
namespace {

constexpr std::chrono::milliseconds load_time(300);

/// A GPU that cannot be used costs only its own peaks.
std::vector<Peak> measure_peaks(const Machine& machine) {
  std::vector<Peak> peaks = measure_host_peaks(machine.cpu);
  if (machine.gpus.empty() || !machine.gpu_obstacle.empty()) return peaks;
  try {
    const Runtime runtime(1);
    for (const Peak& peak : measure_device_peaks(machine.gpus.front())) peaks.push_back(peak);
  } catch (const ResourceError& error) {
    fmt::print(stderr, "penta: warning: the GPU's peaks are left out: {}\n", error.what());
  }
  return peaks;
}

void print_peaks(const std::vector<Peak>& peaks) {
  std::vector<TextRow> rows = {{"", "", "", "measured", "theoretical"}};
  for (const Peak& peak : peaks) {
    rows.push_back({label_of(peak.scope), label_of(peak.kind), unit_of(peak.kind),
                    format_rate(peak.measured),
                    peak.theoretical ? format_rate(*peak.theoretical) : "-"});
  }
  fmt::print("\nPeaks\n{}", columns_text(rows, 3));
  fmt::print(
      "\nA core's theoretical peak is for two FMA units at the clock above, which turbo can "
      "exceed.\n");
}

/// The CPUs that other processes keep busy.
double measure_load() {
  LoadMeter meter;
  std::this_thread::sleep_for(load_time);
  return meter.read();
}

int run_info(const Invocation& invocation) {
  const Machine machine = this_machine();
  const bool as_json = invocation.arguments.given("json");
  if (!as_json) {
    std::vector<TextRow> rows;
    for (const auto& [label, text] : describe(machine)) rows.push_back({label, text});
    fmt::print("Machine\n{}", columns_text(rows, 2));
    std::fflush(stdout);
  }
  if (invocation.arguments.given("no-peaks")) {
    if (as_json) print_json({{"machine", machine}, {"peaks", Json::array()}});
    return exit_success;
  }
  const double load = measure_load();
  const std::vector<Peak> peaks = measure_peaks(machine);
  if (as_json) {
    print_json({{"machine", machine}, {"peaks", peaks}, {"load", load}});
  } else {
    print_peaks(peaks);
  }
  std::fflush(stdout);
  if (load >= busy_load) {
    fmt::print(stderr,
               "penta: warning: the machine is busy: other processes use about {:.1f} of its {} "
               "CPUs. Peaks may be too low, and times too long.\n",
               load, machine.cpu.threads);
  }
  return exit_success;
}

}  // namespace

Subcommand info_command() {
  return {
      .name = "info",
      .summary = "Describe this machine and build, and measure its peaks",
      .options = {flag_option("no-peaks", "Measure nothing, and so answer at once"), json_option()},
      .run = run_info};
}

}  // namespace penta::cli
