#include "report/baselines.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <tuple>

namespace penta::report {
namespace {

constexpr double giga = 1e9;

/// The runs with the same label as `run`, or all of them if there is none.
Runs preferring(const Runs& runs, Run run, const Label& label) {
  const Runs alike = runs.like(run, label);
  return alike.empty() ? runs : alike;
}

/// The host runs of the same variant and problem. A host run keeps to its own CPU.
Runs host_twins(const Section& section, Run run) {
  const Runs twins = section.runs().where([&](Run other) {
    return !on_gpu(other) && other->rank == run->rank && other->tuning == run->tuning &&
           (on_gpu(run) || other->machine == run->machine);
  });
  return twins.variant(run->variant.name).like(run, problem_of);
}

/// Best is a run whose data came from memory and not from cache, then one with a peer, then a
/// plainer problem, then a larger one. Where memory bounds the kernel, size counts for more than a
/// peer, since a cache still holds part of data that is just too large for it.
Run most_telling(const Section& section, const Runs& runs) {
  const bool streams = ceiling_of(section, runs.largest().first(), section.main_phase()).is_memory;
  return *std::ranges::max_element(runs, {}, [&](Run run) {
    return std::tuple(!fits_in_cache(run), streams || !peers_of(section, run).empty(),
                      -std::ssize(run->settings), -std::ssize(run->tuning), std::fmax(run->size, 0),
                      -seconds(run, section.main_phase()));
  });
}

void add_kernels(std::vector<Kernel>& kernels, const Section& section, const Runs& runs) {
  for (const std::string& phase : section.kernel_phases()) {
    for (const Runs& kind : runs.by([&](Run run) { return section.title_of(run, phase); })) {
      Run run = most_telling(section, kind);
      kernels.push_back({&section, run, phase, section.title_of(run, phase)});
    }
  }
}

}  // namespace

Run on_serial(const Section& section, Run run) {
  const Runs twins = host_twins(section, run).where(on_one_core);
  const Runs serial = twins.backend("serial");
  return preferring(serial.empty() ? twins : serial, run, block_of).fastest(section.main_phase());
}

std::string note_on_serial(const Section& section, const Runs& runs) {
  const bool has_stand_in = std::ranges::any_of(runs, [&](Run run) {
    Run baseline = on_serial(section, run);
    return baseline != nullptr && baseline->backend != "serial";
  });
  return has_stand_in ? " Where Serial was not run, one OpenMP thread stands for it." : "";
}

Run on_all_cores(const Section& section, Run run) {
  if (run->variant.one_team) return nullptr;
  const Runs twins = host_twins(section, run).backend("openmp");
  const Runs widest = twins.like(twins.most([](Run twin) { return twin->threads; }), place_of);
  return preferring(widest, run, block_of).fastest(section.main_phase());
}

Runs peers_of(const Section& section, Run run) {
  const Runs peers =
      section.runs()
          .where([&](Run other) { return other->variant.role == Role::peer && other != run; })
          .like(run, both(problem_of, place_of));
  const Runs forced_alike = peers.where([&](Run peer) { return peer->tuning == run->tuning; });
  return (forced_alike.empty() ? peers.unforced() : forced_alike)
      .fastest_by(variant_of, section.main_phase());
}

Runs featured_problem(const Section& section) {
  // Forced kernels are no further ways, or they would displace the problem that every rung ran.
  const Label way = [](Run run) { return joined({run->variant.name, run->backend, run->machine}); };
  return section.comparable().richest(problem_of, way).without_scaling_steps();
}

Runs headline_runs(const Section& section) {
  const Runs all = section.top_rung().without_scaling_steps();
  const Runs plain = all.unforced().empty() ? all : all.unforced();
  const Runs shared = plain.richest(problem_of, variant_and_place);
  std::vector<Run> runs;
  for (const Runs& place : plain.by(variant_and_place)) {
    const Runs there = shared.like(place.first(), variant_and_place);
    runs.push_back(most_telling(section, there.empty() ? place : there));
  }
  return Runs(runs).sorted(backend_order);
}

Ceiling ceiling_of(const Section& section, Run run, const std::string& phase) {
  if (run == nullptr) return {};
  const Limits& limits = run->limits;
  const Phase& timed = phase_of(run, phase);
  const bool tensor = section.traits.tensor_cores && limits.tensor > limits.fma;
  const Ceiling arithmetic{
      .name = fmt::format("{} peak of {}", tensor ? "FP64 tensor-core" : "FMA", limits.scope),
      .unit = "Gflop/s",
      .limit = tensor ? limits.tensor : limits.fma,
      .achieved = timed.work.flops / giga / timed.seconds};
  const Ceiling memory{
      .name = fmt::format("{} bandwidth of {}", on_gpu(run) ? "copy" : "read", limits.scope),
      .unit = "GB/s",
      .limit = limits.memory,
      .achieved = timed.work.bytes / giga / timed.seconds,
      .is_memory = true};
  if (arithmetic.share() > 0) return memory.share() > arithmetic.share() ? memory : arithmetic;
  return memory.share() > 0 ? memory : Ceiling{};
}

Edge edge_of(const Section& section, Run run, const std::string& phase) {
  const Ceiling ceiling = ceiling_of(section, run, phase);
  return {fmt::format("{}, {} {}", ceiling.name, format_as(Format::number, ceiling.limit),
                      ceiling.unit),
          phase_of(run, phase).rate / ceiling.share()};
}

std::vector<std::vector<Kernel>> kernels_by_place(const Dataset& dataset) {
  std::vector<Run> top_rungs;
  for (const Section& section : dataset.sections()) {
    for (Run run : section.top_rung()) top_rungs.push_back(run);
  }
  const Label device = [](Run run) { return (on_gpu(run) ? "GPU" : "CPU") + run->machine; };
  std::vector<std::vector<Kernel>> lists;
  for (const Runs& runs : Runs(top_rungs).sorted(on_gpu).by(device)) {
    Run widest = runs.most([](Run run) { return run->threads; });
    std::vector<Kernel>& kernels = lists.emplace_back();
    for (const Section& section : dataset.sections()) {
      add_kernels(kernels, section, section.top_rung().like(widest, place_of));
    }
  }
  return lists;
}

}  // namespace penta::report
