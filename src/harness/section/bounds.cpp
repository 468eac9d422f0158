#include "harness/section/bounds.hpp"

#include <fmt/format.h>

#include <array>

namespace penta::report {
namespace {

constexpr double giga = 1e9;
/// The noise of a peak and of a case together explains a share up to here.
constexpr double highest_share = 1.02;
/// What takes this share of the time, or of a roof, is said to bound the kernel.
constexpr double bounding_share = 0.5;

}  // namespace

Value Roof::ratio() const {
  Value value = achieved / limit;
  if (is_passed()) value.marks.doubtful = true;
  return value;
}

Value Roof::share() const {
  Value value = ratio();
  if (value > highest_share && !is_passed()) value.number = unknown;
  return value;
}

bool Roof::is_passed() const {
  return achieved / limit > highest_share && !(is_memory && achieved.marks.cached);
}

Roof arithmetic_roof(Run run, const std::string& phase, bool tensor_cores) {
  if (run == nullptr) return {};
  const Hardware& hardware = run->hardware;
  const Value achieved = phase_of(run, phase).work.flops / giga / seconds(run, phase);
  const bool tensor = (tensor_cores || achieved > hardware.fma) && hardware.tensor > hardware.fma;
  return {fmt::format("{} peak of {}", tensor ? "FP64 tensor-core" : "FMA", hardware.scope),
          "Gflop/s", tensor ? hardware.tensor : hardware.fma, achieved};
}

Roof memory_roof(Run run, const std::string& phase, double bytes) {
  if (run == nullptr) return {};
  Value achieved = bytes / giga / seconds(run, phase);
  if (!run->cold_cache && bytes <= run->hardware.cache_bytes) achieved.marks.cached = true;
  return {"memory bandwidth of " + run->hardware.scope, "GB/s", run->hardware.memory, achieved,
          true};
}

Roof roof_of(Run run, const std::string& phase, bool tensor_cores) {
  if (run == nullptr || is_emulated(run)) return {};
  Roof arithmetic = arithmetic_roof(run, phase, tensor_cores);
  Roof memory = memory_roof(run, phase, phase_of(run, phase).work.bytes);
  if (arithmetic.ratio() > 0) return memory.ratio() > arithmetic.ratio() ? memory : arithmetic;
  return memory.ratio() > 0 ? memory : Roof{};
}

Edge edge_of(const Roof& roof, Run run, const std::string& phase) {
  return {fmt::format("{}, {} {}", roof.name, format_as(Format::number, roof.limit), roof.unit),
          (rate(run, phase) / roof.ratio()).number};
}

Value launch_overhead(const Runs& sizes, const std::string& phase) {
  constexpr double negligible_work = 0.1;
  Run smallest = sizes.sorted(size_value).first();
  const Value share_of_best = rate(smallest, phase) / rate(sizes.most(rate_in(phase)), phase);
  return share_of_best < negligible_work ? seconds(smallest, phase) : Value();
}

bool leaves_processors_idle(Run run) { return run->teams < run->hardware.processors; }

std::string Bound::cause() const {
  constexpr std::array causes{"",
                              "launch overhead",
                              "a lack of parallelism",
                              "memory bandwidth",
                              "cache bandwidth",
                              "arithmetic",
                              "latency and instruction overhead"};
  return causes.at(static_cast<std::size_t>(limit));
}

Bound bound_of(Run run, const std::string& phase, const Roof& roof, Value launch) {
  const Value launch_share = launch / seconds(run, phase);
  if (launch_share >= bounding_share) {
    return {Limit::launch_overhead, sentence("a launch takes {} of its {}",
                                             {as_time(launch), as_time(seconds(run, phase))})};
  }
  if (!roof.ratio().known()) return {};
  const bool reaches_roof = roof.ratio() >= bounding_share;
  if (on_gpu(run) && leaves_processors_idle(run) && !reaches_roof) {
    return {Limit::idle_multiprocessors,
            fmt::format("it has {} for {}", counted(run->teams, "team"),
                        counted(run->hardware.processors, "multiprocessor"))};
  }
  if (reaches_roof && roof.is_memory && roof.achieved.marks.cached) {
    return {Limit::cache_bandwidth,
            sentence("its working set fits in cache, and arrives at {} GB/s",
                     {as_number(roof.achieved)})};
  }
  const std::string share = sentence("{} of the {}", {as_share(roof.ratio()), roof.name});
  const Limit by_roof = roof.is_memory ? Limit::memory_bandwidth : Limit::arithmetic;
  if (reaches_roof) return {by_roof, "it reaches " + share};
  if (roof.ratio() / (1 - launch_share) >= bounding_share) {
    return {by_roof, sentence("it reaches {}, though a launch takes {}", {share, as_time(launch)})};
  }
  return {Limit::latency, "it reaches only " + share};
}

Quote as_bound(const Bound& bound) {
  return {fmt::format("bound by {}: {}", bound.cause(), bound.evidence),
          bound.limit == Limit::none ? unknown : 0};
}

}  // namespace penta::report
